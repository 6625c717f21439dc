"""Tournaments through the API: the bracket follows the logs, and the prizes follow the bracket."""

import re
from contextlib import closing
from random import Random

import pytest

from exports.pdf.bracket import bracket_paper
from exports.pdf.statements import statements_of
from games.refusal import Refusal
from models.database.tables import seats
from models.office.account import account_of
from models.tournaments.stored import coverage_of, load_tournament
from tests.episodes import NAMES
from tests.office.desk import Desk, pdf_text


class Cup:
    def __init__(self, desk, size=5, show="heat", **fields):
        players = [{"name": NAMES[at] if size <= len(NAMES) else f"Player {at + 1}"} for at in range(size)]
        self.desk = desk
        self.id = desk.post("/api/tournaments", {"show": show, "name": "Spring Cup", "players": players, **fields})[
            "id"
        ]
        self.path = f"/api/tournaments/{self.id}"

    def get(self):
        return self.desk.get(self.path)

    def start(self):
        return self.desk.post(f"{self.path}/next")

    def play(self, won_by=0):
        """Rulings end it at once, with that seat $100 ahead."""
        opened = self.start()["desk"]["unopened"][0]["id"]
        self.desk.rule("skip", round=opened)
        self.desk.rule("adjust", round=opened, seat=won_by, amount=100)
        return self.desk.play()

    def pairs(self):
        return [[player["name"] for player in match["players"]] for match in self.get()["matches"]]

    def prizes(self):
        return {
            line["name"]: int(line["place_prize"]) for line in self.desk.export("winnings") if int(line["place_prize"])
        }

    def poster(self, poster, **fields):
        return self.desk.post(f"{self.path}/board", {"poster": poster, **fields})["poster"]


A, B, C, D, E = NAMES[:5]
PRIZES = {"1": 1000, "2": 400, "3": 50}


def test_a_tournament_from_its_first_match_to_the_ledger_and_the_hall_of_fame(desk):
    desk.episode("Champ", "Other")
    cup = Cup(desk, show="pay-cards", stages={"1": "heat", "2": "heat"}, prizes=PRIZES)
    assert (cup.pairs(), cup.get()["winner"]) == ([[D, E], [A], [B, C], []], None)
    closed = cup.play(won_by=1)
    assert closed["episode"]["tournament"] | {"id": 0} == {
        "id": 0,
        "name": "Spring Cup",
        "match": "Quarter-final 1",
        "outcome": "Through to the Semi-finals",
        "onward": "Semi-finals",
        "up_next": f"Up next: {A} v {E}",
    }
    assert "Thanks" not in closed["crew"]["line"]
    cup.play(won_by=1)
    cup.play()
    assert cup.prizes() == {A: 50, C: 50}
    assert [player["name"] for player in cup.start()["players"]] == [E, B]
    assert desk.refusal(f"{cup.path}/next") == (409, "episode_on_air")
    assert desk.refusal("/api/rulings", {"ruling": "continue", "reason": "Late"})[0] in (409, 422)
    final = desk.play_won_by(0)
    assert final["round"]["part"] == "bonus"
    assert f"{E} is the winner of Spring Cup" in final["crew"]["line"]
    assert cup.get()["winner"] == {"id": final["players"][0]["id"], "name": E}
    assert desk.refusal(f"{cup.path}/next") == (409, "tournament_over")
    assert cup.prizes() == {A: 50, C: 50, E: 1000, B: 400}
    assert desk.champion()["name"] == "Champ"
    assert desk.champion("heat") is None

    owed = final["players"][0]["money"] + 1000
    assert f"Includes $1,000 for place 1 ${owed:,}" in desk.page("/ledger")
    with desk.database.read() as connection:
        account = account_of(connection, final["episode"]["id"])
    signed = pdf_text(bytes(statements_of(account, account.players[:1]).output()))
    assert "Place 1 in Spring Cup $1,000" in signed
    assert f"agree that ${owed:,} is" in signed
    assert f"Tournament winners {E} Spring Cup" in desk.page("/champions")
    assert "Spring Cup Won" in desk.page(f"/contestants/{cup.get()['winner']['id']}")
    assert desk.verify() == 5

    assert cup.poster("trophy")["rows"][0]["name"] == E
    assert desk.move("undo")["output"]["mode"] == "trophy"
    assert desk.state()["output"]["mode"] == "standby"
    assert (cup.get()["winner"], cup.prizes()) == (None, {A: 50, C: 50})
    assert "Tournament winners" not in desk.page("/champions")
    desk.move("redo")
    desk.ask("PUT", cup.path, {"name": "Spring Cup", "prizes": {"1": 7}})
    assert cup.prizes() == {E: 7}
    assert desk.verify() == 5
    with desk.database.write() as connection:
        connection.execute(seats.update().where(seats.c.prize == 7).values(prize=8, winnings=seats.c.winnings + 1))
    with pytest.raises(Refusal, match="is off"):
        desk.verify()


def test_a_ruling_corrects_the_bracket_unless_somebody_has_played_on_it(desk):
    cup = Cup(desk, 4, prizes=PRIZES)
    first = cup.play()["episode"]["id"]
    desk.rule("adjust", round="round1", seat=1, amount=150)
    assert (cup.get()["matches"][0]["state"], cup.prizes()) == ("on_air", {})
    desk.play()
    cup.play()
    assert (cup.pairs()[2], cup.prizes()) == ([D, B], {A: 50, C: 50})
    final = cup.play()["episode"]["id"]
    refused = desk.request("POST", "/api/rulings", {"ruling": "void", "reason": "Review", "episode": first}).json()[
        "error"
    ]
    assert refused["code"] == "would_unseat"
    assert refused["message"].endswith("have played in it since. Nothing was changed. First void Pay Cards Heat 3.")
    desk.rule("adjust", episode=first, round="round1", seat=1, amount=5)
    desk.rule("void")
    desk.rule("void", episode=first)
    assert (cup.pairs(), cup.prizes()) == ([[A, D], [B, C], [B]], {C: 50})
    cup.play()
    assert desk.refusal("/api/rulings", {"ruling": "reinstate", "reason": "No", "episode": final}) == (
        409,
        "would_unseat",
    )
    assert desk.verify() == 4


def test_no_shows_and_substitutes(desk):
    cup, stand_in = Cup(desk, 4, prizes=PRIZES), desk.add("Stand In")
    desk.post(f"{cup.path}/no-show", {"entrant": 1})
    assert (cup.get()["matches"][0]["state"], cup.get()["next"]["number"]) == ("walkover", 2)
    desk.post(f"{cup.path}/bring-back", {"entrant": 1})
    assert desk.refusal(f"{cup.path}/no-show", {"entrant": 1, "substitute": 2}) == (409, "entered_twice")
    desk.post(f"{cup.path}/no-show", {"entrant": 1})
    desk.post(f"{cup.path}/no-show", {"entrant": 1, "substitute": stand_in})
    assert [player["name"] for player in cup.play()["players"]] == ["Stand In", D]
    assert desk.refusal(f"{cup.path}/bring-back", {"entrant": 1}) == (409, "would_unseat")
    assert desk.refusal(f"{cup.path}/no-show", {"entrant": 4}) == (409, "not_due")
    cup.play()
    desk.post(f"{cup.path}/no-show", {"entrant": 2})
    assert cup.get()["winner"]["name"] == "Stand In"
    assert cup.prizes() == {"Stand In": 1000, B: 400, C: 50, D: 50}
    assert desk.verify() == 2


def test_bad_terms_are_refused_and_add_nobody(desk):
    players = [{"name": name} for name in NAMES[:4]]
    known = {"id": desk.add("Known")}
    for fields, code in [
        ({"players": players[:2]}, "malformed"),
        ({"players": [*players, known, known]}, "entered_twice"),
        ({"players": [*players, {"computer": True}]}, "computer_entered"),
        ({"players": [*players, {"id": 99}]}, "no_such_contestant"),
        ({"prizes": {"4": 10}}, "no_such_place"),
        ({"stages": {"3": "heat"}}, "no_such_stage"),
        ({"stages": {"1": "play-or-pay"}}, "wrong_seats"),
        ({"stages": {"1": "party"}, "prizes": {"1": 5}}, "wrong_currency"),
    ]:
        assert desk.refusal("/api/tournaments", {"name": "Cup", "players": players, **fields}) == (422, code)
    assert len(desk.get("/api/contestants")["contestants"]) == 1


def test_an_old_tab_cannot_start_a_match_that_it_did_not_show(desk):
    cup = Cup(desk, 4)
    seen = {"headers": {"X-Revision": cup.get()["revision"]}}
    desk.post(f"{cup.path}/no-show", {"entrant": 1})
    assert desk.refusal(f"{cup.path}/next", **seen)[0] == 409
    assert desk.state()["episode"] is None


def test_seeding_and_qualifying(desk):
    desk.episode("Ada", "Ben", show="heat")
    desk.episode("Cy", won_by=1, show="heat")
    desk.episode("Di", show="heat")
    listed = desk.get("/api/tournaments/candidates?by=runs&show=heat")["contestants"]
    assert [each["name"] for each in listed] == ["Cy", "Ada"]
    body = {"name": "Cup", "players": [{"id": person} for person in (4, 1, 3)]}

    def seeds(seeding):
        made = desk.post("/api/tournaments", body | {"seeding": seeding})
        return [each["name"] for each in sorted(made["entrants"], key=lambda each: each["seed"])]

    assert (seeds("listed"), seeds("record")) == (["Di", "Ada", "Cy"], ["Cy", "Ada", "Di"])
    drawn = [seeds("draw") for _ in range(6)]
    assert len(set(map(tuple, drawn))) > 1
    assert re.search(r"Drew its seeds: 1 {} .*?; 2 {} .*?; 3 {} ".format(*drawn[-1]), desk.page("/studio"))


def test_the_plan_says_how_long_it_takes_and_the_most_that_it_costs(desk):
    plan = desk.post("/api/tournaments/plan", {"players": 13, "short_heats": True, "prizes": {"1": 500, "5": 10}})
    assert [(stage["show"], stage["matches"]) for stage in plan["stages"]] == [
        *(("heat", n) for n in (5, 4, 2)),
        ("pay-cards", 1),
    ]
    shows = desk.services.shows
    most = 11 * shows.load("heat").upper_bound(2) + shows.load("pay-cards").upper_bound(2) + 540
    assert (plan["byes"], plan["most_in_prizes"], plan["most"]) == (3, "$540", f"${most:,}")
    assert 30 < plan["minutes"] < desk.post("/api/tournaments/plan", {"players": 13})["minutes"]


def test_play_or_pay_has_tables_whose_winners_advance(desk):
    desk.own_show("short", "^deals = 0", "deals = 1", like="play-or-pay")
    cup = Cup(desk, 10, show="short", table_size=4, prizes={"1": 9, "4": 1})
    assert list(map(len, cup.pairs())) == [3, 3, 4, 0]
    desk.post(f"{cup.path}/no-show", {"entrant": 6})
    assert desk.refusal(f"{cup.path}/next") == (409, "wrong_seats")
    desk.post(f"{cup.path}/no-show", {"entrant": 6, "substitute": desk.add("Stand In")})
    winners = [cup.play(won_by=1)["players"][1]["name"] for _ in range(3)]
    assert cup.pairs()[3] == winners
    cup.play(won_by=2)
    assert {each["name"]: each["place"] for each in cup.get()["entrants"][:3]} == dict(
        zip(winners, (2, 2, 1), strict=True)
    )
    assert sum(cup.prizes().values()) == 9 + 7
    assert desk.verify() == 4


def test_what_has_not_aired_stays_off_the_paper_the_page_and_the_board(desk):
    cup = Cup(desk, 4, air_date="2099-01-01")
    cup.play(won_by=1)
    desk.ask("PUT", cup.path, {"name": "Spring Cup", "air_date": "2099-02-01"})
    cup.play()
    cup.play()
    assert pdf_text(desk.download(f"{cup.path}/bracket", {"aired_by": "2099-01-15"})).count(D) == 2
    page = desk.page(f"/tournaments/{cup.id}?aired_by=2099-01-15")
    assert (page.count("Won"), "Winner" in page) == (1, False)
    assert "Tournament winners" not in desk.page("/champions?show=heat&aired_by=2099-01-15")
    assert cup.poster("bracket")["latest"] == 3
    desk.begin("Early", "Bird")
    assert cup.poster("bracket")["latest"] == 0
    assert desk.refusal(f"{cup.path}/board", {"poster": "trophy"}) == (409, "no_winner")


@pytest.mark.parametrize(("size", "show"), [(128, "heat"), (33, "heat"), (100, "play-or-pay")])
def test_a_large_bracket_prints_everyone(desk, size, show):
    cup = Cup(desk, size, show)
    with desk.database.read() as connection:
        paper = bracket_paper(coverage_of(connection, desk.services.shows, load_tournament(connection, cup.id)), None)
    assert set(map(int, re.findall(r"Player (\d+)", pdf_text(bytes(paper.output()))))) == set(range(1, size + 1))
    assert [len(cup.poster("leaderboard", page=page)["rows"]) for page in (1, 99)] == [24, size % 24]


@pytest.mark.parametrize("seed", range(3))
def test_the_bracket_survives_restart_undo_merge_and_erasure(tmp_path, seed):
    rng, desk = Random(seed), Desk(tmp_path)
    cup, erased = Cup(desk, rng.randint(6, 11), prizes=PRIZES), []

    def bracket():
        return [(match["state"], len(match["players"]), match["episode"]) for match in cup.get()["matches"]]

    while cup.get()["next"]:
        cup.play(rng.randrange(2))
        before, someone = bracket(), rng.choice(cup.get()["entrants"])
        cup.poster("bracket")
        match rng.choice(["restart", "undo", "merge", "erase"]):
            case "restart":
                desk.close()
                desk = cup.desk = Desk(tmp_path)
            case "undo":
                desk.move("undo")
                assert bracket() != before
                desk.move("redo")
            case "merge" if "Erased" not in someone["name"]:
                desk.post(f"/api/contestants/{desk.add(someone['name'])}/merge", {"duplicate": someone["id"]})
            case "erase" if "Erased" not in someone["name"]:
                desk.post(f"/api/contestants/{someone['id']}/erase")
                erased.append(someone["name"])
                assert {each for each in before if each[2]} == {each for each in bracket() if each[2]}
                before = bracket()
        assert bracket() == before
    with closing(desk):
        assert [each["place"] for each in cup.get()["entrants"]].count(1) == 1
        assert desk.verify() == sum(state == "played" for state, _, _ in bracket())
        with desk.database.read() as connection:
            everything = "\n".join(connection.connection.driver_connection.iterdump())
        assert not [name for name in erased if re.search(rf"\b{name}\b", everything)]


def test_two_entrants_who_are_both_still_in_cannot_be_merged(desk):
    cup = Cup(desk, 4)
    assert desk.refusal("/api/contestants/1/merge", {"duplicate": 2}) == (409, "entered_twice")
    desk.post(f"{cup.path}/no-show", {"entrant": 2})
    desk.post("/api/contestants/1/merge", {"duplicate": 2})
    assert desk.refusal(f"{cup.path}/bring-back", {"entrant": 2}) == (409, "entered_twice")
