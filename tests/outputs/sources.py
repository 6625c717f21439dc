"""Browser sources beside pygame's own picture. The tests, the platform trials and the benchmark share it."""

import io
import math
from functools import partial

import numpy as np
import psutil
import pygame
from PIL import Image, ImageFilter

from display.renderer import Renderer
from display.themes import from_disk
from games.views.layouts import LAYOUTS
from tests.display.gallery import hold_the_stage_still
from tests.servers import eventually

# The most that any 8x8 patch may differ, out of 255. A browser and pygame round a little differently.
AT_REST = 3
IN_MOTION = 34  # What a white edge that is one pixel out comes to, in `moving_difference`.

# The page draws only when its browser asks for a frame. This takes over the asking, so that a frame can be held.
_HOLD = """(() => {
  window.asking ??= window.requestAnimationFrame;
  [window.held, window.heldAt] = [[], performance.now()];
  window.requestAnimationFrame = (draw) => held.push(draw);
})()"""
_STEP_TO = """((seq, frame) => {
  const shown = document.querySelector("canvas").dataset;
  const reached = () => Number(shown.seq) === seq && (Number(shown.frame) >= frame || shown.rests === "true");
  for (let time = heldAt - 100; held.length && !reached(); time += 2) held.pop()(time);
  return reached() ? shown.frame : null;
})"""
_RELEASE = "(() => { window.requestAnimationFrame = asking; for (const draw of held) requestAnimationFrame(draw); })()"
_RESTING = "document.querySelector('canvas[data-rests=true]')?.dataset.seq ?? null"


class Source:
    """A Playwright page. Another browser needs only the same `evaluate` and `screenshot`."""

    def __init__(self, page):
        self.page = page

    def picture(self):
        return Image.open(io.BytesIO(self.page.screenshot(omit_background=True))).convert("RGBA")

    def rests_on(self, view):
        eventually(lambda: self.page.evaluate(_RESTING) == str(view["seq"]))

    def comes_to_show(self, picture):
        eventually(lambda: difference(self.picture(), picture) <= AT_REST)


def link(server, layout, seat=0):
    sources = server.get("/api/screens")["sources"]
    return next(each["url"] for each in sources if (each["layout"], each["seat"]) == (layout, seat))


def painters(server):
    return [child for child in psutil.Process(server.process.pid).children() if "jobs.painter" in child.cmdline()]


def as_image(surface):
    mode = "RGBA" if surface.get_flags() & pygame.SRCALPHA else "RGB"
    return Image.frombytes(mode, surface.size, pygame.image.tobytes(surface, mode)).convert("RGBA")


def drawn(view, size, layout, seat=0, data=None, backdrop=None):
    renderer = Renderer(size, from_disk(data), backdrop, layout=layout, seat=seat)
    renderer.show(view, 0)
    return as_image(renderer.still())


def over(colour, picture):
    return Image.alpha_composite(Image.new("RGBA", picture.size, colour), picture).convert("RGB")


def difference(one, other):
    """Of the worst patch. Over black and over white, so that a wrong alpha counts as much as a wrong colour."""
    assert one.size == other.size
    gaps = [np.abs(np.asarray(over(c, one), np.int16) - np.asarray(over(c, other))) for c in ("black", "white")]
    return int(np.asarray(Image.fromarray(np.maximum(*gaps).astype(np.uint8)).reduce(8)).max())


def moving_difference(one, other):
    """The two stretch a turning card with different filters, which moves its edges by up to a pixel."""
    return difference(
        *(each.convert("RGBa").filter(ImageFilter.GaussianBlur(3)).convert("RGBA") for each in (one, other))
    )


def compare_layouts(server, open_source, shrink):
    """Every layout at rest, while a card turns and while one flies to a hand. Returns the worst difference in each.

    `open_source` takes a link and a size. The sizes are the layouts' own, divided by `shrink`.
    """
    hold_the_stage_still(server.data)
    server.begin("Ada", "Grace")
    seat = server.play(lambda state: state["stage"] == "play")["turn"]
    pairs = {}
    for layout, (_, _, (width, height), _) in LAYOUTS.items():
        size, shows = (width // shrink, height // shrink), seat if layout == "podium" else 0
        board = Renderer(size, from_disk(server.data), layout=layout, seat=shows)
        board.show(server.state("screen"), 0)
        pairs[layout] = Source(open_source(link(server, layout, shows), size)), board
    worst, caught_moving = {"at rest": 0, "in motion": 0}, set()
    start = 0
    while not server.state()["players"][seat]["hand"]:
        before, legal = server.state("screen"), server.state()["legal"]
        start += 100
        for source, _ in pairs.values():
            source.rests_on(before)
            source.page.evaluate(_HOLD)
        server.move(**legal[0])
        view = server.state("screen")
        for layout, (source, board) in pairs.items():
            board.show(view, start)
            for wanted in (6, 20):
                frame = int(eventually(partial(source.page.evaluate, f"{_STEP_TO}({view['seq']}, {wanted})")))
                seen = source.picture()
                gap = moving_difference(seen, frame_of(board, start + frame / 60))
                assert gap <= IN_MOTION, f"{layout} differs by {gap} in frame {frame}"
                worst["in motion"] = max(worst["in motion"], gap)
                # The check could fail: a frame that is only a twentieth of a second out would not pass it.
                if moving_difference(seen, frame_of(board, start + (frame - 3) / 60)) > IN_MOTION:
                    caught_moving.add(layout)
            source.page.evaluate(_RELEASE)
            source.rests_on(view)
            gap = difference(source.picture(), frame_of(board, math.inf))
            assert gap <= AT_REST, f"{layout} differs by {gap} at rest"
            worst["at rest"] = max(worst["at rest"], gap)
    assert caught_moving == set(LAYOUTS)
    return worst


def frame_of(board, t):
    surface = board.surface()
    board.draw(surface, t)
    return as_image(surface)
