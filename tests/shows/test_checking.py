import re

import pytest

from games.refusal import BadInput, NotFound
from games.shows.checking import examine
from models.shows.library import Shows
from show_configs import SHIPPED
from tests.episodes import show_data
from tests.servers import paycards

STANDARD = (SHIPPED / "pay-cards.toml").read_text(encoding="utf-8")


def written(data, content, name="mine"):
    (data / "shows").mkdir(exist_ok=True)
    (data / "shows" / f"{name}.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return Shows(data)


def problems(data, content):
    return [str(problem) for problem in written(data, content).report("mine").problems]


@pytest.mark.parametrize("name", ["pay-cards", "party", "play-or-pay"])
def test_shipped_shows_pass(tmp_path, name):
    assert Shows(tmp_path).report(name).problems == []


@pytest.mark.parametrize(
    ("old", "new", "key", "fix"),
    [
        ("face_up", "faceup", "rounds[1].faceup", "Did you mean “face_up”?"),
        ("high_hand = 200", "hihg_hand = 200", "rounds[3].hihg_hand", "Did you mean “high_hand”?"),
        ("two_pair", "two_pairs", "rounds[1].pays.two_pairs", "Did you mean “two_pair”?"),
        ("[bonus.consolation]", "[bonus.consolations]", "bonus.consolations", "Did you mean “consolation”?"),
        ("last_pick = 10", "lastpick = 10", "bonus.tiers[2].lastpick", "Did you mean “last_pick”?"),
        ('kind = "wild"', 'knd = "wild"', "rounds[3].knd", "Did you mean “kind”?"),
        ('kind = "wild"', 'kind = "wilde"', "rounds[3].kind", "Did you mean “wild”?"),
        ('starts = "champion"', 'starts = "x"', "rounds[1].starts", '"leader" or "trailer"'),
        ("pair = 50", 'pair = "$50"', "rounds[1].pays.pair", "in digits alone"),
        ("pair = 50", "pair = 50.5", "rounds[1].pays.pair", "a whole number"),
        ("[4, 4, 3, 2, 2, 1]", "[5, 4, 3, 2, 2]", "rounds[1].groups[1]", "from 1 to 4"),
        ("[4, 4, 3, 2, 2, 1]", "[4, 4, 3]", "rounds[1].groups", "Add 2 cards"),
        ("turns = [2, 2, 1]", "turns = [2, 2]", "rounds[1].turns", "add up to 5"),
        ("five_of_a_kind = 1500", "", "rounds[3].pays.five_of_a_kind", "Give it an amount"),
        ("full_house = 250", "full_house = 120", "rounds[1].pays.full_house", "Raise it to 125"),
        ("full_house = 1500", "", "bonus.consolation.full_house", "Give it an amount"),
        ("first_pick = 8", "first_pick = 9", "bonus.tiers", "royal flush on pick 8"),
        ("first_pick = 8", "first_pick = 7", "bonus.tiers[2].first_pick", "Pick 7 is in two tiers"),
        ("pays = 12500", "pays = 20000", "bonus.tiers[3].pays", "Lower it to 15000"),
        ("pays = 10000", "pays = 1000", "bonus.tiers[4].pays", "Raise it to 2500"),
        ("picks = 14", "picks = 13", "bonus.tiers[4].last_pick", "raise the limit"),
        ('id = "round2"', 'id = "round1"', "rounds[2].id", "an id of its own"),
        ('currency = "USD"', 'currency = "UDS"', "money.currency", "such as USD"),
        ('currency = "USD"', 'currency = "$"', "money.currency", "a code in capitals"),
        ('locale = "en_US"', 'locale = "en-GB"', "money.locale", "underscore"),
        ('template = ""', 'template = "beans"', "money.template", "Put {amount}"),
        ("[wording]", '[wording]\nhost_trumps = "Hi"', "wording.host_trumps", "Did you mean “host_trump”?"),
        ("[wording]", '[wording]\nhost_trump = "{nom}"', "wording.host_trump", "can use {name}"),
        ("[wording]", '[wording]\nhost_trump = "{name"', "wording.host_trump", "curly bracket"),
        ('theme = "modern"', 'theme = "disco"', "theme", "Use marquee or modern"),
        ('theme = "modern"', 'logo = "ours.png"', "logo", "Upload it"),
    ],
)
def test_a_mistake_is_named_once_with_its_key_and_fix(tmp_path, old, new, key, fix):
    [problem] = problems(tmp_path, STANDARD.replace(old, new, 1))
    assert problem.startswith(f"{key}: ")
    assert fix in problem


def test_shows_that_could_not_end_are_refused():
    def keys(settings):
        return [problem.key for problem in examine(settings)[1]]

    deadlocked = show_data()
    del deadlocked["tiebreak"]
    deadlocked["rounds"][-1] |= {"high_hand": 0, "pays": dict.fromkeys(deadlocked["rounds"][-1]["pays"], 5)}
    assert keys(deadlocked) == [("rounds", 2, "high_hand")]
    deals = show_data("play-or-pay")
    assert keys({**deals, "chips": None}) == [("chips",)]
    assert keys({**deals, "tiebreak": show_data()["tiebreak"]}) == [("tiebreak",)]
    assert keys({**deals, "bonus": {**show_data()["bonus"], "id": "deal14"}}) == [("bonus", "id")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (STANDARD.replace('"Pay Cards"', "“Pay Cards”"), "line 2"),
        (STANDARD.encode("utf-16"), "UTF-8"),
        ("#" * 100 + "\n" * 100_000, "over 100 kB"),
        ("a" + ".a" * 2000 + " = 1", "over 2,000 characters"),
        ("a = " + "[\n" * 5000 + "]\n" * 5000, "nested more than 8"),
        ("a" + ".a" * 20 + " = 1", "nested more than 8"),
    ],
    ids=["curly quotes", "utf-16", "large", "long line", "deep list", "deep table"],
)
def test_an_unreadable_file_names_its_cause(tmp_path, content, cause):
    [problem] = problems(tmp_path, content)
    assert cause in problem


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_saved_by_another_editor_is_the_same_show(tmp_path, line_end):
    shows = written(tmp_path, STANDARD.replace("\n", line_end).encode("utf-8-sig"))
    assert shows.load("mine") == shows.load("pay-cards")


def test_a_theme_is_checked_for_its_assets_and_keys(tmp_path):
    folder = tmp_path / "themes" / "modern"
    folder.mkdir(parents=True)
    (folder / "theme.toml").write_text('[sounds]\nflip = "flip.wav"')
    assert "flip.wav is missing" in problems(tmp_path, STANDARD)[0]
    (folder / "flip.wav").touch()
    assert problems(tmp_path, STANDARD) == []
    (folder / "theme.toml").write_text('[colors]\ngold = "#ffffff"')
    assert "Did you mean “colours”?" in problems(tmp_path, STANDARD)[0]


def test_a_users_file_stands_in_for_the_shipped_one_and_is_read_again_when_it_changes(tmp_path):
    for title in ("Ours", "Ours again"):
        shows = written(tmp_path, STANDARD.replace('"Pay Cards"', f'"{title}"'), "pay-cards")
        assert shows.load("pay-cards").title == title
    assert shows.names().count("pay-cards") == 1
    with pytest.raises(BadInput, match="Rename it"):
        written(tmp_path, STANDARD, "My Show").load("My Show")


def test_a_name_is_never_a_path(tmp_path):
    shows = written(tmp_path, STANDARD)
    (tmp_path / "logos").mkdir()
    for ask in (
        lambda: shows.load("../shows/mine"),
        lambda: shows.theme_file("modern", "../../pay-cards.toml"),
        lambda: shows.theme_file("..", "pay-cards.toml"),
        lambda: shows.logo_file("../shows/mine.toml"),
    ):
        with pytest.raises(NotFound):
            ask()


def test_the_command_takes_a_name_or_a_path(tmp_path):
    assert "ready to play" in paycards("check", "party", "--data", tmp_path).stdout
    file = written(tmp_path, STANDARD.replace("picks", "pikcs", 1)).file("mine")
    done = paycards("check", file, "--data", tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(rf"Error: {re.escape(str(file))}: bonus.pikcs: .*“picks”\?\n", done.stderr)


@pytest.mark.parametrize(
    ("money", "asked"),
    [
        ({"template": "{amount} house points"}, True),
        ({"template": "{amount}"}, True),
        ({"template": "${amount} in play money"}, True),
        ({"template": "{amount} €"}, True),
        ({"template": "{amount} house points", "currency": "points"}, False),
        ({"template": "{amount} bucks", "real_money": True}, False),
        ({"template": "{amount} Dollars"}, False),
        ({"template": "US${amount}"}, False),
        ({"template": "{amount},- Euro", "currency": "EUR", "locale": "de_DE"}, False),
        ({"template": "{amount} kr.", "currency": "DKK", "locale": "da_DK"}, False),
    ],
)
def test_a_show_that_may_not_be_played_for_its_currency_is_asked_what_the_unit_is(money, asked):
    show, problems = examine(show_data() | {"money": money})
    assert show is not None
    assert [(problem.key, "real money?" in problem.fault) for problem in problems] == (
        [(("money", "template"), True)] if asked else []
    )
    assert examine(show_data("play-or-pay") | {"money": money})[1] == [], "chips with no value book nothing"
