"""Who may use each route and socket event. A route that is not listed here must be the operator's alone."""

import re
from itertools import count

import pytest
import requests
import socketio

from console.app import FEATURES
from console.web.application import Application
from console.web.routing import endpoints
from scripts.stress.rig import game_of
from tests.servers import eventually

EVERY_KEY = {"operator", "host", "judge", "screen", "seat"}
ANYONE = EVERY_KEY | {"none", "wrong"}
ALLOWED = {
    "GET /api/health": ANYONE,
    "GET /fonts/<name>": ANYONE,
    "GET /signin": ANYONE,
    "GET /help": ANYONE,
    "GET /help/<path:path>": ANYONE,
    "GET /judge": {"operator", "judge"},
    "GET /api/judge": {"operator", "judge"},
    "GET /api/state": EVERY_KEY,
    "GET /api/champion": EVERY_KEY,
    "GET /api/themes/<theme>/<path:file>": EVERY_KEY,
    "GET /api/photos/<name>": EVERY_KEY,
    "GET /api/logos/<file>": EVERY_KEY,
    "GET /source": EVERY_KEY,
    "GET /api/programme": {"operator", "host"},
    "GET /host": {"operator", "host"},
    "GET /seat": {"seat"},
    "POST /api/moves": {"operator", "seat"},
}
# The spare's own routes take none of these keys. tests/spare/test_pairing.py has theirs.
_EVERY = endpoints(Application(FEATURES))
ENDPOINTS = {f"{each.method} {each.path}": each for each in _EVERY if not each.path.startswith("/spare/")}


@pytest.fixture
def keys(server):
    server.begin("Ada", "Grace")
    on_turn = server.play(lambda state: state["stage"] == "play")["turn"]
    links = {link["key_name"]: link["key"] for link in server.get("/api/screens")["links"]}
    return {
        **links,
        "none": "",
        "wrong": "not-a-key",
        "seat": links[f"seat{on_turn}"],
        "idle": links[f"seat{1 - on_turn}"],
    }


def _url(path):
    return re.sub(r"<.*?>", "1", re.sub(r"<any\(\W*([\w.-]+).*?>", r"\1", path))


def test_the_table_names_only_real_routes_and_agrees_with_them():
    assert set(ALLOWED) <= set(ENDPOINTS)
    declared = {route: set(endpoint.roles) or ANYONE for route, endpoint in ENDPOINTS.items()}
    assert declared == {route: ALLOWED.get(route, {"operator"}) for route in ENDPOINTS}


def test_every_route_refuses_every_role_that_should_not_have_it(server, keys):
    before, wrong, wrong_keys = game_of(server.state()), [], count(1)
    for route, endpoint in ENDPOINTS.items():
        for role in sorted(ANYONE - ALLOWED.get(route, {"operator"})):
            cookie = {"Cookie": f"paycards_{server.port}_operator={keys[role]}", "X-Paycards": "1"}
            for how in ({"key": keys[role]}, {"key": "", "headers": cookie}):
                expected = 403 if role in EVERY_KEY else 429 if role == "wrong" and next(wrong_keys) > 20 else 401
                status = server.request(endpoint.method, _url(endpoint.path), {}, **how).status_code
                if status != expected:
                    wrong.append((route, role, status))
    assert wrong == []
    assert game_of(server.state()) == before


def test_the_roles_listed_do_get_in(server, keys):
    for route, roles in ALLOWED.items():
        for role in roles if route != "GET /signin" else ():
            method, path = route.split()
            assert server.request(method, _url(path), key=keys[role]).status_code in (200, 404, 422), (route, role)


def test_a_cookie_alone_cannot_change_anything(server, keys):
    cookies = {f"paycards_{server.port}_operator": keys["operator"]}
    for endpoint in ENDPOINTS.values():
        if endpoint.method != "GET":
            answer = server.request(endpoint.method, _url(endpoint.path), {}, key="", cookies=cookies)
            assert answer.json()["error"]["code"] == "cross_site", endpoint.path


def test_the_socket_refuses_those_without_a_good_key_and_roles_above_their_key(server, keys):
    asked = [(role, None) for role in ("none", "wrong")] + [("wrong", "screen"), ("screen", "host"), ("host", "seat")]
    for role, claimed in [*asked, *((role, "operator") for role in ("screen", "host", "judge", "seat"))]:
        with pytest.raises(socketio.exceptions.ConnectionError):
            server.connect(keys[role], role=claimed)


def test_only_the_operator_and_the_seat_on_turn_may_move_by_socket(server, keys):
    before = server.state()
    move = before["legal"][0]
    for key, auth, body, code in [
        ("screen", {}, move, "forbidden"),
        ("host", {}, move, "forbidden"),
        ("judge", {}, move, "forbidden"),
        ("operator", {"role": "screen"}, move, "forbidden"),
        ("operator", {"role": "host"}, move, "forbidden"),
        ("seat", {"role": "screen"}, move, "forbidden"),
        ("idle", {}, move, "out_of_turn"),
        *(("seat", {}, {"move": name}, "forbidden") for name in ("next", "undo", "redo")),
    ]:
        assert server.connect(keys[key], **auth).move(body)["error"]["code"] == code, (key, auth, body)
    assert server.state() == before
    assert server.connect(keys["seat"]).move(move) == {"seq": before["seq"] + 1}


def test_a_client_cannot_pass_itself_off_as_gone_or_as_somewhere_else(server, keys):
    host = server.connect(keys["host"])
    host.socket.call("disconnect")
    host.socket.call("connect", ({"REMOTE_ADDR": "127.9.9.9"}, {"key": keys["host"]}))
    assert [screen["address"] for screen in server.get("/api/screens")["connected"]] == ["127.0.0.1"]
    server.post("/api/keys/revoke", {"key_name": "host"})
    eventually(lambda: not host.socket.connected)
    assert server.get("/api/screens")["connected"] == []


def test_a_socket_that_never_signed_in_cannot_move_and_hears_nothing(server, keys):
    before = server.state()
    with requests.Session() as http:
        http.trust_env = False
        url = f"{server.url}/socket.io/?EIO=4&transport=polling"
        url += "&sid=" + re.search(r'"sid":"(.*?)"', http.get(url).text)[1]
        http.post(url, '421["move",{"move":"undo","cards":"same"}]')
        server.post("/api/output", {"volume": 5})
        assert http.get(url).text == "2"  # a ping
    assert game_of(server.state()) == game_of(before)
