"""Times this checkout beside release 1.0.0, which it takes from Git. The two take turns, so both meet the same noise.

python -m bench.release [moves] [start] [odds] [xlsx]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from random import Random
from shutil import unpack_archive
from statistics import median

from bench.moves import Audience
from tests.episodes import NAMES
from tests.servers import Server

RELEASE = "0147040"
ODDS = """
import pathlib, sys, time
from {} import estimates
from {} import Shows
show = Shows(pathlib.Path(sys.argv[1])).load(sys.argv[2])
began = time.perf_counter()
list(estimates(show, int(sys.argv[3]), 10_000, 26, 0))
print(time.perf_counter() - began)
"""


class Tree:
    def __init__(self, source, data, *odds_modules):
        self.data, self.odds_program = data, ODDS.format(*odds_modules)
        self.where = {"cwd": source, "env": os.environ | {"PYTHONPATH": str(source)}}

    def python(self, *arguments):
        return subprocess.check_output([sys.executable, *map(str, arguments)], **self.where)

    def serve(self, folder):
        server = Server(self.data / folder)
        server.program = lambda: [sys.executable, "-m", "cli"]
        return server.start(**self.where)

    def moves(self, stack, show, seats, pause):
        server = stack.enter_context(closing(self.serve(f"{show} {pause}")))
        audience, rng = stack.enter_context(closing(Audience(server.port, 1))), Random(0)
        state = server.state()
        while True:
            if not state["legal"]:
                state = server.begin(*NAMES[:seats], show=show, rehearsal=True)
            audience.settle(pause)
            took, operator, _ = audience.move({**rng.choice(state["legal"]), "at": state["seq"]})
            state = json.loads(operator[2:])[1]
            yield took

    def start(self):
        began = time.perf_counter()
        with closing(self.serve("start")) as server:
            server.get("/api/health")
            return time.perf_counter() - began

    def odds(self, show, seats):
        return float(self.python("-c", self.odds_program, self.data, show, seats))

    def xlsx(self):
        began = time.perf_counter()
        self.python("-m", "cli", "export", "winnings", "--data", self.data / "many", "--output", self.data / "out.xlsx")
        return time.perf_counter() - began


def compare(what, turns, timers):
    times = {timer: [] for timer in timers}
    for turn in range(turns):
        for timer in timers[:: -1 if turn % 2 else 1]:
            times[timer].append(timer())
    old, new = map(median, times.values())
    print(f"{what:<44}{old:8.2f}{new:8.2f}{new / old:8.2f}{old / new:8.2f}", flush=True)


def moves(trees):
    for show, seats, pause, turns in (
        ("pay-cards", 2, 0, 2000),
        ("play-or-pay", 12, 0, 2000),
        ("pay-cards", 2, 0.25, 100),
    ):
        with ExitStack() as stack:
            timers = [partial(next, tree.moves(stack, show, seats, pause)) for tree in trees]
            compare(f"A move, {show} for {seats}{', after a pause' if pause else ''}, ms", turns, timers)


def start(trees):
    compare("Start-up, s", 9, [tree.start for tree in trees])


def odds(trees):
    for show, seats in (("pay-cards", 2), ("play-or-pay", 12)):
        compare(f"10,000 episodes, {show} for {seats}, s", 3, [partial(tree.odds, show, seats) for tree in trees])


def xlsx(trees):
    for tree in trees:
        tree.python("-m", "bench.records", tree.data / "many")
    compare("10,000 episodes' winnings as XLSX, s", 3, [tree.xlsx for tree in trees])


def main():
    parts = {part.__name__: part for part in (moves, start, odds, xlsx)}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "archive", "--output", folder / "release.zip", RELEASE], check=True)
        unpack_archive(folder / "release.zip", folder / "release")
        trees = [
            Tree(folder / "release", folder / "old", "games.odds", "models.shows"),
            Tree(Path(__file__).parent.parent, folder / "new", "games.odds.report", "models.shows.library"),
        ]
        print(f"{'Medians':<44}{'1.0.0':>8}{'now':>8}{'share':>8}{'speed':>8}")
        for part in sys.argv[1:] or parts:
            parts[part](trees)


if __name__ == "__main__":
    main()
