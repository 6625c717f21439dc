"""Times a move with a spare in step, beside a server with none, and times a first copy and a takeover.

python -m bench.spare [SCREENS ...]
"""

import json
import os
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles

from bench.moves import GAMES, Audience
from bench.records import fill
from tests.episodes import NAMES
from tests.servers import SEEDS, Server, eventually
from tests.spare.pairs import Spare, is_in_step

MOVES = 1200


def compare(folder, show, seats, screens):
    """Both servers have the same deals, and each move goes to one and then the other, so they meet the same noise."""
    with ExitStack() as stack:
        servers = []
        for name in ("alone", "followed"):
            SEEDS.seed(0)
            servers.append(stack.enter_context(closing(Server(folder / name).start())))
        stack.enter_context(closing(Spare(folder / "spare", servers[1].url).start()))
        audiences = [stack.enter_context(closing(Audience(server.port, screens))) for server in servers]
        pairs = []
        while len(pairs) < MOVES:
            for server in servers:  # A rehearsal's moves are saved alike, and no backup follows it.
                state = server.begin(*NAMES[:seats], show=show, rehearsal=True)
            eventually(lambda: is_in_step(servers[1]))
            for audience in audiences:
                audience.settle(0.1)
            episode = []
            while state["legal"] and len(episode) < 100:
                move, took = SEEDS.choice(state["legal"]), [0, 0]
                for which in SEEDS.sample(range(2), 2):
                    took[which], operator, _ = audiences[which].move(move)
                state = json.loads(operator[2:])[1]
                episode.append(took)
            # A spare that had fallen behind would not have been waited for.
            if max(followed for _, followed in episode) < 240 and is_in_step(servers[1]):
                pairs += episode
    return pairs


def copy_and_take_over(folder, episodes, music):
    """Seconds from a spare's start until it is in step, the moves' milliseconds meanwhile, and a takeover's seconds."""
    fill(folder / "main", episodes)
    (folder / "main" / "music").mkdir()
    for track in range(music // 10):
        (folder / "main" / "music" / f"{track}.wav").write_bytes(os.urandom(10 * 2**20))
    with (
        # A real spare has a disk of its own. On this one, its copying would hold up the main server's commits.
        tempfile.TemporaryDirectory(dir="/dev/shm" if sys.platform == "linux" else None) as elsewhere,
        closing(Server(folder / "main").start()) as main,
        closing(Audience(main.port, 1)) as audience,
    ):
        main.begin(*NAMES[:2], rehearsal=True)
        main.move("next")
        audience.settle(0.1)
        with closing(Spare(Path(elsewhere), main.url).start()) as spare:
            began, moves = time.monotonic(), []
            while not is_in_step(main):
                moves += [audience.move({"move": move})[0] for move in ("undo", "redo")]
                time.sleep(0.02)
            copied = time.monotonic() - began
            main.kill()
            began = time.monotonic()
            spare.post("/api/takeover")
            spare.state()
            return copied, moves or [0], time.monotonic() - began


def main():
    print("| Game | Screens | Moves | Alone, median ms | With a spare | Ratio | Alone, 99th ms | With a spare |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for screens in map(int, sys.argv[1:] or (1, 10)):
        for show, seats in GAMES[:2]:
            with tempfile.TemporaryDirectory() as folder:
                alone, followed = zip(*compare(Path(folder), show, seats, screens), strict=True)
            medians = f"{median(alone):.2f} | {median(followed):.2f} | {median(followed) / median(alone):.2f}"
            worst = " | ".join(f"{quantiles(times, n=100)[-1]:.2f}" for times in (alone, followed))
            print(f"| {show}, {seats} | {screens} | {len(alone)} | {medians} | {worst} |", flush=True)
    print("\n| Episodes | Records, MB | Music, MB | In step after, s | Median move, ms | Worst | Takeover, s |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for episodes, music in ((5, 0), (2600, 200)):
        with tempfile.TemporaryDirectory() as folder:
            copied, moves, taken = copy_and_take_over(Path(folder), episodes, music)
            size = Path(folder, "main", "paycards.db").stat().st_size / 2**20
        meanwhile = f"{median(moves):.1f} | {max(moves):.1f}"
        print(f"| {episodes} | {size:.0f} | {music} | {copied:.1f} | {meanwhile} | {taken:.2f} |", flush=True)


if __name__ == "__main__":
    main()
