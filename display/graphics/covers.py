"""The graphics that take the game's place: a sponsor's slate and the credits."""

import math
from functools import partial

from display.art.lettering import Align, halves, label
from display.art.own.logo import logo
from display.art.own.pictures import sponsor_plate
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import Block, block, column, fit, fitted, on_wall, row, with_rays
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.scene import Scene, Situation
from display.scenes.titles import show_logo, title
from games.graphics.credits import CROSSING, LINE_EVERY, Credit, credits_in
from games.graphics.types import GraphicView

_OPENS = 0.3  # The first line waits for the panel behind it.
_TO_A_PAGE = 3


def cover_scene(now: Situation, graphic: GraphicView) -> Scene:
    # Each showing is a scene of its own, so that one slate wipes another.
    name = f"{graphic['type']}{graphic['began']}"
    return _credits(now, name, graphic) if graphic["type"] == "credits" else _slate(now, name, graphic)


def _slate(now: Situation, name: str, graphic: GraphicView) -> Scene:
    heading, picture = graphic["heading"], graphic["picture"]
    first, _, second = graphic["text"].partition("\n")

    def arranged(width: float) -> tuple[Block | None, Block | None, Block | None]:
        if picture:
            hero = with_rays(_plate(min(width, 1040), 520, picture))
        else:
            lines = 2 if len(first) > width / 80 and len(halves(first)) > 1 else 1
            line_height = min(220, round(3.2 * width * lines / max(1, len(first))))
            hero = with_rays(title(width, line_height * lines, first, "text", lines))
        words = [line for line in ((first, second) if picture else (second,)) if line]
        return (
            _heading(width, 84, heading) if heading else None,
            hero,
            _strap(width, 70 + 64 * len(words), words) if words else None,
        )

    above, hero, below = arranged(1300)
    beside = [row(hero, column(*arranged(900)[::2]), gap=50)] if picture and (above or below) else []
    whole = fitted(column(above, hero, below, gap=40), column(*arranged(940), gap=50), *beside, most=1.1)
    badge = sponsor_plate(picture, 250, 130) if picture else logo(now.view["show"]["title"], 290)
    banner = Banner(first or heading, badge, heading if first else "", second, ink="text", lift=0 if picture else 18)
    return Scene(name, whole, header=False, banner=banner)


@block
def _heading(build: Builder, box: Box, text: str) -> None:
    build.enter("drop")
    build.tag("heading", text, box.x, box.y, 38, box.width)


@block
def _plate(build: Builder, box: Box, picture: str) -> None:
    build.enter("open", 0.15)
    build.put("plate", sponsor_plate(picture, box.width, box.height), box.x, box.y, Layer.PANEL)


@block
def _strap(build: Builder, box: Box, lines: list[str]) -> None:
    build.enter("rise", 0.5)
    build.panel("strap", box)
    for number, (line, place) in enumerate(
        zip(lines, box.inset(50, 28).rows(*[REST] * len(lines), gap=0), strict=True)
    ):
        size, colour = (30, "gold") if number else (44, "text")
        build.put(f"line{number}", label(line, size, place.width, colour, wrap=22), place.x, place.y)


def _credits(now: Situation, name: str, graphic: GraphicView) -> Scene:
    lines = credits_in(graphic["text"])

    def whole(build: Builder, box: Box) -> None:
        plate = _plate(560, 260, graphic["picture"]) if graphic["picture"] else None
        heading = _heading(620, 84, graphic["heading"]) if graphic["heading"] else None
        if box.aspect > 1:
            side, roll = box.columns(box.width * 0.38, REST, gap=30)
        else:
            side, roll = box.rows(REST, box.height * 0.72, gap=20)
        mark = show_logo(640)
        fit(build, side, column(mark, heading, plate), row(mark, column(heading, plate) if heading or plate else None))
        build.enter("open")
        build.panel("roll", roll)
        _roll(lines, build, roll.inset(40, 6))

    def pages(build: Builder, box: Box) -> None:
        _pages(build.grouped(f"{name}/pages"), box, graphic, [line for line in lines if any(line)])

    return Scene(name, whole, header=False, cards=on_wall(partial(_roll, lines)), banner=pages)


def _roll(lines: list[Credit], build: Builder, box: Box) -> None:
    """Every layout rolls them in the same time, so a lower box has smaller words."""
    size = min(38, box.height * LINE_EVERY / CROSSING * 0.46, box.width / 24)
    # A line is unseen at both ends of its way. On the full board that way is 960 long: two pixels to each frame.
    top, foot, half = box.top, box.foot, box.width / 2 - 18
    for number, (role, name) in enumerate(lines):
        build.enter("roll", _OPENS + number * LINE_EVERY)
        parts: tuple[tuple[Align, float], tuple[Align, float]] = (("right", -18), ("left", 18))
        if not (role and name):
            parts = ("centre", 0), ("centre", 0)
        width = half if role and name else box.width
        arts = (
            label(role.upper(), size * 0.7, width, "gold", parts[0][0], "text", 50, wrap=size * 0.5),
            label(name, size, width, align=parts[1][0], wrap=size * 0.6),
        )
        for part, (text, art, (_, across)) in enumerate(zip((role, name), arts, parts, strict=True)):
            if text:
                build.put(
                    f"credit/{number}/{part}", art, box.x + across, top, start=(0, foot * build.zoom), lasts=CROSSING
                )


def _pages(build: Builder, box: Box, graphic: GraphicView, lines: list[Credit]) -> None:
    """A strip is too low to roll in, so it shows a few at a time."""
    build.enter("open")
    build.panel("panel", box, "gold", True)
    if graphic["heading"]:
        build.tag("heading", graphic["heading"], box.x, box.top, 20, 900)
    count = math.ceil(len(lines) / _TO_A_PAGE)
    each = (graphic["seconds"] - 1) / count
    for page in range(count):
        build.enter("page", _OPENS + page * each)
        shown = lines[page * _TO_A_PAGE :][:_TO_A_PAGE]
        for number, ((role, name), at) in enumerate(
            zip(shown, box.inset(50, 0).columns(*[REST] * len(shown), gap=40), strict=True)
        ):
            small = label(role.upper(), 21 if name else 30, at.width, "gold", role="text", tracking=50)
            build.put(f"{page}/{number}/role", small, at.x, at.y - 34 * bool(name), lasts=each)
            build.put(
                f"{page}/{number}/name", label(name, 40, at.width, wrap=24), at.x, at.y + 20 * bool(role), lasts=each
            )
