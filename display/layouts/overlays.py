"""The strip and the grid, which go over a camera's picture, alone or together.

Both lay out the same shot, and each hides the other's pieces. So they never overlap, they keep the same time, and a
card that flies from the grid to a hand passes from one to the other.
"""

from dataclasses import replace

from display.art import panels
from display.art.lettering import label
from display.art.line_up import colour_bars
from display.graphics.overlays import BUG_WIDTH, THIRD_HEIGHT, Places, make_room
from display.layouts.layout import WIDE, Layout, add_flights, confetti, header, mark
from display.pieces import Layer
from display.scenes.blocks import on_wall
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.scene import Situation
from display.scenes.seats import line_height, seats
from games.views.types import Figure

# The grid leaves the left of the picture to the host. The gap between the two holds their glows and shadows.
GRID = Box.between(784, 54, 1824, 724)
STRIP = Box.between(96, 786, 1824, 1026)
BANNER = Box.between(96, 834, 1824, 1026)
HEADER_HEIGHT = 52
FIGURE_WIDTH = 260
# Both draw the show's own graphics, in the very same places, so that either does without the other.
PLACES = Places(
    Box(STRIP.left + BUG_WIDTH / 2, GRID.top + 38, BUG_WIDTH, 76),
    Box.between(STRIP.left, STRIP.foot - THIRD_HEIGHT, STRIP.right, STRIP.foot),
    GRID.columns(REST, 290)[1],  # On the left it would be over the host's face.
)


def _shares_banner(build: Builder) -> bool:
    """Both draw the one banner of a break, a slate or the credits, so that it shows once, alone or together."""
    return not build.now.graphic("lower_third") if build.now.cover else build.scene.name == "break"


def both(grid: Builder, strip: Builder) -> None:
    _grid(replace(grid, hidden=True) if _shares_banner(grid) else grid)
    grid_is_empty = not grid.pieces
    has_third = bool(strip.now.graphic("lower_third"))
    _strip(replace(strip, hidden=True) if has_third else strip)
    if has_third or strip.scene.banner:
        mark(strip, BANNER.right, BANNER.top - 32)
    add_flights(grid)
    screen = Box.between(0, 0, *WIDE)
    if grid_is_empty:
        confetti(strip, screen)
    else:
        confetti(strip, Box.between(0, 0, GRID.left - 60, screen.foot), 32)
        confetti(grid.grouped("grid"), Box.between(GRID.left + 20, 0, screen.right, GRID.foot - 40), 32)


def _grid(build: Builder) -> None:
    scene, box = build.scene, GRID
    if build.now.rehearsal:
        _, box = GRID.rows(44, REST, gap=8)
    (scene.cards or scene.game or on_wall(scene.whole))(*make_room(build, box, PLACES, (900, 600)))
    # Nothing slides in, since it would cross the strip or the host. Panels open, and then what is on them fades in.
    for piece in list(build.pieces.values()):
        if piece.entrance in ("rise", "from_left", "from_right"):
            is_panel = piece.layer == Layer.PANEL
            delay = min(piece.delay, 0.6) + (0 if is_panel else 0.2)
            build.add(piece._replace(entrance="open" if is_panel else "fade", delay=delay))


def _strip(build: Builder) -> None:
    if build.scene.banner:
        build.scene.banner(build, BANNER)
        return
    _, top, line = Box.between(STRIP.left, 0, STRIP.right, STRIP.foot).rows(
        REST, HEADER_HEIGHT, line_height(build), gap=10
    )
    current, playing = build.now.view["round"], build.now.view["stage"] in ("play", "over")
    figures = current.get("figures", [])[:3] if current and playing and not build.scene.line else []
    if figures:
        top, place = top.columns(REST, FIGURE_WIDTH * len(figures), gap=10)
        _figures(build.grouped("figures"), place, figures)
    header(build, top)
    (build.scene.line or seats)(build, line)


def _figures(build: Builder, box: Box, figures: list[Figure]) -> None:
    """The round's running figures, such as the pot, so that the strip tells the game without the grid."""
    build.enter("rise")
    for number, (figure, place) in enumerate(zip(figures, box.columns(*[REST] * len(figures), gap=10), strict=True)):
        build.panel(f"{number}/panel", place, "gold")
        right = place.right - 22
        if suit := figure.get("suit"):
            build.put(f"{number}/suit", panels.medal(36, suit), right - 14, place.y)
            right -= 38
        words = label(figure["label"].upper(), 16, 112, "quiet", "left", "text", 60)
        build.put(f"{number}/label", words, place.left + 22, place.y)
        value = label(figure["text"], 24, right - place.left - 142, "gold", "right")
        build.put(f"{number}/text", value, right, place.y)


class _Overlay(Layout):
    has_set = False

    def places(self, now: Situation) -> Places:
        return PLACES


class Strip(_Overlay):
    def arrange(self, build: Builder) -> None:
        both(replace(build, hidden=True), build)

    def test_card(self, build: Builder, box: Box) -> None:
        build.put("bars", colour_bars(STRIP.width, STRIP.height), STRIP.x, STRIP.y, Layer.PANEL)
        mark(build, STRIP.right - 16, STRIP.top + 36)


class Grid(_Overlay):
    def arrange(self, build: Builder) -> None:
        shared = _shares_banner(build)
        both(build, replace(build, hidden=not shared))
        if not shared:
            mark(build, GRID.right, GRID.top + 22)

    def test_card(self, build: Builder, box: Box) -> None:
        build.put("bars", colour_bars(GRID.width, GRID.height), GRID.x, GRID.y, Layer.PANEL)
        mark(build, GRID.right - 16, GRID.top + 36)
