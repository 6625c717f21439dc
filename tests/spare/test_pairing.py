"""The main server's side, in this process."""

import socket
from contextlib import closing
from types import SimpleNamespace

import gevent
import gevent.socket
import pytest

from console.spare import link, wire
from console.spare.pairing import address_in, hello
from games.refusal import BadInput
from models.spare.files import is_copied
from models.spare.notes import proof_of
from tests.servers import KEY, paycards
from tests.spare.pairs import journal


@pytest.fixture
def desk(desk):
    """The server calls its spare, so that has a port of this test's own, where nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        desk.spare_port = held.getsockname()[1]
        yield desk
        desk.services.spare.notes.spare = None


def said(desk, **changes):
    return hello(desk.data, desk.spare_port, lan=False) | {"process": "another"} | changes


def code(desk):
    return desk.post("/api/spare/code")["code"]


def test_a_code_pairs_once_and_only_the_same_release(desk):
    desk.begin("Ada", "Grace")
    good = code(desk)
    other = desk.request("POST", "/spare/pair", said(desk, release="0.9", new_field=1), key=good).json()["error"]
    assert other["code"] == "different_release"
    assert "0.9" in other["message"] and wire.release() in other["message"]
    assert desk.refusal("/spare/pair", said(desk, process=wire.PROCESS), key=good) == (409, "own_spare")
    assert desk.get("/api/spare") == {"spare": None}

    key = desk.post("/spare/pair", said(desk), key=good)["key"]
    assert desk.get("/api/spare") == {"spare": {"in_step": False}}
    assert journal(desk) == [f"A spare was paired at http://127.0.0.1:{desk.spare_port}"]
    assert "A spare was paired" in desk.page("/episodes/1")
    assert desk.refusal("/spare/pair", said(desk), key=good) == (401, "wrong_code")
    assert desk.refusal("/api/state", method="GET", key=key) == (401, "wrong_key")
    stale = said(desk, takeovers=[proof_of(key)])
    assert desk.refusal("/spare/pair", stale, key=code(desk)) == (409, "replaced")
    following = {"address": f"127.0.0.1:{desk.spare_port}", "code": "123456"}
    assert desk.refusal("/api/standby", following) == (409, "episode_on_air")


def test_five_wrong_tries_use_up_a_code(desk):
    good = code(desk)
    for _ in range(5):
        assert desk.refusal("/spare/pair", said(desk), key="wrong") == (401, "wrong_code")
    assert desk.refusal("/spare/pair", said(desk), key=good) == (401, "wrong_code")


def test_only_the_spare_gets_files_and_only_those_that_are_copied(desk):
    key = desk.post("/spare/pair", said(desk), key=code(desk))["key"]
    for path in ("link", "known", "file", "report"):
        for wrong in (KEY, desk.key("screen")):
            assert desk.refusal(f"/spare/{path}", {"name": "keys.json"}, key=wrong)[0] == 401
    assert desk.post("/spare/file", {"name": "keys.json"}, key=key)["operator"] == KEY
    (desk.data.parent / "beside").touch()
    for name in ("../beside", str(desk.data.parent / "beside"), "spare.json", "paycards.db", "", "\0"):
        assert desk.refusal("/spare/file", {"name": name}, key=key) == (404, "no_such_file")
    assert not any(map(is_copied, ["server.json", "backups/x.paycards", "Standby.json", "shows/.draft"]))


def test_a_spare_that_goes_quiet_holds_up_one_move_for_under_a_quarter_second(desk, monkeypatch):
    desk.begin("Ada", "Grace")
    key = desk.post("/spare/pair", said(desk), key=code(desk))["key"]
    monkeypatch.setattr("console.spare.spare._ASK_IN_STEP_EVERY", 0)
    spare, (near, far) = desk.services.spare, socket.socketpair()
    with closing(far):
        far.setblocking(False)
        paired, unread, answered = spare.check_key(key), b"", 0
        serving = gevent.spawn(spare.serve, paired, paired.urls, near)
        far.sendall(wire.ANSWER.pack(wire.Answer.FETCHED, 0))
        with gevent.Timeout(120):
            # Answers each message that follows the copy, as a spare behind a firewall does.
            while "firewall" not in spare.fault():
                gevent.socket.wait_read(far.fileno())
                unread += far.recv(2**24)
                _, _, rest = unread.partition(wire.HEADER.pack(wire.Message.COPIED, 0, 0))
                count = 0
                while len(rest) >= wire.HEADER.size:
                    count, rest = count + 1, rest[wire.HEADER.size + wire.HEADER.unpack_from(rest)[2] :]
                far.sendall(b"".join(wire.ANSWER.pack(wire.Answer.SAVED, n + 1) for n in range(answered, count)))
                answered = count
                gevent.sleep(0.01)
        waits, real = [], link.select.select
        monkeypatch.setattr(link, "select", SimpleNamespace(select=lambda *how: waits.append(how[3]) or real(*how)))
        flushed = []
        monkeypatch.setattr("models.database.guarded.flush", lambda file: flushed.append((file.name[-4:], len(waits))))
        desk.move("next")
        assert flushed == [("-wal", 0)]  # This computer's own disk is flushed while the spare's is.
        first = list(waits)
        assert 0 < max(first) < 0.25
        assert desk.move("next")["seq"] == 3
        assert waits == first
        with desk.database.write() as connection:
            assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL
        assert "saved on this computer alone" in spare.warnings()[0]
        spare.hang_up()
        serving.get()


@pytest.mark.parametrize(
    "typed", ["192.168.1.20", " 192.168.1.20:8750 ", "HTTP://192.168.1.20:8750/", "http://192.168.1.20/signin?key=abc"]
)
def test_an_address_is_read_as_people_type_it(typed):
    assert address_in(typed) == "http://192.168.1.20:8750"


@pytest.mark.parametrize("typed", ["", "file:///etc", "a b", "10.0.0.1:99999", "10.0.0.1:0", "é", "a" * 70])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput):
        address_in(typed)


def test_a_wrong_key_leaves_the_folder_as_it_was(server, tmp_path):
    refused = paycards("spare", "--follow", server.url, "--data", tmp_path / "spare", "--port", 0, key="wrong")
    assert (refused.returncode, refused.stderr) == (1, "Error: That key is wrong, or has been revoked.\n")
    assert not (tmp_path / "spare" / "standby.json").exists()
