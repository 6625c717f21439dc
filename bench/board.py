"""The board's speed, in software rendering. Needs no screen.

python bench/board.py frames [--size 3840x2160] [--show play-or-pay] [--theme marquee] [--layout strip] [--graphics]
python bench/board.py memory [--episodes 50]
python bench/board.py live
python bench/board.py rest
"""

import argparse
import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import psutil
import pygame

from display.outputs.feed import Feed, Output
from display.outputs.monitors import start_video
from display.outputs.window import FRAME, Options, Window
from display.renderer import Renderer
from display.sound import Speaker
from display.themes import from_disk
from games.views.layouts import LAYOUTS, backdrop_for
from jobs.priority import favour_frames, starting_up
from tests.display import gallery
from tests.episodes import NAMES
from tests.servers import Server, eventually


def spread(label: str, seconds: Sequence[float]) -> None:
    ordered = sorted(seconds)
    middle, high = (ordered[int(len(ordered) * share)] * 1000 for share in (0.5, 0.99))
    print(f"{label:<34} median {middle:6.2f}  p99 {high:6.2f}  worst {ordered[-1] * 1000:7.2f} ms  of {len(ordered)}")


def size_of(options: argparse.Namespace) -> tuple[int, int]:
    return tuple(map(int, options.size.split("x"))) if options.size else LAYOUTS[options.layout].size


GRAPHICS = {
    ("meet", "intro"): ("lower_third", "bug"),
    ("over", "round1"): ("bug", "qr", "lower_third"),
    ("opening", "round2"): ("slate",),
    ("closing", "closing"): ("credits",),
}


def with_graphics(view: Any, kinds: Sequence[str]) -> Iterator[Any]:
    """Each is put up in turn, and then all are taken down."""
    played = gallery.table()
    for kind in kinds:
        yield {**view, "graphics": gallery.public(gallery.put_up(played, kind))["graphics"]}
    yield view


def episode(options: argparse.Namespace, number: int = 0) -> Iterator[Any]:
    """Every view of an episode: Pay Cards with a royal flush, or one deal of Play or Pay for twelve."""
    if options.show == "pay-cards":
        played = gallery.table([f"{name} {number}" for name in NAMES[:2]], seed=number, picks=gallery.ROYAL)
    else:
        played = gallery.table(NAMES, options.show, seed=number)
    picks = iter(range(1, len(gallery.ROYAL) + 1))
    while True:
        view = gallery.public(played, options.theme)
        view["episode"]["id"] = number
        yield view
        if options.graphics and (kinds := GRAPHICS.get((view["stage"], view["segment"]))):
            yield from with_graphics(view, kinds)
        if played.game.finished or (options.show != "pay-cards" and view["stage"] == "result"):
            return
        if view["stage"] == "play" and view["round"].get("bonus", {}).get("trump"):
            played.move("turn", slot=next(picks))
        else:
            played.step()


def frames(options: argparse.Namespace) -> None:
    """Plays an episode in real time at 60 frames a second, each move as soon as the last has settled.

    Only frames that change the picture count, and a view's first frame includes laying it out.
    """
    renderer = Renderer(size_of(options), from_disk(), options.backdrop, layout=options.layout)
    surface = renderer.surface()
    views = list(episode(options))
    renderer.show({**views[0], "stage": "standby", "episode": None}, 0)
    renderer.draw(surface, 0)
    wall, cpu, first = [], [], []
    for view in views:
        arrived = True
        while arrived or time.perf_counter() < renderer.settles_at:
            start, start_cpu = time.perf_counter(), time.thread_time()
            if arrived:
                renderer.show(view, start)
            if renderer.update(surface, start, live=True) or arrived:
                wall.append(time.perf_counter() - start)
                cpu.append(time.thread_time() - start_cpu)
                first += wall[-1:] * arrived
            arrived = False
            time.sleep(max(0, start + FRAME - time.perf_counter()))
    print(f"{options.show}, {options.theme}, {options.layout}, {renderer.size}")
    spread("every changed frame, wall", wall)
    spread("every changed frame, CPU", cpu)
    spread("each view's first frame, wall", first)
    print(f"frames longer than a 60th of a second: {sum(seconds > FRAME for seconds in wall)}")
    print(f"frames that took more CPU than that: {sum(seconds > FRAME for seconds in cpu)}")
    print(f"memory {psutil.Process().memory_info().rss / 2**20:.0f} MB")


def memory(options: argparse.Namespace) -> None:
    """Episodes back to back with new names, unpaced. All their art is painted, and one frame a view is drawn."""
    renderer = Renderer(size_of(options), from_disk(), options.backdrop, layout=options.layout)
    surface, now = renderer.surface(), 0.0
    for number in range(1, options.episodes + 1):
        for view in episode(options, number):
            renderer.show(view, now)
            renderer.update(surface, now)
            now = max(now, renderer.settles_at) + 1
            renderer.update(surface, now)
            renderer.take_sounds(now)
        if number in (1, 2, 5, options.episodes) or number % 10 == 0:
            print(f"after episode {number:>2}: {psutil.Process().memory_info().rss / 2**20:.0f} MB", flush=True)


class TimedWindow(Window):
    """Notes when each view first changed the picture."""

    shown: dict[int, float]

    def _draw(self, now: float) -> bool:
        changed = super()._draw(now)
        if changed and self._view:
            self.shown.setdefault(self._view["seq"], time.perf_counter())
        return changed

    def is_still(self) -> bool:
        return time.perf_counter() > self._renderer.settles_at


def live(options: argparse.Namespace) -> None:
    """A real server and the real window: from sending each move of an episode to its first frame, and then at rest.

    `rest` makes only the first few moves.

    Under `SDL_VIDEODRIVER=x11 xvfb-run -s "-screen 0 1920x1080x24"` the time includes handing the frame to X.
    """

    def operate() -> None:
        try:
            delays, chance = [], Random(1)
            state = server.begin(*NAMES[: 2 if options.show == "pay-cards" else 4], show=options.show)
            while state["legal"] and len(delays) < (8 if options.measure == "rest" else 100):
                eventually(lambda seq=state["seq"]: seq in window.shown and window.is_still())
                sent = time.perf_counter()
                state = server.move(**chance.choice(state["legal"]))
                delays.append(eventually(lambda seq=state["seq"]: window.shown.get(seq)) - sent)
            eventually(window.is_still)
            spread("move sent to first changed frame", delays)
            start = time.process_time()
            time.sleep(5)
            print(f"CPU at rest, with drift and music, {(time.process_time() - start) * 20:.1f}% of one core")
            print(f"memory {psutil.Process().memory_info().rss / 2**20:.0f} MB")
        finally:
            pygame.event.post(pygame.Event(pygame.QUIT))

    with tempfile.TemporaryDirectory() as data:
        server = Server(Path(data)).start()
        try:
            start_video()
            feed = Feed(lambda: server.url, server.key, Output(sound=True))
            backdrop = backdrop_for(options.layout, options.backdrop, can_be_clear=False)
            window = TimedWindow(
                feed, Speaker(), Options(size=size_of(options), backdrop=backdrop, layout=options.layout)
            )
            window.shown = {}
            feed.start()
            threading.Thread(target=operate).start()
            window.run()
            feed.stop()
        finally:
            server.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("frames", "memory", "live", "rest"))
    parser.add_argument("--layout", default="full", choices=LAYOUTS)
    parser.add_argument("--size", help="Without it, the layout's own.")
    parser.add_argument("--backdrop", help="Without it, the layout's own.")
    parser.add_argument("--show", default="pay-cards")
    parser.add_argument("--theme", default="modern")
    parser.add_argument("--graphics", action="store_true", help="With one of each of the show's own graphics.")
    parser.add_argument("--episodes", type=int, default=50)
    with starting_up():  # as `paycards display` does
        options = parser.parse_args()
    favour_frames()
    {"frames": frames, "memory": memory, "live": live, "rest": live}[options.measure](options)


if __name__ == "__main__":
    main()
