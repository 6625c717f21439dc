"""Checks of a settled picture's geometry, in stage units."""

import inspect
from itertools import combinations

from pygame import FRect

from display.art.kit import Kit
from display.art.lettering import fit
from display.art.store import PictureStore
from display.layouts import layout_for
from display.pieces import Layer
from display.themes import shipped
from games.views.layouts import LAYOUTS
from games.wording.money import money_text
from tests.display.gallery import pieces

LETTERING = ("label", "headline", "figure", "written")
SHRINK = 4
# Every layout, and the full board on a 4:3 projector and a podium's monitor on its side.
SHAPES = [*((name, layout.size) for name, layout in LAYOUTS.items()), ("full", (1600, 1200)), ("podium", (1080, 1920))]


def painter(piece):
    return piece.art.painter.__name__


class Ruler:
    def __init__(self, layout="full", size=None, theme="modern"):
        self.layout, self.size = layout, size or LAYOUTS[layout].size
        stage = layout_for(layout, self.size).stage
        self.stage = FRect((0, 0), stage)
        self.store = PictureStore(Kit(shipped(theme), (stage[0] // SHRINK, stage[1] // SHRINK), stage=stage))

    def pieces(self, view):
        return list(pieces(view, self.layout, size=self.size).values())

    def ink(self, piece):
        """What the piece covers, less a pixel of rounding all round."""
        surface, left, top = self.store.picture(piece.art)
        corner = (piece.x + left * SHRINK, piece.y + top * SHRINK)
        return FRect(corner, (surface.width * SHRINK, surface.height * SHRINK)).inflate(-2 * SHRINK, -2 * SHRINK)

    def capital_height(self, piece):
        """The size that a piece of lettering comes to, once it has been fitted to its width."""
        art, text = piece.art, None
        if painter(piece) == "written":
            art, text = art.arguments[0], money_text(art.arguments[1], **dict(art.options))
        given = inspect.signature(art.painter).bind(self.store.kit, *art.arguments, **dict(art.options))
        given.apply_defaults()
        asked = given.arguments
        face = self.store.kit.faces[asked.get("role", "display")]
        spacing = {"tracking": asked.get("tracking", 0), "wrap": asked.get("wrap", 0)}
        return fit(text or asked["text"], face, asked["size"], asked["width"], **spacing).size * piece.art.zoom

    def faults(self, view, smallest):
        """Words must be title-safe, large enough, clear of each other and of cards, and inside their panels."""
        found, safe = self.pieces(view), self.stage.scale_by(0.9).inflate(2, 2)
        inked = ((piece, self.ink(piece)) for piece in found if painter(piece) in LETTERING)
        lettering = [(piece, at) for piece, at in inked if at.width > 0]
        panels = [(piece, _rect(piece, *piece.art.arguments[:2])) for piece in found if painter(piece) == "panel"]
        flying = [piece for piece in found if piece.side]
        cards = [
            (piece, self.ink(piece) if painter(piece) == "plate" else _rect(piece, piece.width, piece.width * 1.4, 1))
            for piece in flying
        ]
        for piece, at in lettering:
            if not safe.contains(at):
                yield f"{piece.id} is not title-safe"
            if (height := self.capital_height(piece)) < smallest:
                yield f"{piece.id} is only {height:.1f} high"
        for piece, at in (*lettering, *cards):
            if not all(panel.contains(at) for _, panel in panels if panel.collidepoint(piece.x, piece.y)):
                yield f"{piece.id} runs off its panel"
        for piece, at in (*panels, *cards):
            if not self.stage.scale_by(0.93).contains(at):
                yield f"{piece.id} is too near the edge"
        side_by_side = [(piece, at) for piece, at in panels if piece.layer == Layer.PANEL]
        for group in ([*lettering, *cards], side_by_side):
            for (one, here), (other, there) in combinations(group, 2):
                nested = group is side_by_side and (here.contains(there) or there.contains(here))
                # In a column, each card is meant to show only the top of the one before it.
                fanned = one.side and other.side and one.x == other.x and abs(one.y - other.y) > one.width * 0.44
                if here.inflate(-4, -4).colliderect(there.inflate(-4, -4)) and not (nested or fanned):
                    yield f"{one.id} overlaps {other.id}"


def _rect(piece, width, height, zoom=None):
    zoom = zoom or piece.art.zoom
    return FRect(0, 0, width * zoom, height * zoom).move_to(center=(piece.x, piece.y))
