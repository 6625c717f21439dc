"""Damage is noticed, and the operator keeps control."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from games.refusal import BadInput
from models.keys import Keys
from scripts.stress.rig import game_of
from tests.servers import Server, eventually, paycards

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit, and will not move an open file")


def warnings_of(server):
    """The console's warnings, as of the next beat."""
    beats = []
    client = server.connect(beats=True)
    client.socket.on("beat", beats.append)
    eventually(lambda: len(beats) > 1)
    client.close()
    return " ".join(beats[-1]["warnings"])


def some_moves(server, count=2):
    for _ in range(count):
        state = server.move(**server.state()["legal"][0])
    return state


@posix
def test_no_move_is_lost_when_a_file_of_the_records_is_deleted_or_replaced(server):
    server.begin("Ada", "Grace")
    records = server.data / "paycards.db"

    def replace():
        shutil.copy(records, server.data / "old")
        (server.data / "old").replace(records)

    for damage in (records.unlink, (server.data / "paycards.db-wal").unlink, replace):
        some_moves(server)
        damage()
        state = some_moves(server)
        assert "has been written again" in warnings_of(server)
        server.kill()
        assert game_of(server.start().state()) == game_of(state)
    records.unlink()
    name = server.post("/api/backups")["name"]
    server.post(f"/api/backups/{name}/restore?force=true")
    assert server.state()["board"] == state["board"]
    assert len(list(server.data.glob("replaced-*.db"))) == 1


@posix
def test_the_operator_keeps_hold_and_blackout_when_nothing_can_be_saved(server, tmp_path):
    server.begin("Ada", "Grace")
    screen_key = server.key("screen")

    def cannot_save(cause, mode):
        refusal = server.request("POST", "/api/moves", {"move": "next"})
        assert (refusal.status_code, cause in refusal.json()["error"]["message"]) == (503, True)
        server.post("/api/output", {"mode": mode}, headers={"Idempotency-Key": mode})
        assert server.get("/api/state", key=screen_key)["output"]["mode"] == mode
        assert cause in warnings_of(server)

    server.data.rename(tmp_path / "moved")
    cannot_save("has been moved", "hold")
    (tmp_path / "moved").rename(server.data)
    eventually(lambda: warnings_of(server) == "")

    with closing(sqlite3.connect(server.data / "paycards.db", timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        cannot_save("another program", "blackout")
    server.move("next")
    server.kill()
    assert server.start().state()["output"]["mode"] == "blackout"
    assert [told["kind"] for told in server.get("/api/episodes/1/log")] == ["start", "output", "output", "move"]


def damage(data, number, old, new):
    with closing(sqlite3.connect(data / "paycards.db")) as records, records:
        where = "WHERE number = ? AND episode_id = (SELECT max(id) FROM episodes)"
        records.execute(f"UPDATE entries SET body = replace(body, ?, ?) {where}", (old, new, number))


def test_a_damaged_log_is_never_served_or_backed_up_and_can_be_recovered(server):
    server.begin("Ada", "Grace")
    sound = some_moves(server, 4)
    some_moves(server)
    damage(server.data, 5, "move", "mowe")
    assert server.refusal("/api/backups") == (409, "records_damaged")
    assert server.get("/api/backups") == []
    server.kill()
    assert "cut back from 7 entries to the 5" in paycards("recover", "--data", server.data).stdout
    assert server.start().state()["board"] == sound["board"]

    server.kill()
    damage(server.data, 0, "25000", "65000")
    refused = paycards("serve", "--data", server.data, "--port", 0)
    assert refused.returncode == 1
    assert all(words in refused.stderr for words in ("damaged at entry 0", "paycards restore", "paycards recover"))
    assert "was removed" in paycards("recover", "--data", server.data).stdout
    assert paycards("verify", "--data", server.data).returncode == 0


@posix
@pytest.mark.parametrize(("hard_limit", "screens"), [(None, 500), (256, 20)])
def test_a_low_limit_on_open_files_stops_no_screen_and_strangers_cannot_crowd_out_the_operator(
    tmp_path, hard_limit, screens
):
    import resource

    from scripts.stress.crowd import raw_socket

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4096), most))
    with closing(Server(tmp_path)) as server, ExitStack() as links:
        server.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard_limit or most)))
        for _ in range(screens):
            links.callback(raw_socket(server, {"key": server.key("screen")}).shutdown)
        eventually(lambda: len(server.get("/api/screens")["connected"]) == screens)
        for _ in range(300):
            links.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        server.http.close()
        # Well before the 30 seconds after which an idle connection is closed anyway.
        answer = server.http.get(
            f"{server.url}/api/screens", headers={"Authorization": f"Bearer {server.key()}"}, timeout=15
        )
        assert len(answer.json()["connected"]) == screens


def test_logging_goes_on_while_nobody_reads_the_terminal():
    program = """
import logging, os
from console.web.terminal import never_waiting
with never_waiting():
    for _ in range(20_000):
        logging.error("x" * 100)
    os.write(1, b"went on")
    os._exit(0)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            process.wait(timeout=120)
        finally:
            process.kill()
        assert process.stdout.read() == b"went on"


@pytest.mark.parametrize(
    "text", ['{"host": 5}', '{"host": null}', "[]", "5", '{"seat0": ["a"]}', '{"host": "\\ud800"}', ""]
)
def test_damaged_keys_are_refused_by_name(tmp_path, text):
    (tmp_path / "keys.json").write_text(text)
    with pytest.raises(BadInput, match=r"keys\.json is damaged"):
        Keys(tmp_path)
