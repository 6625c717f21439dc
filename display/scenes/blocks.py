"""Drawings of a fixed size, set in rows and columns and then zoomed to fit a box.

A scene lists a few arrangements of the same blocks, and `fit` takes the one that comes out largest. That is how one
scene suits a wide screen, a tall one and the band under the cameras.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Concatenate, NamedTuple, ParamSpec

from display.scenes.boxes import Box, row_lengths
from display.scenes.builder import Builder
from display.scenes.scene import Part

GAP = 28
MOST_SPREAD = 70  # How much a gap may widen, where there is room to spare.

P = ParamSpec("P")


class Block(NamedTuple):
    width: float
    height: float
    draw: Part


def block(draw: Callable[Concatenate[Builder, Box, P], None]) -> Callable[Concatenate[float, float, P], Block]:
    """Turns `draw(build, box, ...)` into `draw(width, height, ...)`, which returns a block of that size."""

    @wraps(draw)
    def sized(width: float, height: float, /, *arguments: P.args, **options: P.kwargs) -> Block:
        return Block(
            width, height, lambda build, box: draw(replace(build), box.sized(width, height), *arguments, **options)
        )

    return sized


def _widened(gap: float, spare: float, count: int) -> float:
    return gap + min(MOST_SPREAD, max(0, spare) / (count + 1))


def row(*blocks: Block | None, gap: float = GAP) -> Block:
    """Blocks side by side. Any that is None is left out."""
    members = [member for member in blocks if member]
    widths = [member.width for member in members]
    width = sum(widths) + gap * (len(members) - 1)

    def draw(build: Builder, box: Box) -> None:
        between = _widened(gap, box.width - width, len(members))
        used = box.sized(sum(widths) + between * (len(members) - 1), box.height)
        for member, place in zip(members, used.columns(*widths, gap=between), strict=True):
            member.draw(build, place.sized(member.width, member.height))

    return Block(width, max(member.height for member in members), draw)


def column(*blocks: Block | None, gap: float = GAP) -> Block:
    """Blocks one above another. Any that is None is left out."""
    members = [member for member in blocks if member]
    heights = [member.height for member in members]
    height = sum(heights) + gap * (len(members) - 1)

    def draw(build: Builder, box: Box) -> None:
        between = _widened(gap, box.height - height, len(members))
        used = box.sized(box.width, sum(heights) + between * (len(members) - 1))
        for member, place in zip(members, used.rows(*heights, gap=between), strict=True):
            member.draw(build, place.sized(member.width, member.height))

    return Block(max(member.width for member in members), height, draw)


def tilings(blocks: Sequence[Block], gap: float = GAP) -> list[Block]:
    """The blocks in one row, in two rows, and so on."""
    found = []
    for rows in range(1, len(blocks) + 1):
        remaining = iter(blocks)
        lines = [row(*(next(remaining) for _ in range(count)), gap=gap) for count in row_lengths(len(blocks), rows)]
        found.append(column(*lines, gap=gap))
    return found


def scaled(member: Block, zoom: float) -> Block:
    return Block(member.width * zoom, member.height * zoom, lambda build, box: member.draw(*build.zoomed(box, zoom)))


def with_rays(member: Block, colour: str = "gold") -> Block:
    """The block with a burst of light behind it."""

    def draw(build: Builder, box: Box) -> None:
        build.burst(box, colour)
        member.draw(build, box)

    return member._replace(draw=draw)


def fit(build: Builder, box: Box, *arrangements: Block, most: float = 1.25) -> None:
    """Draws the arrangement that comes out largest in the box, or the first of those that reach the `most` zoom."""

    def zoom(arrangement: Block) -> float:
        return min(most, box.width / arrangement.width, box.height / arrangement.height)

    best = max(arrangements, key=zoom)
    best.draw(*build.zoomed(box, zoom(best)))


def on_wall(part: Part, height: float = math.inf) -> Part:
    """A part with a dark screen behind it, so that it can be read over any camera's picture."""

    def draw(build: Builder, box: Box) -> None:
        box = box.sized(box.width, min(height, box.height))
        build.enter("open")
        build.wall(box)
        part(build, box.inset(44, 40))

    return draw


def fitted(*arrangements: Block, most: float = 1.25) -> Part:
    """A part that fits these arrangements to whatever box it is given."""
    return lambda build, box: fit(build, box, *arrangements, most=most)
