"""Rectangles of the stage, and how to divide them."""

import math
from typing import NamedTuple

REST = 0  # As a height or a width: an equal share of what the others leave.
GAP = 16

Place = tuple[float, float]


class Box(NamedTuple):
    """A rectangle about its centre."""

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, foot: float) -> "Box":
        return cls((left + right) / 2, (top + foot) / 2, right - left, foot - top)

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def foot(self) -> float:
        return self.y + self.height / 2

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def inset(self, across: float, down: float) -> "Box":
        return self.sized(self.width - 2 * across, self.height - 2 * down)

    def sized(self, width: float, height: float) -> "Box":
        return Box(self.x, self.y, width, height)

    def clear_of(self, other: "Box", gap: float) -> "Box":
        """The largest part of this box that is to the left of another, above it or below it."""
        if other.left >= self.right or other.top >= self.foot or other.foot <= self.top:
            return self
        parts = (
            Box.between(self.left, self.top, other.left - gap, self.foot),
            Box.between(self.left, self.top, self.right, other.top - gap),
            Box.between(self.left, other.foot + gap, self.right, self.foot),
        )
        return max(parts, key=lambda part: part.width * part.height)

    def rows(self, *heights: float, gap: float = GAP) -> list["Box"]:
        return [Box(self.x, y, self.width, height) for y, height in _divide(self.top, self.height, heights, gap)]

    def columns(self, *widths: float, gap: float = GAP) -> list["Box"]:
        return [Box(x, self.y, width, self.height) for x, width in _divide(self.left, self.width, widths, gap)]

    def cells(self, count: int, columns: int, gap: float = GAP) -> list["Box"]:
        """Equal cells in reading order, each row centred."""
        rows = math.ceil(count / columns)
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [Box(x, y, across - gap, down - gap) for x, y in in_rows(count, rows, across, down, self.x, self.y)]


def _divide(start: float, length: float, parts: tuple[float, ...], gap: float) -> list[tuple[float, float]]:
    """The centre and the length of each part."""
    share = (length - sum(parts) - gap * (len(parts) - 1)) / max(1, parts.count(REST))
    found = []
    for part in parts:
        size = part or share
        found.append((start + size / 2, size))
        start += size + gap
    return found


def spread(count: int, pitch: float, centre: float) -> list[float]:
    return [centre + (place - (count - 1) / 2) * pitch for place in range(count)]


def row_lengths(count: int, rows: int) -> list[int]:
    """As even as can be. Of three rows, the middle one is the odd one out."""
    lengths = [count // rows + (row < count % rows) for row in range(rows)]
    if rows == 3:
        lengths = [lengths[1], count - 2 * lengths[1], lengths[1]]
    return lengths


def in_rows(count: int, rows: int, across: float, down: float, x: float, y: float) -> list[Place]:
    """Places in reading order, each row centred."""
    levels = zip(row_lengths(count, rows), spread(rows, down, y), strict=True)
    return [(at, level) for length, level in levels for at in spread(length, across, x)]
