"""Random tape days, checked after each step against a small model of the championship, the queue and the ledger."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from models.office import casting, erasure
from tests.office.desk import TODAY


@dataclass
class Played:
    id: int
    number: int
    position: int
    booking: int | None
    players: list[int]
    winner: int
    winnings: list[int]
    paid: int = 0  # to the first seat
    voided: bool = False


class Day:
    """Each step asks the office for something, and says from the model alone whether that must be refused."""

    def __init__(self, desk, seed):
        self.desk, self.rng = desk, Random(seed)
        self.played, self.queued = [], {}  # each booking's number
        self.people, self.erased = [], set()
        for _ in range(6):
            self.arrive()

    @property
    def standing(self):
        return sorted((episode for episode in self.played if not episode.voided), key=lambda e: (e.position, e.id))

    @property
    def waiting(self):
        taken = {episode.booking for episode in self.standing}
        return [booking for booking in self.queued if booking not in taken]

    def champion(self, before=10**9):
        """Their id, wins and total."""
        wins = [(e.players[e.winner], e.winnings[e.winner]) for e in self.standing if e.position < before]
        run = []
        while wins and (not run or wins[-1][0] == run[0][0]):
            run.append(wins.pop())
        if run and run[0][0] not in self.erased:
            return run[0][0], len(run), sum(won for _, won in run)
        return None

    def booked(self):
        with self.desk.database.read() as connection:
            return {booking: [person.id for person in casting.booked(connection, booking)] for booking in self.waiting}

    def send(self, path, body=None, refused=False):
        answer = self.desk.request("POST", path, body)
        assert answer.status_code == (409 if refused else 200), (path, answer.text)

    # Steps

    def arrive(self):
        self.people.append(self.desk.add(f"Person{len(self.people) + len(self.erased)}x{self.rng.randrange(10**6)}"))
        self.send("/api/day/present", {"date": TODAY, "contestant": self.people[-1]})

    def queue(self):
        number = 1 + max([100, *self.queued.values(), *(episode.number for episode in self.played)])
        (booking,) = self.desk.queue(number=str(number), show="short")
        self.queued[booking] = number

    def draw(self):
        before = self.booked()
        busy = {person for people in (*before.values(), *(e.players for e in self.standing)) for person in people}
        answer = self.desk.request("POST", "/api/day/draw", {"date": TODAY})
        drawn = [person for booking, people in self.booked().items() for person in people[len(before[booking]) :]]
        assert len(drawn) == len(set(drawn))
        assert set(drawn) <= set(self.people) - busy
        assert bool(drawn) == (answer.status_code == 200)
        if not drawn and answer.json()["error"]["code"] == "no_empty_seat" and self.waiting:
            assert self.desk.upcoming()["ready"]

    def play(self):
        if not self.waiting:
            self.queue()
        self.draw()
        upcoming = self.desk.upcoming()
        booking, number = upcoming["id"], int(upcoming["number"])
        self.send(f"/api/day/{booking}/start", refused=not upcoming["ready"])
        if not upcoming["ready"]:
            self.arrive()
            return
        first = next((e for e in reversed(self.played) if e.number == number), None)
        late = first and any(e.position > first.position and e.number > number for e in self.played)
        assert [player["name"] for player in self.desk.state()["players"]] == upcoming["players"]
        self.finish(number, booking, first.position if late else None)

    def play_from_the_console(self):
        for _ in range(2):
            self.arrive()
        number = 1 + max([0, *self.queued.values(), *(episode.number for episode in self.played)])
        self.desk.begin(*self.people[-1 if self.champion() else -2 :], show="short")
        self.finish(number, None, None)

    def finish(self, number, booking, position):
        on_air = self.desk.services.on_air
        players, champion = [person.id for person in on_air.log.info.people], self.champion(position or 10**9)
        assert len(set(players)) == 2
        assert (champion and (players[0], *on_air.log.episode.run[:2])) == champion
        while not on_air.log.episode.game.finished:
            on_air.enter({"kind": "move", **self.rng.choice(on_air.log.episode.legal)}, "a test")
        game, record = on_air.log.episode.game, on_air.log.id
        self.played.append(Played(record, number, position or record, booking, players, game.winner, [*game.winnings]))

    def rule(self):
        """Voids an episode, or reinstates one."""
        if self.played:
            episode = self.rng.choice(self.played[-4:])
            retaken = episode.voided and any(other.number == episode.number for other in self.standing)
            ruling = {"ruling": "reinstate" if episode.voided else "void", "episode": episode.id, "reason": "Because"}
            self.send("/api/rulings", ruling, refused=retaken)
            episode.voided = retaken or not episode.voided

    def pay(self):
        if owed := [episode for episode in self.standing if episode.winnings[0] > episode.paid]:
            episode = self.rng.choice(owed)
            amount = self.rng.randint(1, episode.winnings[0] - episode.paid)
            self.send("/api/ledger/pay", {"episode": episode.id, "seat": 0, "amount": amount})
            episode.paid += amount

    def merge(self):
        keep, duplicate = self.rng.sample(self.people, 2)
        met = any({keep, duplicate} == set(episode.players) for episode in self.played)
        self.send(f"/api/contestants/{keep}/merge", {"duplicate": duplicate}, refused=met)
        if not met:
            self.people.remove(duplicate)
            for episode in self.played:
                episode.players = [keep if person == duplicate else person for person in episode.players]
            self.arrive()

    def erase(self):
        person = self.rng.choice(self.people)
        with self.desk.database.write() as connection:
            erasure.erase(connection, person, "a test")
        self.people.remove(person)
        self.erased.add(person)
        self.arrive()

    # What must hold after every step

    def check(self):
        found = self.desk.champion("short")
        assert (found and (found["id"], found["wins"], found["total"])) == self.champion()

        upcoming = self.desk.upcoming()
        assert (upcoming and upcoming["id"]) == next(iter(self.waiting), None)
        if upcoming:
            assert len(set(upcoming["players"])) == len(upcoming["players"])
            assert upcoming["ready"] == (len(upcoming["players"]) == 2)
        assert {person for people in self.booked().values() for person in people} <= set(self.people)

        numbers = Counter([*(e.number for e in self.standing), *map(self.queued.get, self.waiting)])
        assert set(numbers.values()) <= {1}
        columns = ("episode", "number", "contestant", "winnings", "paid")
        assert [tuple(int(line[column]) for column in columns) for line in self.desk.export("winnings")] == [
            (e.id, e.number, e.players[seat], 0 if e.voided else e.winnings[seat], paid)
            for e in self.played
            for seat, paid in enumerate((e.paid, 0))
            if paid or not e.voided
        ]
        assert sum(int(row["amount"]) for row in self.desk.export("payments")) == sum(e.paid for e in self.played)


@pytest.mark.parametrize("seed", range(3))
def test_the_championship_the_queue_and_the_ledger_follow_the_records(desk, seed):
    desk.services.live.listeners.remove(desk.services.backups.follow)
    desk.own_show("short", r'(?s)^\[\[rounds]]\nid = "round2".*?(?=^\[tiebreak])(.*?)^\[bonus].*', r"\1")  # one round
    day = Day(desk, seed)
    steps = {day.play: 5, day.rule: 5, day.queue: 3, day.draw: 2, day.pay: 2, day.arrive: 1}
    steps |= {day.play_from_the_console: 1, day.merge: 1, day.erase: 1}
    for step in day.rng.choices(list(steps), list(steps.values()), k=45):
        step()
        day.check()
    assert desk.verify() == len(day.played) > 3
    for page in ("/day", "/ledger", "/champions?show=short"):
        desk.page(page)
