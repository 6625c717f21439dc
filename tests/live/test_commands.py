import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import requests

from cli.main import COMMANDS
from console.server import Serving
from console.web.network import Network
from tests.boards import HEADLESS
from tests.servers import KEY, OWN_GROUP, STOP, eventually, paycards


def one_line(result):
    assert result.returncode != 0
    [line] = result.stderr.splitlines()
    return line


def test_help_lists_every_command_without_loading_the_heavy_libraries():
    result = paycards("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert all(f"  {command} " in result.stdout for command in COMMANDS)
    assert not re.search(r"\| +(flask|pygame|sqlalchemy|pydantic|gevent)$", result.stderr, re.MULTILINE)


def test_records_that_are_up_to_date_open_without_alembic(desk):
    result = paycards("verify", "--data", desk.data, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert result.returncode == 0 and "| sqlalchemy" in re.sub(" +", " ", result.stderr)
    assert "alembic" not in result.stderr


def test_starting_asks_nothing_of_dns(tmp_path, monkeypatch):
    monkeypatch.setattr("gevent.socket.getfqdn", lambda *_: pytest.fail("A venue may have no DNS."))
    Serving(tmp_path, 0, KEY, Network()).close()


def test_a_busy_port_or_folder_gets_one_clear_line(server, tmp_path):
    assert "is in use" in one_line(paycards("serve", "--data", tmp_path / "other", "--port", server.port))
    assert "already running" in one_line(paycards("serve", "--data", server.data, "--port", 0))
    assert "not running" in one_line(paycards("open", "--data", tmp_path / "other"))


def test_it_listens_on_loopback_only_and_makes_its_own_key(servers):
    server = servers(key="")
    with pytest.raises(OSError):  # A server that listened on every address would answer at this one.
        socket.create_connection(("127.0.0.2", server.port), timeout=5).close()
    assert len(server.key()) >= 32
    assert server.refusal("/api/state", method="GET", key="") == (401, "key_needed")
    assert server.get("/api/health", key="") == {"ok": True}


def test_other_sites_cannot_drive_it(server):
    start = {"players": [{"name": "Ada"}, {"name": "Grace"}]}
    assert server.refusal("/api/episodes", start, headers={"Origin": "http://other.example"}) == (403, "cross_site")
    assert server.refusal("/api/episodes", start, headers={"Host": "other.example"}) == (403, "bad_host")
    handshake = "/socket.io/?EIO=4&transport=polling"
    assert server.refusal(handshake, method="GET", headers={"Origin": "http://127.0.0.1:1"}) == (403, "cross_site")
    server.request("GET", f"/signin?key={KEY}", key="")
    assert server.refusal("/api/episodes", start, key="") == (403, "cross_site"), "a cookie alone is not enough"
    assert server.get("/api/state", key="")["episode"] is None


def test_wrong_keys_are_throttled_and_the_right_one_never_is(server):
    statuses = [server.request("GET", "/api/state", key=f"wrong{n}").status_code for n in range(22)]
    assert statuses == [401] * 20 + [429] * 2
    assert server.state()["seq"] == 0


def test_run_opens_the_console_signed_in_and_brings_back_a_dead_board(tmp_path):
    opened = tmp_path / "opened"
    script = tmp_path / "browser.py"
    script.write_text(f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    browser = " ".join(f'"{path.as_posix()}"' for path in (Path(sys.executable), script)) + " %s"
    env = {**os.environ, **HEADLESS, "BROWSER": browser, "PAYCARDS_KEY": ""}
    command = [sys.executable, "-m", "cli", "run", "--data", tmp_path / "data", "--port", str(port)]
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, **OWN_GROUP) as run, requests.Session() as web:
        try:
            web.trust_env = False
            assert (
                web.get(eventually(lambda: opened.exists() and opened.read_text())).url == f"http://127.0.0.1:{port}/"
            )

            def boards():
                return [
                    screen["since"] for screen in web.get(f"http://127.0.0.1:{port}/api/screens").json()["connected"]
                ]

            def board_processes():
                return [child for child in psutil.Process(run.pid).children() if "display" in child.cmdline()]

            first = eventually(boards)
            [board] = board_processes()
            board.kill()
            eventually(lambda: boards() not in ([], first))
            [board] = board_processes()
            opened.unlink()
            again = paycards(
                "run", "--data", tmp_path / "data", key="", env={"BROWSER": browser}
            )  # a second double click
            assert (again.returncode, "already running" in again.stdout, opened.exists()) == (0, True, True)
        finally:
            run.send_signal(STOP)
    eventually(lambda: not board.is_running())


@pytest.mark.parametrize("options", [[], ["--show", "play-or-pay", "--players", "3"]])
def test_the_demo_plays_to_the_end_and_leaves_no_records(tmp_path, options):
    result = paycards("demo", "--data", tmp_path / "data", "--speed", 1000, "--windowed", *options, env=HEADLESS)
    assert (result.returncode, result.stderr) == (0, "")
    assert "won the match" in result.stdout
    assert result.stdout.endswith("The episode closed\n")
    assert not (tmp_path / "data").exists()
