import re
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from models.episodes.numbering import number_after
from models.office import casting
from tests.office.desk import TODAY

TOMORROW = (date.today() + timedelta(days=1)).isoformat()


@pytest.fixture
def people(desk):
    added = [desk.add(name) for name in ("Ada", "Grace", "Alan", "Mary", "Kofi")]
    desk.post("/api/day/present/everyone", {"date": TODAY})
    return added


def play_next(desk, won_by=0):
    upcoming = desk.upcoming()
    state = desk.post(f"/api/day/{upcoming['id']}/start")
    assert [player["name"] for player in state["players"]] == upcoming["players"]
    desk.play_won_by(won_by)
    return upcoming["players"]


@pytest.mark.parametrize(
    ("number", "after"), [("101", "102"), ("S2-09", "S2-10"), ("99b", "100b"), ("Pilot", "Pilot 2")]
)
def test_numbers_run_on(number, after):
    assert number_after(number) == after


def test_a_draw_fills_the_day_with_each_person_once_and_the_champion_carries_over(desk, people):
    desk.queue(4, air_date="2999-02-01", days_apart=7)
    assert desk.upcoming()["problem"].startswith("Episode 101 needs 2 more players")
    assert desk.refusal("/api/day/1/start") == (409, "not_ready")
    desk.post("/api/day/draw", {"date": TODAY})
    first, second, third, fourth = (play_next(desk, won_by=1) for _ in range(4))
    assert [second[0], third[0], fourth[0]] == [first[1], second[1], third[1]]
    assert len({*first, *second, *third, *fourth}) == 5
    assert desk.upcoming() is None
    assert desk.refusal("/api/day/1/start") == (409, "already_played")
    dated = [(row["number"], row["air_date"]) for row in desk.export("episodes")]
    assert dated[::3] == [("101", "2999-02-01"), ("104", "2999-02-22")]


def test_everyone_present_is_as_likely_to_be_drawn(desk, people):
    (booking,), rng, drawn = desk.queue(), Random(5), Counter()
    with desk.database.write() as connection:
        for _ in range(150):
            casting.draw_one(connection, booking, lambda _: 0, rng, "a test")
            (person,) = casting.booked(connection, booking)
            casting.book(connection, booking, None, person.id)
            drawn[person.id] += 1
    assert sum((drawn[person] - 30) ** 2 / 30 for person in people) < 18.5  # chi-squared, 4 degrees, 1 in 1,000


def test_an_alternate_takes_the_same_seat_and_whoever_leaves_gives_up_theirs(desk, people):
    ada, grace, alan, *_ = people
    (booking,) = desk.queue()
    desk.book(booking, ada, grace)
    desk.post(f"/api/day/{booking}/players", {"contestant": alan, "in_place_of": ada})
    assert desk.upcoming()["players"] == ["Alan", "Grace"]
    assert desk.refusal(f"/api/day/{booking}/players", {"contestant": grace}) == (409, "booked_twice")
    desk.post("/api/day/present", {"date": TODAY, "contestant": alan, "present": False})
    assert "Alan" not in desk.upcoming()["players"]


def test_tomorrows_episode_started_by_accident_returns_to_unplayed(desk, people):
    desk.book(*desk.queue(), *people[:2])
    play_next(desk)
    desk.book(*desk.queue(number="201", day=TOMORROW), people[2])
    champion, upcoming = desk.champion(), desk.upcoming()
    desk.post(f"/api/day/{upcoming['id']}/start")
    assert desk.upcoming() is None
    desk.rule("abandon")
    assert (desk.champion(), desk.upcoming()) == (champion, upcoming)
    assert play_next(desk) == ["Ada", "Alan"]
    desk.rule("void")
    assert (desk.champion(), desk.upcoming()) == (champion, upcoming)
    desk.rule("reinstate")
    assert desk.upcoming() is None


def test_a_booking_that_is_played_over_counts_once(desk, people):
    desk.book(*desk.queue(), *people[:2])
    play_next(desk)
    desk.rule("void")
    desk.post("/api/day/1/start")
    reinstate = {"ruling": "reinstate", "episode": 1, "reason": "On appeal"}
    assert desk.refusal("/api/rulings", reinstate) == (409, "booking_taken")
    desk.play()
    assert desk.refusal("/api/rulings", reinstate) == (409, "booking_taken")
    desk.rule("void")
    desk.post("/api/rulings", reinstate)
    assert desk.refusal("/api/moves", {"move": "undo"}) == (409, "booking_taken")
    assert desk.refusal("/api/rulings", {**reinstate, "episode": 2}) == (409, "booking_taken")
    assert [row["status"] for row in desk.export("episodes")] == ["finished", "voided"]
    assert desk.verify() == 2


def test_lowering_the_win_limit_retires_the_champion_everywhere(desk, people):
    desk.episode(*people[:2])
    desk.episode(people[1])
    desk.book(*desk.queue(), *people[2:4])
    desk.own_show("pay-cards", r"^win_limit = 0", "win_limit = 2")
    assert desk.champion() is None
    assert desk.get("/api/lineup")["shows"][0]["champion"] is None
    assert "Champion of" not in desk.page("/episodes")
    assert "The championship is vacant" in desk.page("/champions")
    assert "Alan" in desk.page("/day")
    assert play_next(desk) == ["Alan", "Mary"]
    assert "1 to 2 Retired undefeated" in desk.page("/champions")


def test_an_alternate_fills_the_seat_of_a_champion_who_retires(desk, people):
    desk.own_show("two-wins", r"^win_limit = 0", "win_limit = 2")
    for booking, players in zip(desk.queue(3, show="two-wins"), (people[:2], people[2:3], people[3:4]), strict=True):
        desk.book(booking, *players)
    assert [play_next(desk) for _ in range(3)] == [["Ada", "Grace"], ["Ada", "Alan"], ["Mary", "Kofi"]]
    assert "Retired undefeated" in desk.page("/champions?show=two-wins")


def test_an_exhibition_leaves_the_championship_alone(desk, people):
    desk.book(*desk.queue(), *people[:2])
    desk.book(*desk.queue(number="102", exhibition=True), *people[2:4])
    play_next(desk)
    champion = desk.champion()
    assert play_next(desk) == ["Alan", "Mary"]
    assert desk.champion() == champion


def test_a_table_game_is_queued_the_same_way(desk, people):
    desk.queue(show="play-or-pay")
    desk.post("/api/day/draw", {"date": TODAY})
    desk.post("/api/day/1/draw")
    assert desk.get("/api/day/next")["next"]["deals"] == 4
    assert len(desk.post("/api/day/1/start", {"deals": 2})["players"]) == 4
    assert desk.services.on_air.current().episode.game.show.rounds[0].deals == 2


def test_only_a_game_of_deals_offers_a_number_of_them(desk, people):
    desk.book(*desk.queue(), *people[:2])
    assert "Deals" not in desk.page("/day")
    assert desk.refusal("/api/day/1/start", {"deals": 2})[1] == "no_deals"


@pytest.mark.parametrize(("path", "box"), [("/day", "Deals"), ("/", "Its deals")])
def test_the_deals_are_chosen_beside_either_start_button(server, visit, path, box):
    today = {"number": "101", "tape_date": TODAY, "show": "play-or-pay"}
    [booking] = server.post("/api/day", today)["ids"]
    for name in ("Ada", "Grace", "Alan"):
        person = server.post("/api/contestants", {"name": name})["id"]
        server.post(f"/api/day/{booking}/players", {"contestant": person})
    page = visit(server, path)
    page.get_by_label(box, exact=True).fill("2")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Start episode 101").wait_for(state="detached")
    titles = [row["title"] for row in server.get("/api/programme")["programme"]["rows"]]
    assert [title for title in titles if title.startswith("Deal")] == ["Deal 1", "Deal 2"]


def test_the_queue_can_be_changed_and_refuses_nonsense_whole(desk):
    _, second = desk.queue(2)
    assert desk.refusal("/api/day", {"number": "99", "tape_date": TODAY, "count": 3}) == (409, "number_taken")
    early = {"number": "7", "tape_date": TODAY, "air_date": "2001-01-01"}
    assert desk.refusal("/api/day", early) == (422, "airs_before_taping")
    assert desk.refusal("/api/day/draw", {"date": TODAY}) == (409, "nobody_to_draw")
    desk.post(f"/api/day/{second}/earlier")
    assert desk.upcoming()["number"] == "102"
    desk.ask("PUT", f"/api/day/{second}", {"number": "102", "tape_date": "2001-01-01"})
    assert desk.upcoming()["number"] == "101"
    desk.ask("DELETE", f"/api/day/{desk.upcoming()['id']}")
    assert desk.upcoming()["number"] == "102"


@pytest.fixture
def three_played(desk, people):
    """Ada wins 101, and Alan wins 102 and 103. They air a day apart, and Kofi waits for 104."""
    first, *rest = desk.queue(4, air_date="2999-02-01")
    desk.book(first, *people[:2])
    for booking, person in zip(rest, people[2:], strict=True):
        desk.book(booking, person)
    return [play_next(desk, won_by) for won_by in (0, 1, 0)]


def test_a_retake_has_the_champion_of_its_own_time_and_does_not_hold_up_the_day(desk, three_played):
    desk.rule("void", episode=2)
    page = desk.page("/day")
    assert "Next: Ada , Alan Start episode 102" in page
    assert "Or go on with: Alan , Kofi Start episode 104" in page
    assert "more player" not in page
    assert [player["name"] for player in desk.post("/api/day/4/start")["players"]] == ["Alan", "Kofi"]
    desk.play_won_by(0)
    assert play_next(desk, won_by=1) == ["Ada", "Alan"]
    assert re.search(r"Alan 3 \S+ 102 to 104 Reigning Ada 1 \S+ 101 Defeated", desk.page("/champions"))
    assert desk.verify() == 5


def test_a_late_retake_is_published_in_its_own_place(desk, three_played):
    desk.rule("void", episode=1)
    assert play_next(desk) == ["Ada", "Grace"]
    assert re.search(r"Alan 2 \S+ 102 to 103 Reigning Ada 1 \S+ 101 Defeated", desk.page("/champions"))
    assert re.search(r"Alan 1 \S+ 102 Reigning Ada 1 \S+ 101 Defeated", desk.page("/champions?aired_by=2999-02-02"))
    assert desk.upcoming()["players"] == ["Alan", "Kofi"]


def test_an_episode_played_last_and_aired_first_is_published_first(desk, three_played, people):
    desk.rule("void", episode=1)
    desk.ask("DELETE", "/api/day/1")
    desk.episode(people[0], won_by=1)
    desk.ask("PUT", "/api/episodes/4/dates", {"number": "101", "tape_date": TODAY, "air_date": "2999-02-01"})
    assert re.search(r"Alan 1 \S+ 102 Reigning", desk.page("/champions?aired_by=2999-02-02"))


def test_a_champion_who_is_also_booked_as_challenger_leaves_a_seat_for_the_draw(desk, people):
    desk.episode(*people[:2])
    desk.book(*desk.queue(), people[0])
    assert desk.upcoming()["problem"].startswith("Episode 101 needs 1 more player")
    desk.post("/api/day/draw", {"date": TODAY})
    assert desk.upcoming()["ready"]


def test_whoever_played_today_from_the_console_is_not_drawn(desk, people):
    desk.episode(*people[:2])
    desk.episode(people[2])
    desk.episode(people[3])
    desk.queue(2)
    desk.post("/api/day/draw", {"date": TODAY})
    assert desk.upcoming()["players"] == ["Ada", "Kofi"]
    assert desk.refusal("/api/day/draw", {"date": TODAY}) == (409, "nobody_to_draw")
    assert "Drew Kofi (contestant 5) from 1 for episode 101" in desk.page("/studio")


def test_booking_someone_twice_takes_a_second_word_and_checking_out_says_what_is_given_up(desk, people):
    first, second = desk.queue(2)
    (tomorrow,) = desk.queue(number="201", day=TOMORROW)
    desk.book(first, people[0])
    for booking in (second, tomorrow):
        assert desk.refusal(f"/api/day/{booking}/players", {"contestant": people[0]}) == (409, "booked_elsewhere")
    desk.post(f"/api/day/{second}/players", {"contestant": people[0], "twice": True})
    page = desk.page("/day")
    assert "Ada Also in 102" in page
    assert "They are booked for episode 101 and 102" in page
    out = {"date": TODAY, "contestant": people[0], "present": False}
    assert desk.post("/api/day/present", out) == {"left": ["101", "102"]}
    assert "Checked out Ada (contestant 1), who left episode 102" in desk.page("/studio")


@pytest.mark.parametrize(
    ("air_days", "aired"), [([1, 2, 3, 4, 5], ["Thu 7", "Fri 8", "Mon 11"]), ([2, 4], ["Thu 7", "Tue 12", "Thu 14"])]
)
def test_air_dates_keep_to_the_chosen_weekdays(desk, air_days, aired):
    desk.queue(3, day="2027-01-04", air_date="2027-01-07", air_days=air_days)
    assert re.findall(r"Airs (\w+ \d+) Jan", desk.page("/day?date=2027-01-04")) == aired


def test_a_show_cannot_be_removed_while_it_is_queued_and_comes_back_with_its_champion(desk):
    desk.own_show("spring", r'^title = "Pay Cards"', 'title = "Spring Cards"')
    desk.episode("Ada", "Grace", show="spring")
    (booking,) = desk.queue(show="spring")
    assert desk.refusal("/api/shows/spring", method="DELETE") == (409, "show_queued")
    desk.ask("DELETE", f"/api/day/{booking}")
    desk.ask("DELETE", "/api/shows/spring")
    assert "spring Bring it back" in desk.page("/shows")
    desk.post("/api/shows/spring/bring-back")
    assert desk.champion("spring")["name"] == "Ada"
    assert desk.refusal("/api/shows/spring/bring-back") == (404, "no_such_show")
