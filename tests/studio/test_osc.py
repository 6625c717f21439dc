import socket

import gevent
import pytest
from gevent.event import Event
from pythonosc.osc_message import OscMessage

from console.studio import osc
from models.database.file import Database


class Desk:
    """A lighting desk on loopback."""

    def __init__(self):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.socket.settimeout(30)
        self.settings = {"name": "Lighting", "host": "127.0.0.1", "port": self.socket.getsockname()[1]}

    def next(self):
        return OscMessage(self.socket.recv(1024)).address

    def heard(self, server):
        """Everything since last asked. A test cue marks the end, so that hearing nothing needs no wait."""
        server.post("/api/osc/test")
        return [address.removeprefix("/paycards/") for address in iter(self.next, "/paycards/test")]


@pytest.fixture
def desk():
    made = Desk()
    yield made
    made.socket.close()


def set_up(server, *receivers):
    return server.ask("PUT", "/api/osc", {"receivers": list(receivers)})


def test_cues_go_once_and_never_for_an_undo_a_redo_a_restart_or_a_restore(server, desk):
    assert server.refusal("/api/osc/test") == (409, "osc_off")
    set_up(server, desk.settings)
    server.begin("Ada", "Grace", rehearsal=True)
    state = server.play(lambda state: state["stage"] == "play")
    server.move(**next(move for move in state["legal"] if move["move"] == "turn"))
    assert desk.heard(server)[:5] == ["episode_start", "meet_players", "round_open", "cards_dealt", "card_turned"]

    server.move("undo", cards="same")
    server.move("redo")
    server.post("/api/names", {"seat": 0, "name": "Ida"})
    server.post(f"/api/backups/{server.post('/api/backups')['name']}/restore")
    server.kill()
    server.start()
    assert desk.heard(server) == []

    for mode in ("hold", "hold", "blackout", "test_card", "live"):
        server.post("/api/output", {"mode": mode})
    assert desk.heard(server) == ["hold", "blackout", "back_to_live"]


def test_a_desk_may_take_chosen_cues_at_its_own_addresses_beside_a_dead_one(server, desk):
    dead = Desk()
    dead.socket.close()
    own = {**desk.settings, "address": "", "cues": {"meet_players": "/cue/12/start", "test": "/paycards/test"}}
    set_up(server, dead.settings, own, {**desk.settings, "enabled": False})
    server.begin("Ada", "Grace", rehearsal=True)
    assert server.play()["episode"]["finished"]
    assert desk.heard(server) == ["/cue/12/start"]


def test_bad_settings_are_refused_by_name(server, desk):
    for field, value in [
        ("host", "127.0.0.1:53000"),
        ("port", 0),
        ("address", "go"),
        ("address", "/a b"),
        ("address", "/{name}"),
        ("cues", {"jackpot": "/go"}),
    ]:
        answer = server.request("PUT", "/api/osc", {"receivers": [{**desk.settings, field: value}]})
        assert answer.status_code == 422
        assert {"host": "computer name", "cues": "jackpot"}.get(field, field) in answer.json()["error"]["message"]
    assert server.get("/api/osc")["receivers"] == []


def test_a_name_that_hangs_and_then_fails_holds_up_nothing_and_is_a_warning(tmp_path, desk, monkeypatch):
    given_up = Event()

    def look_up(host, port, *_):
        if host == "lost":
            given_up.wait()
            raise socket.gaierror
        return [(None, None, None, None, (host, port))]

    monkeypatch.setattr(osc, "getaddrinfo", look_up)
    monkeypatch.setattr(osc, "_PATIENCE", 0.01)
    cues = osc.Osc(Database(tmp_path))
    lost = {"name": "Sound", "host": "lost", "port": desk.settings["port"]}
    cues.configure(osc.OscSettings.model_validate({"receivers": [lost, desk.settings]}).receivers, "operator")
    assert [sent["fault"] for sent in cues.send("stop")] == ["lost has not been found yet", None]
    assert desk.next() == "/paycards/stop"
    given_up.set()
    gevent.sleep(0.01)
    assert cues.warnings() == ["Cues are not reaching Sound: no computer called lost can be found."]
    cues.configure([], "operator")
