"""Preparing and firing graphics, on a clock that the test winds."""

import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from cli.main import paycards
from console.edit_suite.replay import _pickup
from exports.markers.marking import sheet_of
from exports.markers.table import table
from jobs.filming import tightened
from tests.office.desk import Desk

SLATE = {"type": "slate", "text": "Acme Tools", "seconds": 8}
BUG = {"type": "bug", "text": "Acme"}
CREDITS = {"type": "credits", "text": "Host: Sam Okafor\r\nWith thanks to: Ada Byron"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    time = [1_800_000_000_000]
    monkeypatch.setattr("models.clock.Clock.now", lambda _: time[0])
    return time


@pytest.fixture
def wait(desk, clock):
    def pass_seconds(seconds, desk=desk):
        for _ in range(seconds * 2):
            clock[0] += 500
            desk.services.graphics.keep_time()

    return pass_seconds


def prepare(desk, graphic, **fields):
    return desk.post("/api/graphics", graphic | fields)["id"]


def up(desk):
    return [graphic["text"] for graphic in desk.state("screen").get("graphics", [])]


def test_a_graphic_is_fired_once_times_out_and_outlasts_a_restart(desk, wait):
    slate, bug = prepare(desk, SLATE), prepare(desk, BUG)
    desk.post(f"/api/graphics/{bug}/on")
    assert up(desk) == ["Acme"]  # There is no episode yet.
    desk.begin("Ada", "Grace")
    for graphic in (bug, slate, slate):
        desk.post(f"/api/graphics/{graphic}/on")
        wait(2)
    with closing(Desk(desk.data)) as again:
        assert up(again) == ["Acme", "Acme Tools"]
        wait(4, again)
        assert up(again) == ["Acme"]
        told = [(line["what"], line["by"]) for line in again.get("/api/episodes/1/log")[1:]]
        assert [what for what, _ in told] == [
            "Put up: Sponsor bug: Acme",
            "Put up: Sponsor slate: Acme Tools",
            "Taken down: Sponsor slate",
        ]


def test_a_move_or_hold_takes_a_cover_down_and_nobody_plays_behind_one(desk):
    desk.begin("Ada", "Grace")
    state = desk.play(lambda state: state["stage"] == "play")
    seat = next(link["key"] for link in desk.get("/api/screens")["links"] if link["key_name"] == f"seat{state['turn']}")
    for uncover in (lambda: desk.move(**state["legal"][0]), lambda: desk.post("/api/output", {"mode": "hold"})):
        desk.post("/api/graphics/on", BUG)
        desk.post("/api/graphics/on", SLATE)
        assert desk.refusal("/api/moves", state["legal"][1], key=seat) == (409, "on_hold")
        uncover()
        assert up(desk) == ["Acme"]
    desk.post("/api/output", {"mode": "blackout"})
    assert desk.refusal("/api/graphics/on", SLATE) == (409, "graphic_hidden")
    assert desk.post("/api/graphics/off") == {"on_air": []}


def test_tied_graphics_take_turns_wait_through_a_hold_and_follow_undo(desk, wait):
    prepare(desk, BUG, segment="all")
    prepare(desk, BUG, text="Round one", segment="round1")
    prepare(desk, SLATE, segment="round1", after=2)
    prepare(desk, SLATE, text="Second sponsor", segment="round1", after=2)
    prepare(desk, SLATE, text="Another show", segment="all", show="party")
    desk.begin("Ada", "Grace")
    assert up(desk) == ["Acme"]
    desk.play(lambda state: state["stage"] == "opening")
    desk.post("/api/output", {"mode": "hold"})
    wait(30)
    assert up(desk) == ["Round one"]
    desk.post("/api/output", {"mode": "live"})
    seen = []
    for _ in range(19):
        wait(1)
        seen += up(desk)[1:]
    assert seen == ["Acme Tools"] * 8 + ["Second sponsor"] * 8

    desk.play(lambda state: state["segment"] == "round2")
    assert up(desk) == ["Acme"]
    desk.move("undo")
    wait(5)
    assert up(desk) == ["Round one"]


@pytest.mark.parametrize("stops_at", [1, 5, 11, 19])
def test_tied_graphics_come_once_and_on_time_through_a_restart(desk, wait, clock, stops_at):
    prepare(desk, SLATE, segment="intro", after=2)
    prepare(desk, SLATE, text="Second sponsor", segment="intro", after=2)
    desk.begin("Ada", "Grace")
    for mode, lasts in (("hold", 30), ("live", stops_at)):
        desk.post("/api/output", {"mode": mode})
        wait(lasts)
    with closing(Desk(desk.data)) as again:
        seen = []
        for _ in range(stops_at, 30):
            wait(1, again)
            seen.append(up(again))
    assert seen == ([[]] + [["Acme Tools"]] * 8 + [["Second sponsor"]] * 8 + [[]] * 13)[stops_at:]


@pytest.mark.parametrize(("stopped_for", "rolls"), [(60, True), (3600, False)])
def test_credits_that_fell_due_in_a_stop_still_roll_unless_the_show_is_long_over(desk, wait, clock, stopped_for, rolls):
    prepare(desk, CREDITS, segment="closing", after=5)
    desk.episode("Ada", "Grace")
    clock[0] += stopped_for * 1000
    with closing(Desk(desk.data)) as again:
        wait(1, again)
        assert bool(up(again)) == rolls


def test_a_restart_brings_back_nothing_that_was_taken_down_or_tied_too_late(desk, wait):
    bug = prepare(desk, BUG, segment="all")
    desk.begin("Ada", "Grace")
    wait(5)
    prepare(desk, SLATE, segment="intro")
    desk.post(f"/api/graphics/{bug}/off")
    with closing(Desk(desk.data)) as again:
        wait(1, again)
        assert up(again) == []


def test_the_markers_the_tight_cut_and_a_replay_have_the_sponsor_and_the_credits(desk, wait):
    prepare(desk, SLATE, segment="intro", after=3)
    prepare(desk, CREDITS, segment="closing", after=5)
    desk.begin("Ada", "Grace")
    wait(20)
    desk.play()
    wait(20)
    recording = desk.recording(1)
    timeline = recording.timeline("25")

    def graphics(moments=None):
        markers = sheet_of(recording, timeline, moments).markers
        return [(marker.name, marker.frame / 25, marker.frames / 25) for marker in markers if marker.kind == "note"]

    assert graphics()[-2:] == [("Sponsor slate: Acme Tools", 3, 8), ("Credits", 25, 10)]
    assert [length for _, _, length in graphics(tightened(recording, desk.data))] == [8, 10]

    later = desk.services.reader.call(_pickup, 1, 0, "play")
    shown = [(wait, recording.moment(number).entry["kind"]) for number, wait in later.later[:3]]
    assert shown == [(3000, "graphic"), (8000, "graphic_off"), (9000, "move")]


def test_the_commands_tight_markers_leave_time_for_the_graphics_as_the_video_does(desk, wait):
    prepare(desk, SLATE, segment="intro", after=3)
    desk.begin("Ada", "Grace")
    wait(20)
    desk.play()
    asked = ["markers", "1", "--tight", "--format", "csv", "--data", str(desk.data)]
    printed = CliRunner().invoke(paycards, asked).stdout_bytes
    recording = desk.recording(1)
    assert printed == table(sheet_of(recording, recording.timeline(), tightened(recording, desk.data))).encode()
    assert b"Sponsor slate: Acme Tools" in printed


def test_an_erasure_reaches_the_list_and_the_log(desk):
    ada = desk.add("Ada Byron")
    desk.episode(ada, "Grace")
    desk.post(f"/api/graphics/{prepare(desk, CREDITS, heading='For Ada Byron')}/on")
    desk.post(f"/api/contestants/{ada}/erase")
    assert up(desk) == ["Host: Sam Okafor\nWith thanks to: [erased]"]
    assert "Byron" not in str(desk.get("/api/graphics"))
    with closing(sqlite3.connect(desk.database.path)) as records:
        assert "Byron" not in "".join(records.iterdump())
    assert desk.verify() == 1


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"type": "qr"}, "needs a link"),
        ({"type": "slate", "text": " "}, "name or a logo"),
        ({"type": "lower_third", "text": "a\nb\nc"}, "The most is 2"),
        ({"type": "credits", "text": "a\n" * 151}, "The most is 150"),
        ({"type": "credits", "text": "a\n" + "b" * 121}, "line 2"),
        ({**BUG, "picture": "gone.png"}, "no file called"),
        ({**BUG, "segment": "round9"}, "no such segment"),
        ({**BUG, "key": 1}, "Key 1 is taken"),
    ],
)
def test_a_graphic_that_cannot_work_is_refused_by_its_cause(desk, fields, says):
    prepare(desk, BUG, key=1)
    assert says in desk.request("POST", "/api/graphics", fields).json()["error"]["message"]
    assert len(desk.get("/api/graphics")["graphics"]) == 1


def test_an_old_tab_changes_nothing_and_a_removed_id_is_never_used_again(desk):
    first = prepare(desk, BUG)
    seen = {"X-Revision": desk.get("/api/graphics")["graphics"][0]["revision"]}
    desk.ask("PUT", f"/api/graphics/{first}", SLATE, headers=seen)
    for method in ("PUT", "DELETE"):
        assert desk.refusal(f"/api/graphics/{first}", BUG, method, headers=seen) == (409, "stale")
    desk.post(f"/api/graphics/{first}/on")
    desk.ask("DELETE", f"/api/graphics/{first}")
    assert (up(desk), prepare(desk, BUG)) == ([], first + 1)
    assert desk.refusal(f"/api/graphics/{first}/on") == (404, "no_such_graphic")
