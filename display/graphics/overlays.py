"""The graphics that go over the game: a sponsor's bug, a lower third and a QR code."""

from typing import Final, NamedTuple

from display.art.kit import Art
from display.art.own import pictures
from display.pieces import Entrance, Layer, Piece
from display.scenes.boxes import Box, Place
from display.scenes.builder import Builder
from display.scenes.scene import Situation

BUG_WIDTH: Final = 300
THIRD_HEIGHT: Final = 170
QR_WIDTH: Final = 380
_PAINTING: Final = 0.15  # Each waits this long, so that no frame waits for it to be painted.


class Places(NamedTuple):
    """Where a layout puts them. One with no place is left out."""

    bug: Box
    lower_third: Box | None = None  # The most room that it may take.
    qr: Place | None = None  # The middle of its foot.


def bug_at(right: float, y: float, height: float = 68) -> Box:
    return Box(right - BUG_WIDTH / 2, y, BUG_WIDTH, height)


def along_the_foot(bug: Box, area: Box) -> Places:
    """The lower third on the left, and the QR code on the right or, in a narrow area, above it."""
    narrow = area.width < 1200
    right = area.right if narrow else area.right - QR_WIDTH - 24
    third = Box.between(area.left, area.foot - THIRD_HEIGHT, right, area.foot)
    return Places(bug, third, (area.right - QR_WIDTH / 2, third.top - 40 if narrow else area.foot))


def room_for_bug(now: Situation) -> float:
    """How much of the top right corner to leave clear."""
    return BUG_WIDTH + 14 if now.graphic("bug") else 0


def add_overlays(build: Builder, places: Places) -> None:
    def put(name: str, art: Art, x: float, y: float, entrance: Entrance) -> None:
        build.add(Piece(f"graphic/{name}", art, x, y, Layer.GRAPHIC, entrance, _PAINTING))

    if bug := build.now.graphic("bug"):
        at = places.bug
        put("bug", pictures.bug(bug["heading"], bug["text"], bug["picture"], at.width, at.height), at.x, at.y, "fade")
    if (third := build.now.graphic("lower_third")) and (room := places.lower_third):
        art = pictures.lower_third(third["heading"], third["text"], third["picture"], room.width, room.height)
        put("lower_third", art, room.left, room.y, "from_left")
    if (code := build.now.graphic("qr")) and places.qr:
        put("qr", pictures.qr_panel(code["heading"], code["text"], code["link"], QR_WIDTH), *places.qr, "rise")
