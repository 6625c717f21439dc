"""A kind of round that lives wholly in this folder, played through the real server, console, board and commands."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from show_configs import SHIPPED
from tests.boards import Board
from tests.browsers import PHONE
from tests.live.operating import after, links
from tests.office.desk import pdf_text
from tests.servers import Server, eventually, paycards

HERE = Path(__file__).parent
PLUGIN = HERE / "higher_lower"
BONUS = '[bonus]\nkind = "higher_lower"\ntitle = "Bonus Round"\nname = "Higher or Lower"\nright_call = 500\n'
RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split()


def with_plugin(*folders):
    return {"PYTHONPATH": os.pathsep.join([*map(str, (PLUGIN, *folders)), str(HERE.parents[1])])}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    (data / "shows").mkdir()
    match = (SHIPPED / "pay-cards.toml").read_text(encoding="utf-8").partition("[bonus]")[0]
    (data / "shows" / "calls.toml").write_text(match + BONUS, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", with_plugin()["PYTHONPATH"])
        started = Server(data).start()
        yield started
        started.close()


def to_the_bonus(server, **fields):
    server.begin("Ada", "Grace", show="calls", **fields)
    return server.play(lambda state: state["stage"] == "play" and state["round"]["part"] == "bonus")


def face_up(state):
    return [slot["card"] for slot in state["board"] if slot["state"] == "up"]


def test_its_moves_have_buttons_keys_and_bodies(server, visit):
    state = to_the_bonus(server, rehearsal=True, boards={"bonus": {"cards": "7S KH 2C 9D AS".split(), "up": [1]}})
    assert server.refusal("/api/moves", {"move": "call"})[0] == 422
    assert server.refusal("/api/moves", {"move": "call", "way": "sideways"})[0] == 422
    assert server.refusal("/api/moves", {"move": "call", "way": "higher", "slot": 2})[0] == 422
    assert server.refusal("/api/moves", {"move": "turn", "slot": 2}) == (409, "not_now")
    schemas = server.get("/api/openapi.json")["components"]["schemas"]
    [described] = [schema for name, schema in schemas.items() if name.endswith("CallMove")]
    assert described["properties"]["way"]["enum"] == ["higher", "lower"]

    console = visit(server)
    expect(console.locator("#prompt")).to_contain_text("calls the next card")
    after(console, server, console.get_by_role("button", name="Higher").click)
    after(console, server, lambda: console.keyboard.press("l"))
    phone = visit(server, key=links(server)[f"seat{state['turn']}"]["key"], size=PHONE)
    state = after(phone, server, phone.get_by_role("button", name="Higher").click)
    assert face_up(state) == "7S KH 2C 9D".split()
    expect(console.locator(".figures")).to_contain_text(re.compile(r"Right calls\s*3"))

    console.keyboard.press("z")
    expect(console.get_by_role("heading", name="That card has been seen")).to_be_visible()
    assert face_up(after(console, server, lambda: console.keyboard.press("l"))) == "7S KH 2C".split()
    server.move("call", way="lower")
    assert [award["amount"] for award in server.move("next")["round"]["awards"]] == [1000]


def test_a_real_episode_reaches_the_board_the_report_the_hall_of_fame_and_verify(server, tmp_path):
    state = to_the_bonus(server)
    winner, episode, before = state["turn"], state["episode"]["id"], state["players"][state["turn"]]["money"]
    server.move("call", way="higher")
    assert server.refusal("/api/moves", {"move": "undo"}) == (422, "cards_needed")
    assert face_up(server.move("undo", cards="reshuffle")) == face_up(state)
    with Board(server, tmp_path) as board:
        while state["stage"] == "play":
            # Look at the next card, take the call back, and then call it rightly.
            last, card = (RANKS.index(card[:-1]) for card in face_up(server.move("call", way="higher"))[-2:])
            server.move("undo", cards="same")
            state = server.move("call", way="higher" if card > last else "lower")
        assert board.showing(state["seq"])["round"]["scene"] == "higher_lower"
    assert server.play()["players"][winner]["money"] == before + 2000

    job = server.post(f"/api/episodes/{episode}/report", {})["id"]
    eventually(lambda: server.get(f"/api/jobs/{job}")["state"] != "running")
    report = pdf_text(server.request("GET", f"/api/jobs/{job}/file").content)
    assert "Higher or Lower" in report
    assert re.search(r"\$2,000\s*Right calls", report)
    assert any("called higher and turned the" in told["what"] for told in server.get(f"/api/episodes/{episode}/log"))

    server.post("/api/output/hall-of-fame", {"aired_by": None})
    tables = {table["title"]: table["rows"] for table in server.state()["output"]["fame"]}
    assert tables["Longest streak"] == [{"name": state["players"][winner]["name"], "text": "4 in a row"}]
    assert "Fastest royal flush" not in tables

    assert paycards("verify", "--data", server.data).returncode == 0
    without = paycards("verify", "--data", server.data, env={"PYTHONPATH": str(HERE.parents[1])})
    assert (without.returncode, "plug" in without.stderr) == (1, True)


def test_the_editor_and_the_odds_know_it(server):
    text = (server.data / "shows" / "calls.toml").read_text(encoding="utf-8")
    form = json.dumps(server.post("/api/drafts", {"text": text}), ensure_ascii=False)
    assert "Prize for each right call" in form
    assert "higher or lower than the {card}" in form
    odds = json.loads(paycards("odds", "calls", "--json", "--simulate", 100, "--data", server.data).stdout)["bonus"]
    # The first call is wrong for 36 of the 156 pairs of ranks.
    assert odds["prizes"]["0"] == pytest.approx(36 / 156)
    assert sum(odds["prizes"].values()) == pytest.approx(1)


ANYWHERE = """
from typing import ClassVar, Literal
from higher_lower import HigherLower

class Duel(HigherLower):
    "Seat 0 calls. A right call wins it, and a wrong one settles nothing."
    plays_as: ClassVar = ("match", "tiebreak")
    kind: Literal["duel"]

    def open(self, deal, seating):
        return super().open(deal, seating._replace(winner=0))

    def winners(self, row):
        return [0] if row.right else [0, 1]
"""
PLAY_IT_ANYWHERE = """
from games.shows.checking import examine
from models.shows.edits import Edit, edited
from models.shows.library import parse
from tests.episodes import Table

text = 'title = "Duels"\\n[tiebreak]\\nkind = "duel"\\nid = "decider"\\ntitle = "Tie"\\nname = "Duel"\\ncalls = 1\\n'
show, problems = examine(parse(edited(text, Edit("add", ("rounds",), "duel"))))
assert problems == [], problems
deals = {name: {"cards": ["7S", "KH"], "up": [1]} for name in ("decider", "decider-2")}
deals["round1"] = {"cards": ["7S", "KH", "2C", "9D", "AS"], "up": [1]}
table = Table(show, rehearsal=True, boards=deals).until("play").move("call", way="lower")
table.until("play", "decider").move("call", way="lower").until("play", "decider-2").move("call", way="higher")
print(table.until("closing").game.winner, table.game.winnings)
"""


def run_with(folder, code, plugin):
    (folder / "duel.py").write_text(plugin, encoding="utf-8")
    (folder / "duel-1.0.dist-info").mkdir()
    (folder / "duel-1.0.dist-info" / "entry_points.txt").write_text("[paycards.rounds]\nduel = duel:Duel\n")
    env = {**os.environ, **with_plugin(folder)}
    return subprocess.run([sys.executable, *code], env=env, capture_output=True, encoding="utf-8", check=False)


def test_a_kind_plays_in_the_match_and_as_a_tie_break_that_pays_nothing_and_repeats_when_level(tmp_path):
    ran = run_with(tmp_path, ["-c", PLAY_IT_ANYWHERE], ANYWHERE)
    assert ran.stdout == "0 (0, 0)\n", ran.stderr


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ('Duel.wording = {"host_title": "Hello"}', "“host_title”, and that name is taken"),
        ("import nothing_of_this_name", "The plug-in duel:Duel cannot be loaded"),
    ],
)
def test_a_faulty_plugin_is_named(tmp_path, more, said):
    ran = run_with(tmp_path, ["-m", "cli", "check", "pay-cards", "--data", str(tmp_path)], ANYWHERE + more)
    assert (ran.returncode, said in ran.stderr) == (1, True), ran.stderr


def test_the_tutorial_shows_these_very_files():
    tutorial = (HERE.parents[1] / "docs" / "new-round.md").read_text(encoding="utf-8")
    sources = "\n".join(file.read_text(encoding="utf-8") for file in PLUGIN.glob("*.py"))
    excerpts = re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)
    assert excerpts
    assert [excerpt for excerpt in excerpts if " ".join(excerpt.split()) not in " ".join(sources.split())] == []
    assert BONUS in tutorial
