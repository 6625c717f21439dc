"""The graphics that share the picture with the game: a sponsor's bug, a lower third and a QR code."""

from typing import Final, NamedTuple

from display.art.kit import Art
from display.art.own import pictures
from display.pieces import Entrance, Layer, Piece
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.scene import Situation

BUG_WIDTH: Final = 300
THIRD_HEIGHT: Final = 184
QR_WIDTH: Final = 380
QR_HEIGHT: Final = 506  # Upright, with a heading and two lines.
_WAIT: Final = 0.3  # Each comes in after the game has moved aside.


class Places(NamedTuple):
    """Where a layout puts them."""

    bug: Box
    lower_third: Box
    qr: Box


def bug_at(right: float, y: float, height: float = 68) -> Box:
    return Box(right - BUG_WIDTH / 2, y, BUG_WIDTH, height)


def around_the_game(now: Situation, bug: Box, area: Box, qr_width: float = QR_WIDTH) -> Places:
    """The QR code on the right or, in a tall area, along the foot. The lower third is at the foot of the rest."""
    rest, qr = area.columns(REST, qr_width, gap=24) if area.aspect > 1 else area.rows(REST, 300, gap=24)
    return Places(bug, (rest if now.graphic("qr") else area).rows(REST, THIRD_HEIGHT)[1], qr)


def make_room(build: Builder, box: Box, places: Places, least: tuple[float, float]) -> tuple[Builder, Box]:
    """What the graphics leave of a box. Below the `least` width or height, the game is drawn smaller."""
    rest = box
    if build.now.graphic("qr"):
        rest = rest.clear_of(places.qr, 24)
    if build.now.graphic("lower_third"):
        rest = rest.clear_of(places.lower_third, 42)
    if rest == box:
        return build, box
    build, rest = build.zoomed(rest, min(1, rest.width / least[0], rest.height / least[1]))
    return build, rest.sized(rest.width, min(rest.height, box.height))


def room_for_bug(now: Situation) -> float:
    """How much of the top right corner to leave clear."""
    return BUG_WIDTH + 14 if now.graphic("bug") else 0


def add_overlays(build: Builder, places: Places) -> None:
    def put(name: str, art: Art, x: float, y: float, entrance: Entrance) -> None:
        build.add(Piece(f"graphic/{name}", art, x, y, Layer.GRAPHIC, entrance, _WAIT))

    if bug := build.now.graphic("bug"):
        at = places.bug
        put("bug", pictures.bug(bug["heading"], bug["text"], bug["picture"], at.width, at.height), at.x, at.y, "fade")
    if third := build.now.graphic("lower_third"):
        at, zoom = places.lower_third, places.lower_third.height / THIRD_HEIGHT
        content = third["heading"], third["text"], third["picture"]
        art = pictures.lower_third(*content, at.width / zoom, THIRD_HEIGHT, fills=not build.over_camera)
        put("lower_third", art.zoomed(zoom), at.left, at.y, "from_left")
    if code := build.now.graphic("qr"):
        at, content = places.qr, (code["heading"], code["text"], code["link"])
        if at.aspect > 1:
            art = pictures.qr_panel(*content, at.width, at.height)
        else:
            art = pictures.qr_panel(*content, QR_WIDTH).zoomed(min(at.width / QR_WIDTH, at.height / QR_HEIGHT))
        put("qr", art, at.x, at.y, "rise")
