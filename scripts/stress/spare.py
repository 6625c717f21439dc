"""A main server and its spare on two computers, while either dies or the network between them fails."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from statistics import median

import requests

from console.spare.link import PATIENCE
from models.backups.archive import unpack
from models.backups.kept import kept, kept_file
from scripts.stress.hosts import CUT, Line, Switch
from scripts.stress.rig import logged
from tests.servers import eventually
from tests.spare.pairs import assert_caught_up, is_in_step, journal

PORT = 8750


class _Operator:
    """Plays, and remembers what was acknowledged, and how much of that while the spare was in step."""

    def __init__(self, rig):
        self.rig = rig
        self.acknowledged, self.safe, self.unanswered = [], 0, None
        self.times, self.in_step_moves = [], 0

    @contextmanager
    def playing(self, server):
        self._going = True
        with ThreadPoolExecutor() as threads:
            game = threads.submit(self._play, server)
            try:
                yield
            finally:
                self._going = False
        game.result()

    def _play(self, server):
        with suppress(requests.RequestException):
            state, in_step = server.state(), False
            while self._going:
                in_step = in_step or is_in_step(server)
                asked = time.monotonic()
                path, body = self.rig.next_request(server, state)
                fields = {key: value for key, value in body.items() if key != "at"}
                self.unanswered = state["seq"] + 1, fields if path == "/api/moves" else {"kind": "start"}
                sent = time.monotonic()
                state = server.post(path, body)
                self.times.append(time.monotonic() - sent)
                self.acknowledged.append(self.unanswered)
                self.unanswered = None
                # The server can have given up on the spare only by waiting for it.
                in_step = in_step and time.monotonic() - asked < PATIENCE
                if in_step:
                    self.safe, self.in_step_moves = len(self.acknowledged), self.in_step_moves + 1
                time.sleep(0.005)

    def check(self, data, at_least):
        """The records hold the first moves that were sent, each once. Returns how many."""
        log, sent = logged(data), [*self.acknowledged, *filter(None, [self.unanswered])]
        assert len(log) >= at_least, f"{at_least - len(log)} acknowledged moves were lost"
        assert [seq for seq, _ in log] == [seq for seq, _ in sent[: len(log)]], "A move was lost or applied twice"
        assert all(move.items() <= entry.items() for (_, move), (_, entry) in zip(sent, log, strict=False))
        return len(log)

    def go_on_from(self, data):
        """Returns how many more moves it has than were acknowledged."""
        count, had = self.check(data, self.safe), len(self.acknowledged)
        self.acknowledged, self.unanswered, self.safe = [*self.acknowledged, self.unanswered][:count], None, count
        return count - had


class _Studio:
    def __init__(self, rig):
        addresses = "10.77.0.2", "10.77.0.3"
        self.switch, self.operator = Switch(*addresses), _Operator(rig)
        self.main, self.spare = (
            rig.server(f"computer{at[-1]}", under=self.switch.on(at), address=at) for at in addresses
        )
        self.start_serving(self.main)
        self.start_following()
        self.catch_up()

    def start_serving(self, server):
        server.arguments = ["serve", "--lan", "--port", str(PORT)]
        server.start()

    def start_following(self):
        self.spare.arguments = ["spare", "--follow", self.main.url, "--no-board", "--port", str(PORT)]
        self.spare.start()

    def catch_up(self):
        assert_caught_up(self.main, self.spare)
        self.operator.safe = self.operator.check(self.spare.data, len(self.operator.acknowledged))

    def take_over(self):
        """Returns the seconds from the press to the game."""
        pressed = time.monotonic()
        self.spare.post("/api/takeover")
        self.spare.state()
        self.main, self.spare = self.spare, self.main
        return time.monotonic() - pressed

    def verdict(self):
        for server in (self.main, self.spare):
            server.assert_sound()
        operator = self.operator
        return f"over {len(operator.times):,} moves, {operator.in_step_moves:,} of them in step"


def takeovers(rig, kills):
    studio, counts, times = _Studio(rig), Counter(), []
    operator = studio.operator
    for kill in range(kills):
        with operator.playing(studio.main):
            time.sleep(rig.rng.uniform(0.02, 0.4))
            if kill % 2:  # With its power gone, a computer closes no connection.
                studio.switch.unplug(studio.main.address)
            studio.main.kill()
            times.append(studio.take_over())
            studio.switch.heal()
        more = operator.go_on_from(studio.main.data)
        counts["unanswered"] += more > 0
        counts["alone"] += more < 0
        if kill % 4 < 2:
            studio.start_serving(studio.spare)
            assert studio.spare.refusal("/api/moves", {"move": "next"}) == (409, "standing_by")
            studio.spare.post("/api/standby", {"address": studio.main.url})
        else:
            studio.start_following()
        with operator.playing(studio.main):
            eventually(lambda: studio.spare.get("/api/standby")["title"] == "In step")
        studio.catch_up()
    reports = sum(line.startswith("The old main server") for line in journal(studio.main))
    assert reports == kills, f"{reports} of {kills} returns were reported"
    return (
        f"{kills} kills, {kills // 2} of them silent, {studio.verdict()}; {counts['unanswered']} fell between the "
        f"spare's commit and the answer, and {counts['alone']} while it was behind; a takeover took "
        f"{median(times):.2f} s, and at worst {max(times):.2f}"
    )


def kills_of_the_spare(rig, kills):
    studio, copying = _Studio(rig), 0
    operator = studio.operator
    for kill in range(kills):
        with operator.playing(studio.main):
            time.sleep(rig.rng.uniform(0.02, 0.3))
            if kill % 2:
                studio.switch.set(studio.main.address, studio.spare.address, CUT)
            safe = operator.safe
            studio.spare.kill()
            time.sleep(0.3)
        operator.check(studio.spare.data, safe)
        studio.switch.heal()
        if kill % 3 == 2:  # and again, while it takes its next copy
            studio.start_following()
            time.sleep(rig.rng.uniform(0, 0.03))
            studio.spare.kill()
            copying += 1
            operator.check(studio.spare.data, safe)
        studio.start_following()
        with operator.playing(studio.main):
            eventually(lambda: studio.spare.get("/api/standby")["title"] == "In step")
        studio.catch_up()
    return (
        f"{kills} kills, and {copying} more as it began a new copy, {studio.verdict()}; "
        f"the slowest move took {max(operator.times) * 1000:.0f} ms"
    )


def _split(rig, studio):
    """The spare takes over behind a cut, and both go on."""
    operator, old = studio.operator, studio.main
    with operator.playing(old):
        time.sleep(rig.rng.uniform(0.02, 0.2))
        studio.switch.set(old.address, studio.spare.address, CUT)
        time.sleep(rig.rng.uniform(0.3, 0.6))
    studio.take_over()
    had = logged(old.data)
    alone = -operator.go_on_from(studio.main.data)
    with operator.playing(studio.main):
        studio.switch.heal()
        eventually(lambda: old.request("GET", "/api/state").status_code == 409)
    report = eventually(lambda: old.get("/api/standby")["kept"].partition("The old main server")[2])
    assert (f"had {alone} move" in report) == (alone > 0), (alone, report)
    assert any(line.endswith(report) for line in journal(studio.main))
    name = next(backup["name"] for backup in kept(old.data) if backup["name"] in report)
    (unpacked := rig.folder / name).mkdir()
    unpack(kept_file(old.data, name), unpacked)
    assert logged(unpacked) == had, "What the old server alone had was not kept"
    old.post("/api/standby", {"address": studio.main.url})


def bad_network(rig, faults):
    studio, counts, waits = _Studio(rig), Counter(), Counter()
    operator, rng = studio.operator, rig.rng
    for number in range(faults):
        fault = ("split", "cut", "delay", "loss", "cut")[number % 5]
        counts[fault] += 1
        if fault == "split":
            _split(rig, studio)
        else:
            line = {"cut": CUT, "delay": Line(rng.choice([0.005, 0.04, 0.1, 0.4])), "loss": Line(0.002, 0.1)}[fault]
            first = len(operator.times)
            with operator.playing(studio.main):
                studio.switch.set(studio.main.address, studio.spare.address, line)
                time.sleep(6 if number % 10 == 9 else rng.uniform(0.05, 1.5))  # After 5 s the spare calls again.
            operator.check(studio.spare.data, operator.safe)
            if fault == "cut":
                waits[sum(took >= PATIENCE for took in operator.times[first:])] += 1
            studio.switch.heal()
        studio.catch_up()
    return (
        f"{counts['cut']} cuts, {counts['delay']} delays, {counts['loss']} lossy spells and {counts['split']} "
        f"takeovers behind a cut, {studio.verdict()}; at most {max(waits, default=0)} of a cut's moves waited, and "
        f"the slowest move took {max(operator.times) * 1000:.0f} ms"
    )
