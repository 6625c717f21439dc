import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.episodes import bonus_board


def champion(server):
    found = server.get("/api/champion?show=pay-cards")["champion"]
    return found and (found["name"], found["wins"], found["total"])


def money(state):
    return [player["money"] for player in state["players"]]


def test_a_kill_in_the_fourth_episode_loses_nothing(server):
    totals = []
    for challengers in (["Ada", "Grace"], ["Kofi"], ["Inés"]):
        server.begin(*challengers)
        totals.append(money(server.play_won_by(0))[0])
    server.begin("Ravi")
    before = server.play(lambda state: state["legal"][0]["move"] == "keep")
    assert before["players"][0]["run"]["total"] == sum(totals)
    server.kill()
    assert server.start().state() == before, "the fingerprint too, so the hidden cards are the same"
    assert champion(server) == ("Ada", 3, sum(totals))
    assert server.connect().state() == before
    assert server.move("keep")["seq"] == before["seq"] + 1


def test_a_rehearsal_resumes_too_and_touches_no_record(server):
    def records():
        with closing(sqlite3.connect(server.data / "paycards.db")) as database:
            return database.execute("SELECT * FROM contestants").fetchall(), champion(server)

    server.begin("Ada", "Grace")
    ada = server.play_won_by(0)["players"][0]["id"]
    before, board = records(), bonus_board(["AH", "KH", "STOP"])
    assert [p["name"] for p in server.begin("Stand-in", ada, rehearsal=True, boards={"bonus": board})["players"]] == [
        "Stand-in",
        "Ada",
    ]
    server.post("/api/names", {"seat": 1, "name": "Somebody else"})
    server.play(lambda state: state["legal"][0]["move"] == "trump")
    server.kill()
    server.start().move("trump", suit="S")
    assert server.move("turn", slot=2)["board"][1]["card"] == "KH"
    seq = server.play()["seq"]
    assert records() == before
    assert server.begin("Kofi")["seq"] == seq + 1


def test_the_title_changes_hands_and_follows_undo_and_voiding(server):
    server.begin("Ada", "Grace")
    first = money(server.play_won_by(0))[0]
    server.begin("Kofi")
    second = money(server.play_won_by(0))[0]
    server.begin("Inés")
    third = money(server.play_won_by(1))[1]
    assert champion(server) == ("Inés", 1, third)
    server.move("undo")
    assert champion(server) == ("Ada", 2, first + second)
    assert server.refusal("/api/episodes", {"players": [{"name": "Ravi"}]}) == (409, "episode_on_air")
    assert server.rule("void", episode=1)["players"][0]["run"]["total"] == second
    seq = server.move("redo")["seq"]
    assert champion(server) == ("Inés", 1, third)
    ruling = {"ruling": "adjust", "episode": 2, "round": "round1", "seat": 1, "amount": 90_000, "reason": "Late"}
    assert server.refusal("/api/rulings", ruling) == (409, "episode_off_air")
    assert server.rule("reinstate", episode=1)["seq"] == seq + 1
    server.kill()
    assert server.start().state()["seq"] == seq + 1
    server.rule("void")
    assert champion(server) == ("Ada", 2, first + second)


def test_an_episode_started_by_accident_leaves_the_champion_alone(server):
    server.begin("Ada", "Grace")
    server.play_won_by(1)
    before = champion(server)
    server.begin("Kofi")
    assert server.rule("abandon")["episode"]["struck"] == "abandoned"
    assert champion(server) == before
    assert server.begin("Kofi")["players"][0]["run"]["wins"] == 1


def test_of_two_presses_on_one_state_exactly_one_applies(server):
    server.begin("Ada", "Grace")
    seq = server.play(lambda state: state["legal"][0]["move"] == "keep")["seq"]
    consoles = [server.connect(), server.connect()]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda at, move: at.move({"move": move, "at": seq}), consoles, ["keep", "give"]))
    assert sorted(answer.get("error", {}).get("code", "") for answer in answers) == ["", "stale"]
    assert server.state()["seq"] == seq + 1


def test_refusals_are_named_and_change_nothing(server):
    assert server.refusal("/api/moves", {"move": "next"}) == (409, "no_episode")
    two = [{"name": "Ada"}, {"name": "Grace"}]
    for body, code in [
        ({"players": two[:1]}, "too_few_players"),
        ({"players": two * 2}, "too_many_players"),
        ({"players": two, "boards": {}}, "boards_in_real_episode"),
        ({"players": two, "show": "nothing"}, "no_such_show"),
        ({"players": [two[0], {"id": 99}]}, "no_such_contestant"),
        *(
            ({"players": [two[0], {"name": name}]}, "malformed")
            for name in ("", " ", "x" * 81, "a\nb", "\u200b", "\u3164", 7)
        ),
    ]:
        assert server.refusal("/api/episodes", body) == (422, code)
    assert server.state()["episode"] is None
    state = server.begin("李" * 80, "Zoë O'Neil")
    assert [player["id"] for player in state["players"]] == [1, 2], "the refused starts added nobody"
    for body, refusal in [
        ({"move": "next", "at": 0}, (409, "stale")),
        ({"move": "turn", "slot": 1}, (409, "not_now")),
        ({"move": "undo"}, (409, "nothing_to_undo")),
        ({"move": "turn", "slot": "1"}, (422, "malformed")),
        ({"move": "turn", "slot": True}, (422, "malformed")),
        ({"move": "next", "deal": {"cards": []}}, (422, "malformed")),
        ([], (422, "malformed")),
    ]:
        assert server.refusal("/api/moves", body) == refusal
        assert server.connect().move(body)["error"]["code"] == refusal[1]
    assert server.state() == state


@pytest.mark.parametrize("role", ["screen", "host"])
def test_each_connection_gets_its_own_view_after_every_change(server, role):
    own, lowered = server.connect(server.key(role)), server.connect(role=role)
    server.begin("Ada", "Grace")
    seq = server.play(lambda state: state["stage"] == "play")["seq"]
    for client in (own, lowered):
        states = [client.state() for _ in range(seq + 1)]
        assert [state["seq"] for state in states] == list(range(seq + 1))
        assert states[-1] == server.state(role)
        assert (states[-1]["legal"], "desk" in states[-1], "crew" in states[-1]) == ([], False, role == "host")
        assert client.move({"move": "undo"})["error"]["code"] == "forbidden"


def test_a_move_never_waits_for_the_records_file_to_grow(server):
    files = [server.data / name for name in ("paycards.db", "paycards.db-wal")]
    before = [file.stat().st_size for file in files]
    server.begin("Ada", "Grace")
    state = server.play(lambda state: state["stage"] == "result")
    assert [file.stat().st_size for file in files] == before
    server.kill()
    assert server.start().state()["players"] == state["players"]
