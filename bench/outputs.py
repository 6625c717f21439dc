"""Times the browser sources and NDI at 1080p, against a real server.

python -m bench.outputs delay      from a move being sent to a source's first changed frame
python -m bench.outputs load       a move with a window and five sources, beside one with none
python -m bench.outputs memory     the server, the painter and the browser over 50 episodes
python -m bench.outputs ndi        the frames that an NDI receiver gets during play
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from itertools import islice, pairwise, starmap
from pathlib import Path
from random import Random
from statistics import median, quantiles

import click
import psutil
from playwright.sync_api import sync_playwright

from bench.moves import Audience
from games.views.layouts import LAYOUTS
from scripts.platforms.ndi import sending, with_ndi_kept_in
from tests.browsers import chromium
from tests.episodes import NAMES
from tests.outputs.sources import Source, link, painters
from tests.servers import KEY, Server, eventually

FIVE = ("camera", "strip", "grid", "podium", "portrait")
PACE = 0.7  # Seconds between moves: a quick operator, who often cuts an animation short.
# The player clears an area only when it changes. This notes when it first does so for each state.
NOTE_CHANGES = """() => {
  const clear = CanvasRenderingContext2D.prototype.clearRect;
  window.changed = {};
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    queueMicrotask(() => (changed[this.canvas.dataset.seq] ??= Date.now()));
    clear.apply(this, area);
  };
}"""


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder)).start()) as server:
        yield server


@contextmanager
def sources(server, layouts):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium(), args=["--autoplay-policy=no-user-gesture-required"]
        )
        pages = []
        for layout in layouts:
            pages.append(browser.new_page(viewport=dict(zip(("width", "height"), LAYOUTS[layout].size, strict=True))))
            pages[-1].goto(link(server, layout))
            Source(pages[-1]).rests_on(server.state())
        yield pages
        browser.close()


def moves(server, pace=PACE):
    """Plays without end. Gives when each move was sent, how many ms it took, and the state that followed."""
    audience, rng = Audience(server.port, 1), Random(0)
    while True:
        server.begin(*NAMES[bool(server.get("/api/champion")["champion"]) : 2])
        state = server.state()
        while state["legal"]:
            audience.settle(pace)
            move, sent = rng.choice(state["legal"]), time.time()
            took = audience.move(move)[0]
            yield sent, took, (state := server.state())


def spread(times):
    return f"median {median(times):.2f} ms, 95th percentile {quantiles(times, n=20)[-1]:.2f}, of {len(times)}"


@click.group()
def bench():
    pass


@bench.command()
@click.option("--count", default=80)
@click.argument("layouts", nargs=-1, type=click.Choice(list(LAYOUTS)))
def delay(count, layouts):
    for layout in layouts or ["full"]:
        with serving() as server, sources(server, [layout]) as [page]:
            page.evaluate(NOTE_CHANGES)
            sent = {str(state["seq"]): at for at, _, state in islice(moves(server), count)}
            changed = page.evaluate("changed")
        print(layout, spread([changed[seq] - 1000 * at for seq, at in sent.items() if seq in changed]))


@bench.command()
@click.option("--count", default=80)
def load(count):
    """The two servers take turns of ten moves, so that both meet the same noise."""
    env = {**os.environ, "PAYCARDS_KEY": KEY, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with serving() as alone, serving() as watched, sources(watched, FIVE):
        command = [sys.executable, "-m", "cli", "display", "--server", watched.url, "--size", "1920x1080"]
        window = subprocess.Popen(command, env=env)
        try:
            eventually(lambda: len(watched.get("/api/screens")["connected"]) > len(FIVE))
            times = {moves(alone): [], moves(watched): []}
            for _ in range(count // 10):
                for playing, listed in times.items():
                    time.sleep(3)  # The last animation ends.
                    listed += [took for _, took, _ in islice(playing, 10)]
        finally:
            window.kill()
    without, loaded = times.values()
    print(f"No outputs: {spread(without)}\nA window and five sources: {spread(loaded)}")
    print(f"Ratio {median(loaded) / median(without):.2f}")


@bench.command()
@click.option("--episodes", default=50)
def memory(episodes):
    with serving() as server, sources(server, FIVE) as pages:
        ends = (state for *_, state in moves(server, pace=0.1) if not state["legal"])
        for number, state in enumerate(islice(ends, episodes), 1):
            for page in pages:
                Source(page).rests_on(state)
            if number % max(1, episodes // 10) == 0:
                browser = [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]
                parts = {"server": [psutil.Process(server.process.pid)], "painter": painters(server), "pages": browser}
                sizes = {name: sum(each.memory_full_info().uss for each in part) >> 20 for name, part in parts.items()}
                print(f"After {number}:", ", ".join(f"{name} {size} MB" for name, size in sizes.items()), flush=True)


@bench.command()
@click.option("--count", default=40)
@click.option("--layout", default="camera", type=click.Choice([name for name in LAYOUTS if name != "portrait"]))
@click.option("--inside", is_flag=True, hidden=True)
def ndi(count, layout, inside):
    if not inside:
        with tempfile.TemporaryDirectory() as folder:
            print(with_ndi_kept_in(Path(folder), "-m", "bench.outputs", *sys.argv[1:], "--inside"))
        return
    with serving() as server, sending(server, layout) as (sender, mixer):
        mixer.catch_up()
        playing = threading.Thread(target=lambda: list(islice(moves(server), count)))
        counts, meter = [], psutil.Process(sender.pid)
        meter.cpu_percent()
        playing.start()
        while playing.is_alive():
            counts.append((time.perf_counter(), mixer.frames_received()))
            time.sleep(1)
        busy = meter.cpu_percent()

    def rate(before, after):
        return (after[1] - before[1]) / (after[0] - before[0])

    print(f"{rate(counts[0], counts[-1]):.2f} frames a second for {len(counts)} s, on {busy:.0f}% of a core")
    print(f"In the worst second: {min(starmap(rate, pairwise(counts))):.0f}")


if __name__ == "__main__":
    bench()
