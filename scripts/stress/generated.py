"""Requests generated from the API's own description, and then spoilt. None may bring a 500, or half happen."""

import copy
import json
from collections import Counter
from urllib.parse import quote

import hypothesis
from hypothesis import strategies as st
from hypothesis_jsonschema import from_schema
from jsonschema import Draft202012Validator

from console.app import FEATURES
from console.web.application import Application
from console.web.openapi import describe
from scripts.stress.crowd import raw_socket
from scripts.stress.rig import game_of

# A generated address would have the server call somebody else's computer, and a folder could be anywhere. The last
# two would open the port to the network, and windows on the desktop.
_LEFT_OUT = ("/api/osc", "/api/standby", "/api/backups/second-folder", "/api/network", "/api/board")

_AWKWARD = [
    *(-1, 0, 2**31, 2**63, -(2**63) - 1, 10**30, 1e308, 0.5, True, None, [], {}),
    *("", " ", "\0", "\ud800", "²", "../..", "'\"<b>", "=1+1", "9" * 400, "0001-01-01", "9999-12-31", "NaN"),
]
_JUNK = st.sampled_from(_AWKWARD) | st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=5,
)
# By a field's name. Without these, nearly every request would stop at "there is no such thing".
_LIKELY = {
    **dict.fromkeys(("id", "episode", "contestant", "duplicate", "booking", "moment", "seat", "amount"), 1),
    **dict.fromkeys(("tournament", "entrant", "graphic", "page"), 1),
    "season": 0,
    **dict.fromkeys(("show", "name", "source"), "pay-cards"),
    "at": None,
    "round": "round1",
    "fps": "25",
    "theme": "modern",
    "file": "theme.toml",
    "reason": "Because",
}


def _likely(value):
    if isinstance(value, dict):
        return {key: _LIKELY[key] if key in _LIKELY else _likely(inner) for key, inner in value.items()}
    return [_likely(inner) for inner in value] if isinstance(value, list) else value


@st.composite
def _spoilt(draw, values):
    """A value with one part, at any depth, swapped for junk or left out."""
    holder = whole = [copy.deepcopy(draw(values))]
    key = 0
    while isinstance(holder[key], dict | list) and holder[key] and draw(st.integers(0, 5)):
        holder = holder[key]
        key = draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    if isinstance(holder, dict) and not draw(st.integers(0, 4)):
        del holder[key]
    else:
        holder[key] = draw(_JUNK)
    return whole[0]


def _written_out(node, schemas, depth=0):
    """Without references, which the generator cannot follow round a loop."""
    if isinstance(node, list):
        return [_written_out(each, schemas, depth) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _written_out(schemas[node["$ref"].rpartition("/")[2]], schemas, depth + 1) if depth < 6 else {}
    return {key: _written_out(value, schemas, depth) for key, value in node.items() if key != "discriminator"}


def _mostly(usual, unusual):
    return st.integers(0, 2).flatmap(lambda throw: unusual if throw == 2 else st.just(usual))


def _in_url(value):
    text = value if isinstance(value, str) else json.dumps(value)
    return quote(text, safe="", errors="surrogatepass")


class _Trial:
    def __init__(self, rig, examples):
        self.rig, self.examples = rig, examples
        self.server = rig.server().start()
        self.statuses, self.faults = Counter(), {}
        self.server.begin("Ada", "Grace")
        self.server.play()
        self.server.post("/api/day", {"number": "101", "tape_date": "2027-01-31", "count": 2})
        rig.dress(self.server)
        self.rehearse()

    def rehearse(self):
        """Something is always in play, and nothing plays by itself."""
        state = self.server.state()
        if not (state["episode"]["rehearsal"] or state["episode"]["finished"]):
            self.server.rule("abandon")
        self.server.begin("Ada", "Grace", rehearsal=True)
        self.game = game_of(self.rig.play(self.server, 6))

    def each(self, strategy, attempt, times=1):
        @hypothesis.seed(self.rig.rng.getrandbits(32))
        @hypothesis.settings(
            max_examples=self.examples * times,
            phases=[hypothesis.Phase.generate],
            deadline=None,
            database=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(strategy)
        def run(value):
            attempt(value)

        run()

    def judge(self, what, sent, status, fits):
        self.statuses[status] += 1
        state = self.server.state()
        changed = game_of(state) != self.game
        if status >= 500 or (status < 400 and not fits) or (changed and status >= 400):
            self.faults.setdefault(what, f"{status}{', and the game changed,' * changed} for {ascii(sent)[:400]}")
        if state["output"]["replay"]:
            self.server.kill()
            self.server.start()
        if changed or state["output"]["replay"]:
            self.rehearse()

    def operation(self, method, path, operation):
        parameters = {}
        for parameter in operation["parameters"]:
            # An empty value in a query is taken as left out.
            usual = _LIKELY.get(parameter["name"], 1) if parameter["required"] else ""
            unusual = from_schema(parameter["schema"]) | _JUNK
            parameters[parameter["in"], parameter["name"]] = _mostly(usual, unusual)
        content = operation.get("requestBody", {}).get("content", {})
        schema = content.get("application/json", {}).get("schema")
        bodies = st.binary(max_size=40) if content else st.just(b"")
        if schema:
            good = from_schema(schema)
            likely = good.map(_likely)
            bodies = st.one_of(_spoilt(likely), likely, good, good.map(lambda body: json.dumps(body).encode()[:-1]))

        def attempt(request):
            values, body = request
            url = path.format(**{name: _in_url(value) for (place, name), value in values.items() if place == "path"})
            url += "?" + "&".join(f"{name}={_in_url(v)}" for (place, name), v in values.items() if place == "query")
            raw = isinstance(body, bytes)
            answer = self.server.request(method, url, data=body if raw else json.dumps(body), allow_redirects=False)
            if answer.ok and answer.content.startswith(b"{") and answer.json().get("state") == "running":
                self.server.post(f"/api/jobs/{answer.json()['id']}/cancel")
            fits = raw or Draft202012Validator(schema).is_valid(body)
            self.judge(f"{method} {path}", (url, body), answer.status_code, fits)

        self.each(st.tuples(st.fixed_dictionaries(parameters), bodies), attempt)

    def socket_events(self, move):
        def attempt(request):
            auth, event, arguments = request
            link = raw_socket(self.server, {**auth, "key": self.server.key()})
            # Packets are dealt with in order, so the answer to the second shows that the first has been.
            link.send("42" + json.dumps([event, *arguments]))
            link.send('421["move",{}]')
            while not (packet := link.recv()).startswith(("431", "44")):
                assert packet, f"The connection was closed after {request!a}"
            link.shutdown()
            fits = event == "move" and arguments and Draft202012Validator(move).is_valid(arguments[0])
            self.judge(f"socket {event}", request, 200 if fits else 422, True)

        auth = st.just({}) | st.dictionaries(st.sampled_from(["role", "name", "sound", "beats"]), _JUNK.filter(_plain))
        events = st.sampled_from(["move", "move", "move", "state", "connect", "disconnect", "message", ""])
        arguments = st.lists(_spoilt(from_schema(move).map(_likely)) | _JUNK, max_size=3)
        self.each(st.tuples(auth, events, arguments), attempt, times=10)


def _plain(value):
    """Whether the server can read it at all. A sign-in that it cannot read gets no answer to wait for."""
    try:
        return b"Infinity" not in json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except ValueError:
        return False


def generated(rig, examples):
    trial = _Trial(rig, examples)
    description = describe(Application(FEATURES), under="/")
    operations = {
        (method.upper(), path): _written_out({**operation, "responses": None}, description["components"]["schemas"])
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
        if not path.startswith(_LEFT_OUT)
    }
    trial.socket_events(operations["POST", "/api/moves"]["requestBody"]["content"]["application/json"]["schema"])
    for (method, path), operation in operations.items():
        trial.operation(method, path, operation)
    told = "\n".join(f"{what}: {fault}" for what, fault in trial.faults.items())
    assert not trial.faults, f"{told}\n{trial.server.complaints()[-6000:]}"
    trial.server.assert_sound()
    statuses = ", ".join(f"{count} × {status}" for status, count in sorted(trial.statuses.items()))
    return f"{trial.statuses.total():,} requests to {len(operations)} routes and the socket: {statuses}"
