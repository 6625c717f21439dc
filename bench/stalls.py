"""Whether any page can hold up a move: the worst move while each route is fetched in turn.

python -m bench.stalls [--times 10] [--data DIR]

The usual size is 2,600 episodes, and one of 12 players with about 1,850 entries. --times multiplies both.
--data keeps the records between runs.
"""

import argparse
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random

import orjson
import requests

from bench.moves import Audience
from bench.records import fill
from console.app import FEATURES
from console.web.application import Application
from console.web.routing import endpoints
from games.engine.computer import advise
from games.engine.entries import move_entry
from models.database.file import Database
from models.episodes.on_air import NewEpisode, OnAir
from models.episodes.seating import Player
from models.shows.library import Shows
from tests.episodes import NAMES
from tests.servers import KEY, Server

EPISODES, ENTRIES, UNKNOWN_KEYS = 2600, 1850, 600
FETCHES = 3


def long_episode(data: Path, entries: int) -> None:
    """Twelve players, with as many undos and redos among their moves as make up the length."""
    with closing(Database(data)) as database:
        with database.write() as connection:
            driver = connection.connection.driver_connection
        driver.execute("PRAGMA synchronous=OFF")
        on_air, rng = OnAir(database), Random(1)
        players = [Player(name=name) for name in NAMES[:12]]
        on_air.start(NewEpisode("play-or-pay", Shows(data).load("play-or-pay"), players), "operator")
        while not (episode := on_air.current().episode).game.finished:
            on_air.enter(move_entry(advise(episode.game, rng)), "operator")
            due = entries * (len(episode.game.rounds) - 1) // 12
            while on_air.current().episode.length < due and not on_air.current().episode.game.finished:
                on_air.enter({"kind": "undo", "cards": "same"}, "operator")
                on_air.enter({"kind": "redo"}, "operator")


def fetch(url: str, method: str, body: object) -> tuple[int, list[float]]:
    took = []
    with requests.Session() as http:
        http.trust_env = False
        for _ in range(FETCHES):
            began = time.perf_counter()
            status = http.request(method, url, json=body, headers={"Authorization": f"Bearer {KEY}"}).status_code
            took.append((time.perf_counter() - began) * 1000)
    return status, took


def routes(episode: int, times: int, show: str) -> list[tuple[str, str, object]]:
    values = {"episode": episode, "name": "pay-cards", "theme": "modern", "file": "theme.toml"}
    found = [
        ("GET", re.sub(r"<(?:\w+:)?(\w+)>", lambda blank: str(values.get(blank[1], 5)), each.path), None)
        for each in endpoints(Application(FEATURES))
        if each.method == "GET"
    ]
    draft = "".join(f"key{number} = 1\n" for number in range(UNKNOWN_KEYS * times)) + show
    return [
        *found,
        ("POST", "/api/drafts", {"text": draft}),
        ("POST", "/api/drafts/odds", {"text": draft}),
        ("POST", "/api/names", {"episode": episode, "seat": 0, "name": "Ada Byron"}),
        (
            "POST",
            "/api/rulings",
            {"ruling": "adjust", "episode": 5, "round": "round1", "seat": 0, "amount": 1, "reason": "Why"},
        ),
        ("POST", "/api/contestants", {"name": "Someone New"}),
        ("POST", "/api/tournaments/plan", {"players": 128}),
        ("POST", "/api/tournaments", {"name": "Cup", "players": [{"id": number} for number in range(1, 129)]}),
        *(("GET", path, None) for path in ("/tournaments/1", "/api/tournaments/1", "/api/tournaments/current")),
        ("POST", "/api/tournaments/1/board", {"poster": "bracket"}),
        ("POST", "/api/output/hall-of-fame", {"show": "pay-cards", "aired_by": None}),
    ]


class Mover:
    """Plays rehearsals over a socket, with a short rest after each move."""

    def __init__(self, server: Server) -> None:
        self._server, self._audience, self._rng, self._state = server, Audience(server.port, 1), Random(2), None

    def worst_while(self, running: Callable[[], bool]) -> float:
        took = []
        while not took or running():
            if not (self._state and self._state["legal"]):
                self._state = self._server.begin(*NAMES[:12], show="play-or-pay", rehearsal=True)
            spent, operator, _ = self._audience.move(self._rng.choice(self._state["legal"]))
            self._state = orjson.loads(operator[2:])[1]
            took.append(spent)
            time.sleep(0.002)
        return max(took)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the worst move while each route is fetched.")
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--data", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as browser:
        data = options.data or Path(folder) / "data"
        if not data.exists():
            fill(data, EPISODES * options.times)
            long_episode(data, ENTRIES * options.times)
        browser.submit(int).result()
        with closing(Server(data).start()) as server:
            show = server.get("/api/shows/pay-cards")["text"]
            mover, end = Mover(server), time.monotonic() + 5
            print(f"The worst move with nothing fetched: {mover.worst_while(lambda: time.monotonic() < end):.1f} ms")
            print(f"{'Route':<44}{'status':>7}{'first ms':>10}{'median ms':>10}{'worst move':>11}")
            for method, path, body in routes(EPISODES * options.times + 1, options.times, show):
                fetching = browser.submit(fetch, server.url + path, method, body)
                worst = mover.worst_while(lambda fetching=fetching: not fetching.done())
                status, took = fetching.result()
                print(
                    f"{path:<44}{status:>7}{took[0]:>10.0f}{statistics.median(took):>10.0f}{worst:>11.1f}", flush=True
                )


if __name__ == "__main__":
    main()
