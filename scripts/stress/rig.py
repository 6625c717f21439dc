"""What every trial needs: servers that can be started under limits, a player, and the records read from outside."""

import json
import os
import re
import sqlite3
import subprocess
from contextlib import closing

from click.testing import CliRunner

from cli.records import verify
from games.engine.episode import GAME_KINDS
from tests.programme.planned import plan_show
from tests.servers import KEY, Server, paycards, seeded

SEATS = {"pay-cards": 2, "play-or-pay": 4}


class Victim(Server):
    """A server that can be killed before it is ready. `under` is a command to run it under, such as prlimit."""

    def __init__(self, data, under=(), cwd=None, address="127.0.0.1"):
        super().__init__(data)
        self.under, self.cwd, self.address = under, cwd, address
        self.arguments = ["serve", "--port", "0"]
        self.errors = data.with_suffix(".stderr")

    def launch(self):
        command = [*self.under, *seeded(), *self.arguments, "--data", str(self.data)]
        with self.errors.open("ab") as errors:
            self.process = subprocess.Popen(
                command,
                env={**os.environ, "PAYCARDS_KEY": KEY},
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        return self

    def start(self):
        ready = re.search(r"http://127\.0\.0\.1:(\d+)", self.launch().process.stdout.readline())
        assert ready, f"The server did not start: {self.complaints()}"
        self.url, self.port = f"http://{self.address}:{ready[1]}", int(ready[1])
        return self

    def complaints(self):
        return self.errors.read_text(encoding="utf-8")

    def assert_sound(self):
        """`paycards verify` passes, and the server has printed no traceback."""
        if self.cwd:  # another release, whose records this one would refuse
            verified = paycards("verify", "--data", self.data, cwd=self.cwd)
            assert verified.returncode == 0, verified.stderr
        else:
            assert CliRunner().invoke(verify, ["--data", str(self.data)], catch_exceptions=False).exit_code == 0
        assert "Traceback" not in self.complaints(), self.complaints()[-3000:]


class Rig:
    def __init__(self, folder, rng):
        self.folder, self.rng = folder, rng
        self._servers = []
        self._dressed = False

    def server(self, name="data", **options):
        self._servers.append(Victim(self.folder / name, **options))
        return self._servers[-1]

    def close(self):
        for server in self._servers:
            if server.process:
                server.close()

    def dress(self, server):
        """From now on Pay Cards has breaks and graphics, and some episodes are a tournament's matches."""
        plan_show(server)
        for segment, graphic in {
            "round1": "bug",
            "break1": "slate",
            "intro": "lower_third",
            "closing": "credits",
        }.items():
            server.post("/api/graphics", {"type": graphic, "text": "Corner Shop", "segment": segment})
        self._make_tournament(server)
        self._dressed = True

    def _make_tournament(self, server):
        players = [{"name": f"Entrant {seed}"} for seed in range(self.rng.randint(3, 9))]
        return server.post(
            "/api/tournaments", {"name": "Cup", "show": "heat", "players": players, "prizes": {"1": 500, "2": 99}}
        )

    def next_request(self, server, state):
        """A legal move, or a new real episode of either game, as a path and a body."""
        if state["legal"]:
            return "/api/moves", {**self.rng.choice(state["legal"]), "at": state["seq"]}
        if self._dressed and self.rng.random() < 0.4:
            tournament = server.get("/api/tournaments/current")["tournament"]
            if not (tournament and tournament["next"]):
                tournament = self._make_tournament(server)
            return f"/api/tournaments/{tournament['id']}/next", {}
        (show,) = self.rng.choices(list(SEATS), weights=(4, 1))
        challengers = SEATS[show] - bool(server.get(f"/api/champion?show={show}")["champion"])
        players = [{"name": f"Player {state['seq']}-{seat}"} for seat in range(challengers)]
        return "/api/episodes", {"show": show, "players": players}

    def play(self, server, steps):
        state = server.state()
        for _ in range(steps):
            state = server.post(*self.next_request(server, state))
        return state


def query(data, sql):
    """Read-only, so that looking neither checkpoints nor repairs anything."""
    with closing(sqlite3.connect(f"{(data / 'paycards.db').as_uri()}?mode=ro", uri=True)) as records:
        return records.execute(sql).fetchall()


def logged(data):
    """Each change to the game that is on the disk, as its seq and its entry."""
    rows = query(data, "SELECT seq, body FROM entries ORDER BY episode_id, number")
    return [(seq, entry) for seq, body in rows if (entry := json.loads(body))["kind"] in GAME_KINDS]


def game_of(state):
    return {key: state[key] for key in ("seq", "episode", "stage", "turn", "board", "players")}
