"""The programme clock, its forecast, and planning in the editor."""

import tomllib

import pytest

from games.programme.standard import standard_plan
from games.shows.checking import examine
from games.shows.plan import seconds_in
from tests.episodes import NAMES, shipped
from tests.programme.planned import Studio, plan_show


def test_the_clock_stops_for_holds_and_breaks_and_survives_a_restart(desk):
    studio = Studio(desk)
    assert studio.programme() | {"rows": []} == {
        "clock": 0,
        "stopped": None,
        "length": 600_000,
        "expected": 600_000,
        "over": 0,
        "rows": [],
        "finish": studio.time + 810_000,
    }
    studio.wait(20).post("/api/output", {"mode": "hold"})
    studio.wait(300)
    assert (studio.programme()["clock"], studio.programme()["stopped"]) == (20_000, "hold")
    desk.post("/api/output", {"mode": "live"})
    assert studio.until("break")["countdown"] == 90
    before = studio.programme()["clock"]
    assert studio.wait(59.5).state("screen")["countdown"] == 31
    assert studio.wait(60).state("host")["countdown"] == 0
    assert (studio.programme()["clock"], studio.programme()["stopped"]) == (before, "break")
    assert "countdown" not in desk.move("next")
    timing = desk.services.on_air.log.timing
    desk.services.on_air.reload()
    assert desk.services.on_air.log.timing == timing
    assert (timing.ran["break1"], timing.held) == (119_500, {"intro": 300_000})


def test_a_break_begun_by_mistake_gets_its_whole_length_and_one_left_by_mistake_goes_on(desk):
    studio = Studio(desk)
    studio.until("break")
    before = studio.programme()["clock"]
    studio.wait(4).move("undo")
    assert studio.wait(6).move("next")["countdown"] == 90
    assert studio.programme()["clock"] == before + 10_000
    studio.wait(30).move("next")
    assert desk.move("undo")["countdown"] == 60


def test_the_countdown_is_sent_to_every_screen_as_it_passes(server):
    plan_show(server, {"breaks": [{"after": "intro", "length": "0:02"}]})
    server.begin("Ada", "Grace")
    server.move("next")
    screen = server.connect(server.key("screen"))
    seq = server.move("next")["seq"]
    counts = [screen.state(seq)["countdown"]]
    while counts[-1]:
        counts.append(screen.state(seq)["countdown"])
    assert counts == sorted(counts, reverse=True)
    assert counts[0] > 0


def test_the_forecast_is_learnt_from_the_shows_own_past_and_follows_a_ruling(desk):
    first = Studio(desk, pace=12)
    first.until("closing")
    took = first.wait(30).get("/api/programme")["programme"]["clock"]
    estimate = desk.get("/api/estimate?players=2")
    assert (estimate["learnt"], estimate["breaks"], estimate["length"]) == (True, 210_000, 600_000)
    assert estimate["programme"] == pytest.approx(took, rel=0.15)
    assert not desk.get("/api/estimate?players=2&show=party")["learnt"]

    second = Studio(desk, "Alan", pace=12)
    assert second.programme()["expected"] == estimate["programme"]
    second.until("break")
    before = second.programme()
    assert before["over"] > 180_000
    desk.rule("skip", round="round2")
    saved = next(row["expected"] for row in before["rows"] if row["id"] == "round2")
    assert second.programme()["over"] == before["over"] - saved


def test_the_operator_chooses_the_number_of_deals(desk):
    def moves(deals=""):
        return desk.get(f"/api/estimate?show=play-or-pay&players=10{deals}")["moves"]

    assert moves() == pytest.approx(10 * moves("&deals=1"), rel=0.05)
    assert desk.refusal("/api/episodes", {"players": [{"name": "Ada"}], "deals": 2}) == (422, "no_deals")
    desk.begin(*NAMES[:10], show="play-or-pay", deals=2)
    rows = desk.get("/api/programme")["programme"]["rows"]
    assert [row["title"] for row in rows] == ["Introduction", "Deal 1", "Deal 2", "The winner", "Closing"]


@pytest.mark.parametrize("name", ["pay-cards", "party", "play-or-pay"])
@pytest.mark.parametrize(("minutes", "slot"), [(22, 30), (44, 60)])
def test_a_standard_plan_fills_its_slot_to_the_second(name, minutes, slot):
    show = shipped(name)
    plan = standard_plan(show, minutes)
    assert examine({**show.model_dump(mode="json"), "plan": plan.model_dump(mode="json")})[1] == []
    assert sum(map(seconds_in, plan.times.values())) == seconds_in(plan.length) == minutes * 60
    assert sum(seconds_in(each.length) for each in plan.breaks) == (slot - minutes) * 60


def test_the_editor_plans_and_leaves_the_rest_of_the_file_alone(desk):
    original = text = desk.get("/api/shows/pay-cards")["text"]

    def edit(action, *key, value=""):
        nonlocal text
        draft = desk.post("/api/drafts", {"text": text, "edits": [{"action": action, "key": key, "value": value}]})
        text = draft["text"]
        return tomllib.loads(text).get("plan"), [problem["where"] for problem in draft["problems"]]

    assert edit("set", "plan", "times", "round1", value="4") == ({"times": {"round1": "4"}}, [])
    edit("add", "plan", "breaks")
    plan, problems = edit("add", "plan", "breaks")
    assert ([each["after"] for each in plan["breaks"]], problems) == (["winner", "round1"], [])
    assert edit("set", "plan", "length", value="soon")[1] == ["plan.length"]
    plan, problems = edit("plan", "plan", value="22")
    assert (plan["length"], len(plan["breaks"]), problems) == ("22:00", 3, [])
    assert len(edit("set", "plan", "breaks", 1, "after", value="round1")[1]) == 1
    assert edit("remove", "plan", "breaks", 1)[1] == []
    assert "round3" not in edit("set", "plan", "times", "round3")[0]["times"]
    assert edit("remove", "plan") == (None, [])
    assert text.strip() == original.strip()
    odd = {"text": text, "edits": [{"action": "plan", "key": ["plan"], "value": "23"}]}
    assert desk.refusal("/api/drafts", odd) == (422, "bad_edit")


def test_the_clock_runs_to_the_end_of_the_credits_even_with_no_plan(desk):
    studio = Studio(desk, plan={})
    studio.until("closing")
    closed = studio.programme()["clock"]
    studio.wait(4).post("/api/notes", {"text": "Applause"})
    assert studio.programme()["clock"] == closed
    studio.wait(3).post("/api/graphics/on", {"type": "credits", "text": "Host: Sam"})
    studio.wait(60)
    assert studio.programme()["clock"] == closed + 16_000
    studio.wait(3600).post("/api/graphics/on", {"type": "credits", "text": "Host: Sam"})
    studio.wait(5)
    assert studio.programme()["clock"] == desk.recording(1).as_run().programme.actual == closed + 16_000
