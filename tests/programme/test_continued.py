"""One match in two programmes: its numbers, its money, its champion and its secrets."""

import sqlite3
from contextlib import closing

import pytest

from games.refusal import Refusal
from tests.office.desk import Desk, pdf_text


def left_in_round_2(desk):
    desk.play(lambda state: state["stage"] == "play" and state["round"]["id"] == "round2")
    left = desk.move(**desk.state()["legal"][0])
    assert desk.rule("continue")["episode"]["finished"]
    return left


def take_up(desk, episode=1):
    assert desk.post(f"/api/episodes/{episode}/continue")["stage"] == "recap"
    return desk.move("next")


def test_one_match_has_two_numbers_and_air_dates_and_is_paid_once(desk):
    ada, grace, alan = map(desk.add, ("Ada", "Grace", "Alan"))
    first, second, _ = desk.queue(3, air_date="2099-01-05")
    desk.book(first, ada, grace)
    desk.book(second, alan)
    desk.post(f"/api/day/{first}/start")
    left = left_in_round_2(desk)
    assert (desk.export("winnings"), desk.champion()) == ([], None)
    assert "Continues 101 Ada , Grace" in desk.page("/day")
    assert (desk.upcoming()["number"], desk.upcoming()["players"]) == ("102", ["Ada", "Grace"])

    recap = desk.post(f"/api/day/{second}/start")
    assert recap["crew"]["line"].startswith("Welcome to Pay Cards! We ran out of time")
    back = desk.move("next")
    assert all(back[key] == left[key] for key in ("board", "players", "turn", "legal", "round"))
    assert back["desk"]["fingerprint"] == left["desk"]["fingerprint"]
    won = [player["money"] for player in desk.play_won_by(1)["players"]]

    assert [(row["number"], row["air_date"], row["status"], int(row["total"])) for row in desk.export("episodes")] == [
        ("101", "2099-01-05", "continued", 0),
        ("102", "2099-01-06", "finished", sum(won)),
    ]
    assert sorted(int(row["winnings"]) for row in desk.export("winnings")) == sorted(won)
    assert desk.export("winnings", aired_by="2099-01-05") == []
    assert (desk.champion()["name"], desk.champion()["wins"]) == ("Grace", 1)
    statement = pdf_text(desk.download("/api/episodes/2/statements"))
    assert "continued from 101" in statement
    assert "Round 1" in statement
    assert desk.verify() == 2


def test_it_survives_a_restart_and_other_episodes_and_keeps_the_champions_run(desk):
    desk.episode("Ada", "Grace")
    desk.begin("Alan")
    left = left_in_round_2(desk)
    assert desk.refusal("/api/episodes", {"players": [{"name": "Mary"}]}) == (409, "match_waiting")
    assert desk.refusal("/api/contestants/3/erase", {})[1] == "match_waiting"
    desk.episode("Kofi", "Ines", exhibition=True)
    assert [match["players"] for match in desk.get("/api/lineup")["waiting"]] == [["Ada", "Alan"]]
    take_up(desk, 2)
    desk.close()
    with closing(Desk(desk.data)) as again:
        assert again.state()["board"] == left["board"]
        again.play_won_by(0)
        assert again.champion()["wins"] == 2
        assert again.refusal("/api/episodes/2/continue", {}) == (409, "not_waiting")
        assert again.verify() == 4


def test_its_cards_stay_secret_until_the_match_has_ended(desk):
    desk.begin("Ada", "Grace")
    left_in_round_2(desk)
    salt = desk.services.on_air.log.episode.deals[1].salt
    assert desk.refusal("/api/episodes/1/disclose") == (409, "episode_continued")
    assert salt not in pdf_text(desk.download("/api/episodes/1/report")).replace(" ", "")
    take_up(desk)
    desk.rule("abandon")
    desk.begin("Kofi", "Ines", rehearsal=True)
    assert salt not in desk.page("/episodes/1") + desk.page("/episodes/2")
    back = take_up(desk)["desk"]
    assert not back["exposed"]
    assert (back["fingerprint"], None) in [
        (each["fingerprint"], each["line"]) for each in desk.get("/api/judge")["deals"]
    ]
    desk.play()
    assert salt not in desk.page("/episodes/1")
    desk.post("/api/episodes/4/disclose")
    assert salt in desk.page("/episodes/1")


def test_a_match_can_end_only_once(desk):
    def refused(episode, ruling):
        return desk.refusal("/api/rulings", {"ruling": ruling, "episode": episode, "reason": "Why not"})[1]

    desk.begin("Ada", "Grace")
    left_in_round_2(desk)
    take_up(desk)
    desk.play_won_by(0)
    assert refused(1, "void") == "match_went_on"
    desk.rule("void")
    desk.rule("void", episode=1)
    assert (refused(2, "reinstate"), desk.refusal("/api/moves", {"move": "undo"})[1]) == ("not_waiting",) * 2
    desk.rule("reinstate", episode=1)
    desk.episode("Alan", "Mary")  # The show goes on without it.
    assert take_up(desk)["desk"]["exposed"]
    desk.rule("replay", round="round2")
    desk.play_won_by(1)
    assert refused(2, "reinstate") == "not_waiting"
    assert [(row["number"], row["status"]) for row in desk.export("episodes")] == [
        *(("1", "continued"), ("2", "voided"), ("3", "finished"), ("2", "finished"))
    ]
    assert desk.champion()["name"] == "Alan"
    assert desk.verify() == 4


def test_a_match_can_run_to_three_programmes_and_be_rehearsed(desk):
    for options, ids in (({}, (1, 2)), ({"rehearsal": True}, (4, 5))):
        desk.begin("Ada", "Grace", "Alan", show="play-or-pay", deals=1, **options)
        for episode in ids:
            desk.play(lambda state: state["stage"] == "play")
            left = desk.move(**desk.state()["legal"][0])
            desk.rule("continue")
            assert take_up(desk, episode)["players"] == left["players"]
        assert desk.play()["stage"] == "closing"
    assert desk.verify() == 4


def test_verify_finds_a_programme_that_lost_its_link(desk):
    desk.begin("Ada", "Grace")
    left_in_round_2(desk)
    take_up(desk)
    with closing(sqlite3.connect(desk.data / "paycards.db")) as database, database:
        database.execute("UPDATE episodes SET continues = NULL")
    with pytest.raises(Refusal, match="earlier programme"):
        desk.verify()
