"""A move made after a pause, as in a real show, beside a bare SQLite commit after the same pause.

python -m bench.paused [MOVES]

The processor's caches have gone cold by then, so this is several times the cost of a move among many.
"""

import json
import sqlite3
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import median

from bench.moves import Audience, bare_stack
from tests.servers import Server

PAUSE = 0.25
SCREENS = (1, 51)


def commit(database):
    began = time.perf_counter()
    database.execute("INSERT INTO moves VALUES (?)", ("x" * 120,))
    database.commit()
    return (time.perf_counter() - began) * 1000


def moves(server, screens):
    """Each move's time and its two states, through one episode after another."""
    audience, rng = Audience(server.port, screens), Random(0)
    while True:
        state = server.begin("Ada", "Grace", exhibition=True)
        while state["legal"]:
            audience.settle(PAUSE)
            took, operator, screen = audience.move({**rng.choice(state["legal"]), "at": state["seq"]})
            state = json.loads(operator[2:])[1]
            yield took, operator, screen


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bare = stack.enter_context(closing(sqlite3.connect(Path(folder) / "alone.db")))
        bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (body)")
        servers = [stack.enter_context(closing(Server(Path(folder) / str(count)).start())) for count in SCREENS]
        least = stack.enter_context(bare_stack(Path(folder), 1))
        players, times = list(map(moves, servers, SCREENS)), []
        for _ in range(int(sys.argv[1]) if sys.argv[1:] else 100):
            (one, *states), (many, *_) = map(next, players)
            time.sleep(PAUSE)
            alone = commit(bare)
            time.sleep(PAUSE)
            times.append((alone, least(*states), one, many))
    alone, floor, one, many = map(median, zip(*times, strict=True))
    print(f"A bare commit: {alone:.2f} ms")
    print(f"The bare Flask-SocketIO server: {floor:.2f} ms, {floor / alone:.1f} times the commit")
    print(f"A move to the console and a board: {one:.2f} ms, {one / alone:.1f} times the commit")
    print(f"Fifty more screens add {many - one:.2f} ms")


if __name__ == "__main__":
    main()
