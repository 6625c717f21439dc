"""Real servers on loopback. Each test tells a whole story, since each start costs a second."""

import socket
import threading
from zipfile import ZipFile

import pytest

from display.outputs.feed import Feed, Output
from models.backups.kept import kept, kept_file
from scripts.stress.rig import game_of, logged
from tests.links import Relay
from tests.servers import eventually, paycards
from tests.spare.pairs import assert_caught_up, is_in_step, journal, records_in


def spare_check(main):
    return next(check for check in main.get("/api/preshow")["checks"] if check["name"] == "Spare")


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def holders_of(name, data):
    """The files under a folder that hold a name, within backups too."""

    def inside(file):
        if file.suffix != ".paycards":
            return file.read_bytes()
        with ZipFile(file) as backup:
            return backup.read("paycards.db")

    files = [file for file in data.rglob("*") if file.is_file() and file.suffix != ".lock"]
    try:
        return [file.name for file in files if name.encode() in inside(file)]
    except OSError:  # It is at work.
        return ["unknown"]


def test_every_kind_of_write_reaches_the_spare(server, spares, tmp_path):
    assert server.get("/api/spare") == {"spare": None}
    zebedee = server.post("/api/contestants", {"name": "Zebedee Quux"})["id"]
    backup = kept_file(server.data, server.post("/api/backups")["name"])
    put(server.data / "media nobody has thought of" / "bed.ogg", bytes(range(256)) * 9000)
    assert paycards("restore", backup, "--data", tmp_path / "used").returncode == 0
    put(tmp_path / "used" / "shows" / "its-own.toml", b"title = 'Mine'")

    spare = spares(server, data=tmp_path / "used")
    assert_caught_up(server, spare)
    assert "A spare was paired at " + spare.url in journal(server)
    (before,) = kept(spare.data)
    with ZipFile(kept_file(spare.data, before["name"])) as archive:
        assert "shows/its-own.toml" in archive.namelist()
    assert spare.refusal("/api/moves", {"move": "next"}) == (409, "standing_by")
    assert spare.refusal("/api/state", method="GET") == (409, "standing_by")

    # Each move is there by the time that it is answered, through several beginnings of the write-ahead log.
    state = server.begin(*"ABCDEF", show="play-or-pay")
    for step in range(500):
        state = server.move(**state["legal"][0]) if step % 5 < 4 else server.move("undo", cards="same")
        if step % 50 == 0 and is_in_step(server):
            assert logged(spare.data)[-1][0] == state["seq"]
    server.rule("abandon")
    assert_caught_up(server, spare)

    (roster := tmp_path / "roster.csv").write_text("Name\nImported Person\n", encoding="utf-8")
    assert paycards("import", roster, "--data", server.data).returncode == 0
    (server.data / "media nobody has thought of" / "bed.ogg").unlink()
    put(server.data / "themes" / "own" / "theme.toml", b"")
    server.post("/api/keys/revoke", {"key_name": "host"})
    assert_caught_up(server, spare)
    assert spare.key("host") == server.key("host")
    assert "Imported Person" in str(records_in(spare.data))
    assert not (spare.data / "media nobody has thought of").exists()
    assert "standing by" in paycards("import", roster.write_text("Name\nNo\n") and roster, "--data", spare.data).stderr

    server.post(f"/api/backups/{backup.name}/restore")
    assert_caught_up(server, spare)
    assert "Imported Person" not in str(records_in(spare.data))

    assert holders_of("Zebedee", spare.data)
    server.post(f"/api/contestants/{zebedee}/erase")
    assert_caught_up(server, spare)
    eventually(lambda: not holders_of("Zebedee", spare.data))
    assert paycards("verify", "--data", spare.data).returncode == 0


def test_a_quiet_spare_is_waited_for_once_and_catches_up_and_a_takeover_knows_what_it_lacks(server, spares, request):
    server.begin("Ada", "Grace")
    with Relay(server) as relay:
        spare = spares(relay)
        assert_caught_up(server, spare)
        assert spare_check(server)["verdict"] == "ready"
        relay.flowing.clear()
        server.move("next")
        assert not is_in_step(server)
        assert spare_check(server)["verdict"] == "fault"
        relay.flowing.set()
        assert_caught_up(server, spare)
        eventually(lambda: spare.get("/api/standby")["title"] == "In step")

        feed = Feed(lambda: relay.url, lambda: server.key("screen"), Output())
        feed.start()
        request.addfinalizer(feed.stop)
        feed.views.get(timeout=120)

        relay.flowing.clear()
        shared = server.state()
        server.move("next")
        eventually(lambda: "went on alone" in str(spare.get("/api/standby")["warnings"]))
        server.post("/api/contestants", {"name": "Only Here"})
        server.kill()
        spare.kill()
        spare.start()  # It has the copy, with no main server to ask.
        assert "not in step" in spare.post("/api/takeover")["warnings"][0]
        assert game_of(spare.state()) == game_of(shared)
        assert spare.post("/api/takeover") == {"warnings": []}
        view, afresh = feed.views.get(timeout=120)  # The board's link has only stalled, as when the power goes.
        assert (view["seq"], afresh) == (shared["seq"], True)

        server.start()
        assert server.refusal("/api/moves", {"move": "next"}) == (409, "standing_by")
        assert server.refusal("/api/takeover") == (409, "no_copy")
        report = eventually(lambda: [line for line in journal(spare) if line.startswith("The old main server")])
        (backup,) = kept(server.data)
        assert "alone had 1 move and 1 new record in contestants" in report[0]
        assert backup["name"] in report[0]
        moved = server.request("GET", "/signin?key=abc&layout=grid", allow_redirects=False)
        assert moved.headers["Location"] == f"{spare.url}/signin?key=abc&layout=grid"

        server.post("/api/standby", {"address": spare.url})
        assert_caught_up(spare, server)
        assert "Only Here" not in str(records_in(server.data))
        assert holders_of("Only Here", server.data) == [backup["name"]]


def test_a_takeover_in_full_play_loses_no_move_and_fires_no_cue_twice(servers, spares):
    main = servers(key="")
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as desk:
        desk.bind(("127.0.0.1", 0))
        receiver = {"name": "Lights", "host": "127.0.0.1", "port": desk.getsockname()[1]}
        main.post("/api/osc/desks", receiver)
        spare = spares(main, "--code", main.post("/api/spare/code")["code"], key="")
        acknowledged = [main.begin(*"ABCDEFGH", show="play-or-pay")]
        assert_caught_up(main, spare)
        assert main.refusal("/api/takeover") == (409, "not_a_spare")

        def play():
            while (answer := main.request("POST", "/api/moves", acknowledged[-1]["legal"][0])).ok:
                acknowledged.append(answer.json())
            refusals.append(answer.json()["error"]["code"])

        refusals, playing = [], threading.Thread(target=play)
        playing.start()
        eventually(lambda: len(acknowledged) > 20)
        assert spare.post("/api/takeover")["warnings"][0] == "The main server is still answering."
        playing.join()
        assert refusals == ["standing_by"]
        assert game_of(spare.state()) == game_of(acknowledged[-1])

        desk.setblocking(False)
        with pytest.raises(BlockingIOError):
            while desk.recv(999):
                pass
        spare.post("/api/output", {"mode": "hold"})
        desk.settimeout(30)
        assert desk.recv(999).startswith(b"/paycards/hold")

    # The same process becomes the spare, and takes the show back.
    main.post("/api/standby", {"address": spare.url})
    assert_caught_up(spare, main)
    state = spare.move("undo", cards="same")
    main.post("/api/takeover")
    assert game_of(main.state()) == game_of(state)
    assert game_of(main.connect().state()) == game_of(state)
    assert main.move("redo")["players"] == acknowledged[-1]["players"]


def test_a_revoked_spare_gets_nothing_more_and_cannot_stop_the_show(server, spares):
    spare = spares(server)
    assert_caught_up(server, spare)
    server.ask("DELETE", "/api/spare")
    assert server.get("/api/spare") == {"spare": None}
    server.begin("Ada", "Grace")
    eventually(lambda: spare.get("/api/standby")["needs"] == "code")
    assert spare.refusal("/api/standby", {"address": server.url}) == (422, "code_needed")
    assert records_in(spare.data)["episodes"] == []
    assert f"The spare at {spare.url} was revoked" in journal(server)
    spare.ask("DELETE", "/api/standby")
    assert spare.state()["episode"] is None
    assert server.move("next")["seq"] == 2
