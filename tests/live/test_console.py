import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

import console
from games.wording.board_words import BOARD_WORDS
from tests.boards import Board
from tests.browsers import LAPTOP, PHONE, TABLET, overflow, serious_findings
from tests.episodes import NAMES, bonus_board
from tests.live.operating import after, caught_up, click, prompt_says, type_keys


def stage_is(stage, round_id=None):
    return lambda state: state["stage"] == stage and round_id in (None, state["round"] and state["round"]["id"])


def test_two_episodes_by_clicks_then_keys_with_the_board_following(server, visit, tmp_path):
    page, rng = visit(server), Random(1)
    assert "key" not in page.url

    def run_episode(press, start):
        state = after(page, server, start)
        while state["legal"]:
            move = rng.choice(state["legal"])
            state = after(page, server, lambda move=move: press(page, move))
            assert (state["change"]["move"], state["change"]["slot"]) == (move["move"], move.get("slot"))
            assert overflow(page) == [0, 0]
        return state

    with Board(server, tmp_path) as board:
        expect(page.get_by_text("Board connected")).to_be_visible()
        expect(page.locator("[name=player0]")).to_be_focused()
        page.keyboard.type("Ada")
        page.keyboard.press("Tab")
        page.keyboard.type("Grace")
        first = run_episode(click, page.get_by_role("button", name="Start the episode").click)
        winner = first["players"][first["episode"]["winner"]]
        assert board.showing(first["seq"]) == server.state("screen")

        expect(page.locator(".returning")).to_contain_text(f"{winner['name']} 1 win · {winner['money_text']}")
        page.keyboard.press("F9")
        expect(page.locator(".covered")).to_contain_text("On standby")
        page.keyboard.press("Enter")
        expect(page.locator("[name=player1]")).to_be_focused()
        page.keyboard.type("Kofi Zhang-Smith 12")  # every letter of it is a shortcut
        second = run_episode(type_keys, lambda: page.keyboard.press("Enter"))
        assert board.showing(second["seq"]) == server.state("screen")
        frames = board.frames()

    assert [player["name"] for player in second["players"]] == [winner["name"], "Kofi Zhang-Smith 12"]
    returned = next(f["view"] for f in frames if f["view"]["seq"] > first["seq"])["players"][0]
    assert (returned["id"], returned["run"]["wins"], returned["run"]["total"]) == (winner["id"], 1, winner["money"])
    assert len({frame["picture"] for frame in frames}) > 50
    assert not any(frame["view"]["legal"] or "desk" in frame["view"] for frame in frames)
    kept = second["episode"]["winner"] == 0
    total = second["players"][second["episode"]["winner"]]["money"] + winner["money"] * kept
    champion = server.get("/api/champion?show=pay-cards")["champion"]
    assert (champion["wins"], champion["total"]) == (1 + kept, total)


def test_a_refresh_shows_the_same_choice_at_every_kind_of_step(server, visit):
    page, seen = visit(server), set()
    state = server.begin("Ada", "Grace", rehearsal=True)
    while state["legal"]:
        kind = (state["stage"], state["legal"][0]["move"])
        if kind not in seen:
            seen.add(kind)
            caught_up(page, server)
            choice = page.locator("#prompt, .floor button:enabled, .cue button:enabled:visible")
            before = choice.all_inner_texts()
            assert len(before) == len(state["legal"]) + 1, "only legal actions are enabled"
            page.reload()
            caught_up(page, server)
            assert choice.all_inner_texts() == before
            expect(page.locator(".tally")).to_have_text("Rehearsal")
        state = server.move(**state["legal"][0])
    assert {("play", "keep"), ("play", "take"), ("play", "trump"), ("result", "next")} <= seen


def test_a_double_click_or_a_stray_space_makes_one_move(server, visit):
    page = visit(server)
    server.begin("Ada", "Grace", rehearsal=True)
    server.play(stage_is("play"))
    slot = server.move(**server.state()["legal"][0])["legal"][0]["slot"]
    # The first click turns the card, which the second could then take.
    seq = after(page, server, lambda: page.dblclick(f"button[data-number='{slot}']", delay=120))["seq"]
    assert after(page, server, lambda: click(page, {"slot": slot}))["seq"] == seq + 1

    server.play(lambda state: state["legal"][0]["move"] == "keep")
    kept = after(page, server, lambda: click(page, {"move": "keep"}))
    for key in ("Space", "Enter", "k"):
        page.keyboard.press(key)
    assert after(page, server, lambda: type_keys(page, kept["legal"][0]))["seq"] == kept["seq"] + 1


def test_typed_numbers_find_slots_1_2_16_and_20(server, visit):
    page, board = visit(server), bonus_board(["10S", "JS", "10H", "JH", "10D", "JD", "STOP"])
    server.begin("Ada", "Grace", rehearsal=True, boards={"bonus": board})
    server.play(stage_is("play", "bonus"))
    after(page, server, lambda: page.keyboard.press("h"))
    for keys, slot in (("16", 16), ("01", 1), ("20", 20), ("2\n", 2), ("3", 3)):
        state = after(page, server, lambda keys=keys: page.keyboard.type(keys))
        assert state["players"][state["turn"]]["hand"][-1] == board["cards"][slot - 1]
    page.keyboard.type("16")
    expect(page.locator("#toast")).to_have_text("Card 16 cannot be chosen now.")
    assert server.state() == state


def test_undo_rulings_names_and_the_log_by_keyboard(server, visit):
    page = visit(server)
    server.begin("Ada", "<b>Grase</b>")
    before = server.play(stage_is("play"))
    turned = server.move(**before["legal"][0])
    assert after(page, server, lambda: page.keyboard.type("zl"))["board"] == before["board"]
    assert after(page, server, lambda: page.keyboard.press("y"))["board"] == turned["board"]
    state = after(page, server, lambda: page.keyboard.type("zr"))
    assert (state["desk"]["redo"], state["desk"]["fingerprint"] == before["desk"]["fingerprint"]) == (None, False)

    expect(page.locator(".player h2").last).to_have_text("<b>Grase</b>")
    page.keyboard.press("e")
    page.select_option("#dialog [name=seat]", "1")
    page.fill("#dialog [name=name]", "Grace")
    page.keyboard.press("Enter")
    expect(page.locator(".player h2").last).to_have_text("Grace")
    expect(page.locator("#dialog")).to_be_hidden()

    page.keyboard.press("j")
    page.select_option("#dialog [name=seat]", "1")
    page.fill("#dialog [name=amount]", "75")
    page.fill("#dialog [name=reason]", "Host misread the card")
    assert serious_findings(page) == []
    assert after(page, server, lambda: page.keyboard.press("Enter"))["players"][1]["money"] == 75
    expect(page.locator("#dialog")).to_be_hidden()
    page.keyboard.press("v")
    for words in ("Ruling: $75 to Grace in Round 1", "Host misread the card", "<b>Grase</b> to Grace", "reshuffled"):
        expect(page.locator(".log")).to_contain_text(words)


def test_a_correction_moves_the_banner_the_bonus_and_the_title(server, visit):
    page, host = visit(server), visit(server, key=server.key("host"))
    server.begin("Ada", "Grace")
    loser = 1 - server.play()["episode"]["winner"]
    name = server.state()["players"][loser]["name"]
    caught_up(page, server)
    page.get_by_role("button", name="Ruling").click()
    page.select_option("#dialog [name=round]", "round3")
    page.select_option("#dialog [name=seat]", str(loser))
    page.fill("#dialog [name=amount]", "9000")
    page.fill("#dialog [name=reason]", "A card was misread")
    page.keyboard.press("Enter")
    expect(page.locator("#dialog [role=alert]").first).to_contain_text("Rule whether its prize stands")
    page.select_option("#dialog [name=prize_stands]", "false")
    page.get_by_role("button", name="Make the ruling").click()
    prompt_says(page, f"{name} has won")
    expect(host.locator(".say")).to_contain_text(f"is {name}!")
    assert server.get("/api/champion")["champion"] is None
    assert server.play(stage_is("play", "bonus"))["turn"] == loser
    server.play()
    assert server.get("/api/champion")["champion"]["name"] == name


def test_a_returning_players_name_is_not_added_twice_by_accident(server, visit):
    server.begin("Ada", "Grace")
    grace = server.play_won_by(0)["players"][1]["id"]
    page = visit(server)
    page.fill("[name=player1]", "grace")
    page.keyboard.press("Enter")
    expect(page.locator("#start [role=alert]")).to_contain_text("Grace is already on the roster")
    page.locator(".matches").get_by_role("button", name="Grace").click()
    assert after(page, server, lambda: page.keyboard.press("Enter"))["players"][1]["id"] == grace


def test_a_hold_moves_no_control_and_a_ruling_survives_a_move(server, visit):
    page = visit(server)
    server.begin("Ada", "Grace")
    server.play(stage_is("play"))
    caught_up(page, server)
    places = "[...document.querySelectorAll('.desk button')].map(button => button.getBoundingClientRect().y)"
    before = page.evaluate(places)
    page.keyboard.type("j")
    page.keyboard.press("F2")
    expect(page.locator(".covered")).to_be_attached()
    assert page.evaluate(places) == before
    page.fill("#dialog [name=amount]", "25")
    page.fill("#dialog [name=reason]", "Buzzer fault")
    server.move(**server.state()["legal"][0])
    assert after(page, server, lambda: page.keyboard.press("Enter"))["players"][0]["money"] == 25


def test_a_name_typed_into_a_list_or_into_nothing_leaves_the_show_alone(server, visit):
    page = visit(server)
    server.begin("Ada", "Bob Hall")
    caught_up(page, server)
    page.keyboard.press("e")
    for key in ("Shift+B", "o", "b", "Space", "Shift+H"):
        page.keyboard.press(key)
    expect(page.locator("#dialog [name=name]")).to_have_value("Bob Hall")
    page.keyboard.press("Escape")
    finished = server.play()
    assert finished["output"]["mode"] == "live"
    caught_up(page, server)
    page.keyboard.type("lizzy")
    expect(page.locator("#dialog")).to_be_hidden()
    assert server.state() == finished
    for key in ("Escape", "z", "Tab"):
        page.keyboard.press(key)
    assert not after(page, server, lambda: page.keyboard.press("Enter"))["episode"]["finished"]


@pytest.mark.parametrize("opener", ["e", "z"])
def test_a_key_in_the_frame_after_a_dialog_closes_is_heard(server, visit, opener):
    page = visit(server)
    server.begin("Ada", "Grace")
    server.play(lambda state: state["desk"]["undo_turns_card"])
    caught_up(page, server)
    page.keyboard.press(opener)
    page.evaluate("""() => {
      const focused = document.activeElement;
      document.getElementById("dialog").close();
      focused.dispatchEvent(new KeyboardEvent("keydown", { key: "t", bubbles: true }));
    }""")
    expect(page.get_by_role("heading", name="Message to the host")).to_be_visible()


def test_steady_clicking_is_not_one_long_double_click(server, visit):
    page = visit(server)
    server.begin("Ada", "Grace")
    after(page, server, lambda: click(page, {"move": "next"}))
    page.wait_for_timeout(600)
    state = after(page, server, lambda: page.locator("button.next").dispatch_event("click", {"detail": 3}))
    assert state["stage"] == "opening"


def test_practice_reaches_a_rare_moment_against_the_computer(server, visit):
    page = visit(server)
    page.get_by_label("Rehearsal").check()
    page.select_option("[name=preset]", "top_prize")
    page.fill("[name=player0]", "Ada")
    page.check("[name=computer1]")
    page.get_by_role("button", name="Start the rehearsal").click()
    expect(page.locator(".top h1")).to_contain_text("Royal Flush")
    assert server.state()["desk"]["hint"] in page.locator("aside").inner_text()


@pytest.mark.parametrize("size", [LAPTOP, TABLET, PHONE])
def test_the_live_pages_fit_and_can_be_read(server, visit, size):
    pages = [visit(server, size=size), visit(server, key=server.key("host"), size=size)]

    def look():
        for page in pages:
            caught_up(page, server)
            sideways, down = overflow(page)
            assert (sideways, down if size == LAPTOP and page is pages[0] else 0) == (0, 0)
            assert serious_findings(page) == []

    look()
    server.begin("W" * 80, "محمد 李明", rehearsal=True)
    for until in (stage_is("result"), stage_is("over", "bonus")):
        server.play(until)
        look()
    server.begin(*NAMES, show="play-or-pay")
    server.play(stage_is("play"))
    look()
    pages[0].goto(server.url + "/screens")
    pages[0].locator("summary").first.click()
    assert (overflow(pages[0])[0], serious_findings(pages[0])) == (0, [])


def test_the_pages_use_only_words_that_shows_have_and_nothing_from_the_internet(server, visit):
    scripts = "".join(file.read_text("utf-8") for file in (Path(console.__file__).parent / "live/static").glob("*.js"))
    assert {f"board_{word}" for word in re.findall(r"\bwords\.(\w+)", scripts)} <= set(BOARD_WORDS)
    page = visit(server)
    caught_up(page, server)
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert len(loaded) > 10
    assert all(name.startswith(server.url) for name in loaded)
