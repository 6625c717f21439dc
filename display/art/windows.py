"""The camera layout's set: the stage with holes in it, a frame for each, and covers that close them."""

from copy import copy, deepcopy
from functools import lru_cache

from display.art.drawing import Drawing
from display.art.drawing.bands import Box
from display.art.drawing.colours import BLACK, darker, lighter, mix
from display.art.drawing.svg import box, frame, linear, shape
from display.art.kit import Kit, art
from display.art.panels import light_bulbs, round_the_edge
from display.art.stage import stage

Hole = tuple[float, float, float, float]  # Its centre, from the middle of the stage, and its width and height.
BORDER = 12
REACH = 32  # Of a frame and its glow. The next window is further away than this.


def _pixels(drawing: Drawing, hole: Hole) -> Box:
    x, y, width, height = hole
    left, right = (round((x + side * width / 2) * drawing.scale) - drawing.left for side in (-1, 1))
    top, foot = (round((y + side * height / 2) * drawing.scale) - drawing.top for side in (-1, 1))
    return left, top, right, foot


def _with_edge(hole: Hole) -> Hole:
    """A hole has a dark edge, in case a pixel of the stage shows between it and its frame."""
    x, y, width, height = hole
    return x, y, width + BORDER, height + BORDER


@lru_cache(maxsize=1)
def _whole_stage(kit: Kit) -> Drawing:
    """Kept, so that covering the windows does not have to paint the stage again."""
    drawing = stage().paint(kit)
    drawing.image.putalpha(255)
    return drawing


@art
def stage_with_holes(kit: Kit, holes: tuple[Hole, ...]) -> Drawing:
    drawing = deepcopy(_whole_stage(kit))
    for hole in holes:
        drawing.image.paste(kit.colours.night, _pixels(drawing, _with_edge(hole)))
        drawing.image.paste((0, 0, 0, 0), _pixels(drawing, hole))
    return drawing


@art
def cover(kit: Kit, hole: Hole) -> Drawing:
    """The part of the stage that a hole took out."""
    drawing = copy(_whole_stage(kit))
    left, top, right, foot = _pixels(drawing, _with_edge(hole))
    drawing.image = drawing.image.crop((left, top, right, foot))
    drawing.left, drawing.top = drawing.left + left, drawing.top + top
    return drawing


@art
def black(kit: Kit) -> Drawing:
    drawing = kit.drawing(*kit.screen())
    drawing.image.paste(BLACK, (0, 0, *drawing.image.size))
    return drawing


@art
def window_frame(kit: Kit, width: float, height: float, colour: str, lit: bool) -> Drawing:
    """Nothing of it, not even its glow, falls inside the window."""
    colours, tint = kit.colours, kit.colour(colour)
    drawing = kit.drawing(width + 2 * REACH, height + 2 * REACH)
    outer = box(width + 2 * BORDER, height + 2 * BORDER, BORDER + 2, cut=not kit.bulbs)
    inner = box(width - 4, height - 4)
    if lit and not kit.bulbs:
        kit.glow(drawing, shape(outer, tint), tint, 5, 1.7)
    else:
        kit.shadow(drawing, shape(outer, BLACK), 4)
    if kit.bulbs:
        paint = colours.accent if colour == "gold" else tint
        drawing.draw(
            frame(outer, inner, darker(paint, 0.12) if lit else mix(paint, colours.night, 0.45)),
            shape(outer, stroke=colours.night, width=2.5),
            shape(box(width + 1, height + 1), stroke=colours.gold, width=2),
        )
        light_bulbs(kit, drawing, round_the_edge(width + BORDER + 1, height + BORDER + 1, 8, 20), 3.4, lit)
    else:
        edge = tint if lit or colour == "gold" else mix(tint, colours.panel, 0.35)
        shades = (
            (0, lighter(edge, 0.65)),
            (0.2, edge),
            (0.7, darker(edge, 0.05 if lit else 0.45)),
            (1, lighter(edge, 0.2)),
        )
        drawing.draw(
            linear("rim", -height / 2, height / 2, *shades),
            frame(outer, inner, "rim"),
            frame(box(width + (7 if lit else 14), height + (7 if lit else 14), 5, cut=True), inner, colours.night),
        )
    # A pixel more, since the frame and the hole in the stage are each rounded to the screen.
    drawing.image.paste((0, 0, 0, 0), _pixels(drawing, (0, 0, width + 2 / kit.scale, height + 2 / kit.scale)))
    return drawing
