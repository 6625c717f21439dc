"""A real `paycards serve` process on loopback, and clients for it."""

import json
import os
import queue
import re
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from random import Random

import requests

from display.outputs.client import InOrderClient
from models.keys import stored_key

KEY = "the-operator-key"
SEEDS = Random(0)  # seeded afresh for each test
# How a command is asked to stop. On Windows, `terminate` would kill it outright.
STOP = signal.CTRL_BREAK_EVENT if sys.platform == "win32" else signal.SIGTERM
OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if sys.platform == "win32" else {}


def seeded():
    """The start of a command whose deals follow from the test's seed. Each server that it starts gets other deals."""
    return [sys.executable, str(Path(__file__).with_name("seeded.py")), str(SEEDS.getrandbits(64))]


def paycards(*arguments, key=KEY, **options):
    """Runs a command to its end."""
    command = [sys.executable, "-m", "cli", *map(str, arguments)]
    env = {**os.environ, "PAYCARDS_KEY": key, **options.pop("env", {})}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=180, check=False, **options)


def eventually(check, seconds=120):
    """Waits for something to become true. The limit only keeps a failure from hanging."""
    end = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < end, "It never happened"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, data, *options, key=KEY, command="serve"):
        self.command = command
        self.data = data
        self.options = options
        self.chosen_key = key
        self.port = 0
        self.process = None
        self.http = requests.Session()
        self.http.trust_env = False
        self.clients = []

    def program(self):
        return seeded()

    def start(self, **popen):
        """Starts, or starts again on the same port."""
        command = [*self.program(), self.command, "--data", str(self.data), "--port", str(self.port)]
        env = {**popen.pop("env", os.environ), "PAYCARDS_KEY": self.chosen_key}
        self.process = subprocess.Popen([*command, *self.options], env=env, stdout=subprocess.PIPE, text=True, **popen)
        self.greeting = self.process.stdout.readline()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.greeting)[1])
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def close(self):
        if self.process.poll() is None:
            self.kill()
        for client in self.clients:
            client.close()

    def key(self, role="operator"):
        return (role == "operator" and self.chosen_key) or stored_key(self.data, role)

    def request(self, method, path, body=None, key=None, **options):
        """The raw response. The key is the operator's unless given; "" sends none."""
        key = self.key() if key is None else key
        headers = ({"Authorization": f"Bearer {key}"} if key else {}) | options.pop("headers", {})
        return self.http.request(method, self.url + path, json=body, headers=headers, timeout=120, **options)

    @contextmanager
    def sent(self, path, body):
        """Sends a POST, and gives a way to read its JSON later. The server has taken it up before the block begins."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            headers = {"Authorization": f"Bearer {self.key()}", "Content-Type": "application/json"}
            connection.request("POST", path, json.dumps(body), headers)
            for _ in range(3):  # Each of these takes a turn of the server's loop.
                self.get("/api/health")
            yield lambda: json.load(connection.getresponse())

    def ask(self, method, path, body=None, **options):
        """The JSON of a request that must succeed."""
        response = self.request(method, path, body, **options)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path, **options):
        return self.ask("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.ask("POST", path, body, **options)

    def refusal(self, path, body=None, method="POST", **options):
        """The status and code of a request that must be refused."""
        response = self.request(method, path, body, **options)
        return response.status_code, response.json()["error"]["code"]

    def state(self, role="operator"):
        return self.get("/api/state", key=self.key(role))

    def begin(self, *players, **fields):
        """Starts an episode. A player is a name, an id, or the API's own form."""
        listed = [p if isinstance(p, dict) else {"name" if isinstance(p, str) else "id": p} for p in players]
        return self.post("/api/episodes", {"players": listed, **fields})

    def move(self, move, **fields):
        return self.post("/api/moves", {"move": move, **fields})

    def rule(self, ruling, **fields):
        return self.post("/api/rulings", {"ruling": ruling, "reason": "The judges say so", **fields})

    def play(self, until=lambda state: False, seed=0):
        """Makes random legal moves until `until` holds or the episode is finished."""
        rng, state = Random(seed), self.state()
        while state["legal"] and not until(state):
            state = self.move(**rng.choice(state["legal"]))
        return state

    def play_won_by(self, seat):
        """Plays to the end, with a ruling that gives that seat the match whatever the cards do."""
        state = self.play(lambda state: state["stage"] == "result")
        self.rule("adjust", round=state["round"]["id"], seat=seat, amount=5000)
        return self.play()

    def connect(self, key=None, **auth):
        self.clients.append(Client(self.url, {"key": self.key() if key is None else key, **auth}))
        return self.clients[-1]


class Client:
    """A Socket.IO connection that keeps the states that it is sent."""

    def __init__(self, url, auth):
        self.states = queue.Queue()
        self.socket = InOrderClient(reconnection=False, handle_sigint=False)
        self.socket.on("state", self.states.put)
        self.socket.connect(url, auth=auth, transports=["websocket"], wait_timeout=30)

    def state(self, seq=None):
        """The next state, or the first with that seq."""
        while True:
            state = self.states.get(timeout=30)
            if seq is None or state["seq"] == seq:
                return state

    def move(self, body):
        return self.socket.call("move", body, timeout=30)

    def close(self):
        self.socket.eio.disconnect(abort=True)
