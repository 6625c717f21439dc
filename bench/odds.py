"""How long the odds take: python bench/odds.py [--episodes N]"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import quantiles

from games.engine.practice import preset
from games.odds.report import estimates
from games.rounds.base.play import Seating
from games.shows.show import Show
from models.shows.library import Shows

# In a process of its own, as the editor's is, so that starting Python and importing are counted.
FIRST_ESTIMATE = """
import pathlib, sys
from games.odds.report import estimates
from models.shows.library import Shows
show = Shows(pathlib.Path(sys.argv[1])).load(sys.argv[2])
next(report for _, report in estimates(show, int(sys.argv[3]), 10_000, 26, 0) if report)
"""


def timed(label: str, target: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    used = "" if isinstance(result, subprocess.CompletedProcess) else f"{cpu:8.3f} s CPU"
    print(f"{label:<58}{wall:8.3f} s wall {used:<15} {target}", flush=True)


def live_odds(show: Show) -> None:
    rules, rng, seating, times = show.bonus, Random(0), Seating((0, 0), 0, None), []
    assert rules
    for _ in range(1000):
        deal = rules.deal(seating, rng)
        table = rules.open(deal, seating)
        while table.turn is not None:
            start = time.perf_counter()
            rules.odds(table)
            times.append((time.perf_counter() - start) * 1000)
            table = rules.apply(table, rules.advise(table, rng), deal)
    cuts = quantiles(times, n=100)
    print(
        f"Live odds, {len(times):,} tables: median {cuts[49]:.3f} ms, 99th percentile {cuts[98]:.3f} ms; target 0.1 ms"
    )


def budget(data: str, name: str, seats: int, episodes: int) -> None:
    show, who = Shows(Path(data)).load(name), f"{name}, {seats} players"
    command = [sys.executable, "-c", FIRST_ESTIMATE, data, name, str(seats)]
    timed(f"First estimate, {who}", "target 3 s", lambda: subprocess.run(command, check=True))
    timed(
        f"{episodes:,} episodes, {who}", "target 60 s for 10,000", lambda: list(estimates(show, seats, episodes, 26, 0))
    )
    timed(f"Staging a tied match, {who}", "", lambda: preset(show, "tied_match", Random(0), seats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=10_000)
    episodes = parser.parse_args().episodes
    with tempfile.TemporaryDirectory() as data:
        show = Shows(Path(data)).load("pay-cards")
        assert show.bonus
        timed("Exact bonus odds, nothing cached", "target 0.2 s", show.bonus.exact_odds)
        live_odds(show)
        for name, seats in (("pay-cards", 2), ("play-or-pay", 3), ("play-or-pay", 6), ("play-or-pay", 12)):
            budget(data, name, seats, episodes)


if __name__ == "__main__":
    main()
