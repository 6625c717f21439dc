import io
import re
import tomllib

import pytest
from PIL import Image

from console.editor.form import Form
from games.refusal import BadInput
from games.shows.checking import examine
from games.shows.rulebook import rulebook
from models.shows.edits import Edit, edited
from show_configs import SHIPPED
from tests.episodes import shipped
from tests.servers import eventually


def source(name="pay-cards"):
    return (SHIPPED / f"{name}.toml").read_text(encoding="utf-8")


def after(*edits, text=None):
    text = text or source()
    for edit in edits:
        text = edited(text, Edit(*edit))
    return text


def boxes(nodes):
    for node in nodes:
        yield from boxes(node["nodes"]) if "nodes" in node else [node]


@pytest.mark.parametrize("name", ["pay-cards", "play-or-pay"])
def test_sending_every_box_back_changes_nothing(name):
    tabs = Form(tomllib.loads(source(name)), [], ["modern"]).tabs()
    edits = [
        ("set", box["key"], box["value"]) for tab, nodes in tabs.items() if tab != "Wording" for box in boxes(nodes)
    ]
    assert len(edits) > 10
    assert after(*edits, text=source(name)) == source(name)


def test_an_edit_changes_its_own_line_and_keeps_the_comment():
    text = after(("set", ("rounds", 0, "groups"), "4 4, 4,4"), ("set", ("bonus", "tiers", 1, "pays"), " 14000"))
    assert text == source().replace("[4, 4, 3, 2, 2, 1]", "[4, 4, 4, 4]", 1).replace("15000", "14000")


def test_comments_stay_with_their_sections_as_rounds_move_and_go():
    text = source().replace('[[rounds]]\nid = "round3"', '# The big one.\n[[rounds]]\nid = "round3"')
    text = after(
        ("up", ("rounds", 2)), ("remove", ("rounds", 2)), ("set", ("rounds", 1, "pays", "high_card"), "1"), text=text
    )
    assert [each["id"] for each in tomllib.loads(text)["rounds"]] == ["round1", "round3"]
    assert '# The big one.\n[[rounds]]\nid = "round3"' in text
    assert "high_card = 1\n\n# Played only when the money is equal.\n[tiebreak]" in text


def test_added_parts_are_ready_to_play():
    text = after(
        ("remove", ("rounds", 0)),
        ("add", ("rounds",), "wild"),
        ("remove", ("tiebreak",)),
        ("add", ("chips",)),
        ("add", ("bonus", "tiers")),
        ("set", ("bonus", "tiers", 3, "last_pick"), "13"),
        ("set", ("bonus", "tiers", 4, "first_pick"), "14"),
        ("set", ("wording", "host_title"), 'Voilà "{title}" \\o/'),
    )
    show, problems = examine(tomllib.loads(text))
    assert problems == []
    assert [rules.id for rules in show.rounds] == ["round2", "round3", "round4"]
    assert (show.tiebreak, show.stack, show.wording) == (None, 100, {"host_title": 'Voilà "{title}" \\o/'})
    assert examine(tomllib.loads(after(("add", ("bonus",)), text=source("play-or-pay"))))[1] == []


@pytest.mark.parametrize("typed", ["1.500", "1,500", "$15", "1e3"])
def test_an_amount_that_could_be_misread_is_not_guessed_at(typed):
    [problem] = examine(tomllib.loads(after(("set", ("rounds", 0, "high_hand"), typed))))[1]
    assert typed in problem.fault


@pytest.mark.parametrize(
    "edit",
    [
        ("set", ("nonsense",), "1"),
        ("set", ("rounds", 7, "title"), "x"),
        ("up", ("rounds", 0)),
        ("down", ("rounds", 2)),
        ("add", ("rounds",), "snap"),
        ("set", ("money",), "x"),
        ("set", (3,), "x"),
    ],
)
def test_an_edit_that_fits_nothing_is_refused(edit):
    with pytest.raises(BadInput):
        after(edit)


@pytest.mark.parametrize(
    ("name", "key", "value", "said"),
    [
        ("pay-cards", ("rounds", 0, "equal_hands"), "neither", "neither gets the bonus"),
        ("pay-cards", ("rounds", 2, "given_card"), "face_down", "goes back face down"),
        ("pay-cards", ("win_limit",), "5", "retires undefeated after 5 wins"),
        ("pay-cards", ("bonus", "trump_multiplier"), "3", "multiplies a royal flush by 3"),
        ("play-or-pay", ("rounds", 0, "play_on"), True, "as long as they hold the next card"),
        ("play-or-pay", ("rounds", 0, "ante"), "2", "puts 2 chips in the pot"),
        ("play-or-pay", ("rounds", 0, "card_left"), "1", "pay 1 chip into the pot for each card"),
        ("play-or-pay", ("rounds", 0, "deals"), "2", "play 2 deals"),
        ("play-or-pay", ("chips", "value"), "5", "wins $5 for each chip"),
    ],
)
def test_the_rulebook_follows_each_house_rule(name, key, value, said):
    def house_rules(show):
        return " ".join(rule for chapter in rulebook(show) for rule in chapter.passage.house_rules)

    assert said not in house_rules(shipped(name))
    assert said in house_rules(examine(tomllib.loads(after(("set", key, value), text=source(name))))[0])


def test_saving_keeps_the_champion_and_leaves_a_started_episode_alone(server):
    server.begin("Ada", "Grace")
    server.play()
    champion = server.get("/api/champion?show=pay-cards")
    server.begin("Alan")
    opened = server.get("/api/shows/pay-cards")
    changed = opened | {"text": opened["text"].replace("high_hand = 100", "high_hand = 7")}
    broken = opened | {"text": opened["text"].replace("picks = 14", "picks = 15")}
    assert server.refusal("/api/shows/pay-cards", broken, "PUT") == (422, "bad_show")
    assert server.refusal("/api/shows/pay-cards", changed, "PUT", key=server.key("host")) == (403, "forbidden")
    assert not (server.data / "shows").exists()
    server.ask("PUT", "/api/shows/pay-cards", changed)
    assert server.refusal("/api/shows/pay-cards", opened, "PUT") == (409, "show_changed")
    assert server.get("/api/champion?show=pay-cards") == champion

    def high_hand():
        return server.play(lambda state: state["round"])["round"]["pays"][-1]["text"]

    assert high_hand() == "$100"
    server.rule("abandon")
    server.begin("Mary")
    assert high_hand() == "$7"
    server.ask("DELETE", "/api/shows/pay-cards")
    assert server.get("/api/shows/pay-cards") == opened
    assert server.refusal("/api/shows/pay-cards", method="DELETE") == (409, "shipped_show")


def test_broken_files_logos_and_previews(servers, tmp_path):
    (tmp_path / "shows" / "folder.toml").mkdir(parents=True)
    (tmp_path / "shows" / "pay-cards.toml").write_bytes(b"\xff\x00")
    server = servers(data=tmp_path)
    assert [show["name"] for show in server.get("/api/shows") if show["problems"]] == ["pay-cards", "folder"]
    assert "not UTF-8" in server.request("GET", "/shows/pay-cards").text
    assert server.begin("Ada", "Grace", show="party")["show"]["title"] == "Pay Cards Party"
    for odd in ("rounds = 3\nmoney = 1\nbonus = []", "rounds = [1, {kind = []}]\n[bonus]\ntiers = [[]]", "= ="):
        assert server.post("/api/drafts", {"text": odd})["problems"]
    assert [server.post("/api/shows", {"copy_of": "party", "title": t})["name"] for t in ("Fête!", "fete", "夜")] == [
        "fete",
        "fete-2",
        "show",
    ]

    picture = io.BytesIO()
    Image.new("RGB", (40, 20), "red").save(picture, "JPEG")
    assert server.refusal("/api/logos", data=picture.getvalue()[:-30]) == (422, "bad_logo")
    logo = server.post("/api/logos", data=picture.getvalue())["logo"]
    assert re.fullmatch(r"[0-9a-f]{20}\.png", logo)
    text = after(("set", ("logo",), logo), text=source("play-or-pay"))
    job = server.post("/api/drafts/preview", {"text": text, "scene": "rounds-0/play", "players": 12})
    done = eventually(lambda: (status := server.get(f"/api/jobs/{job['id']}"))["state"] != "running" and status)
    assert done["result"]["picture"].startswith("data:image/jpeg")
