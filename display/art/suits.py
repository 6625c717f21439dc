"""The four suits as shapes, 100 units across, and how they are laid out on a number card."""

from display.art.drawing.svg import placed, shape
from display.art.kit import Kit

_STEM = "C5 34 9 42 17 49H-17C-9 42-5 34-4 20"
PATHS = {
    "S": f"M0-50C12-31 46-13 46 11C46 25 36 33 25 33C16 33 9 29 4 20{_STEM}"
    "C-9 29-16 33-25 33C-36 33-46 25-46 11C-46-13-12-31 0-50Z",
    "H": "M0 47C-14 28-48 8-48-19C-48-36-36-45-24-45C-12-45-3-38 0-26C3-38 12-45 24-45C36-45 48-36 48-19"
    "C48 8 14 28 0 47Z",
    "D": "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50Z",
    "C": f"M-4 20C-10 28-17 32-26 32A22 22 0 1 1-15-9A23 23 0 1 1 15-9A22 22 0 1 1 26 32C17 32 10 28 4 20{_STEM}Z",
}

# The pips in each row from the top, and their size.
_PIPS = {
    "2": ((1, 1), 74),
    "3": ((1, 2), 68),
    "4": ((2, 2), 66),
    "5": ((2, 1, 2), 54),
    "6": ((2, 2, 2), 50),
    "7": ((2, 3, 2), 48),
    "8": ((3, 2, 3), 47),
    "9": ((3, 3, 3), 46),
    "10": ((3, 4, 3), 39),
}


def suit_colour(kit: Kit, suit: str) -> str:
    return kit.colours.red_suit if suit in "HD" else kit.colours.black_suit


def pip(suit: str, fill: str, size: float, x: float = 0, y: float = 0) -> str:
    return placed(shape(PATHS[suit], fill), x, y, size / 100)


def pips(rank: str, suit: str, fill: str) -> str:
    rows, size = _PIPS[rank]
    down = 78 if len(rows) == 2 else 52
    across = {"5": 92, "6": 72}.get(rank, size * 1.1 if max(rows) < 4 else size)
    return "".join(
        pip(suit, fill, size, (column - (count - 1) / 2) * across, (row - (len(rows) - 1) / 2) * down)
        for row, count in enumerate(rows)
        for column in range(count)
    )
