"""What a scene's parts draw with."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from display.art import panels
from display.art.kit import Art
from display.art.lettering import label, written
from display.art.stage import wall
from display.pieces import Entrance, Layer, Piece
from display.scenes.boxes import Box
from display.scenes.scene import Scene, Situation


@dataclass
class Builder:
    """Collects the pieces of one shot. Its copies add to the same shot, each with settings of its own."""

    now: Situation
    scene: Scene
    area: Box  # The part of the stage that light may spread over.
    group: str  # Pieces are named within it. Those of a group that two scenes share stay up between them.
    zoom: float = 1  # Stage units to one of this builder's.
    hidden: bool = False
    over_camera: bool = False  # There is no stage behind the pieces.
    entrance: Entrance = "fade"
    delay: float = 0
    pieces: dict[str, Piece] = field(default_factory=dict)
    # Each card that is now in a hand, as it lay face up in the grid, by slot.
    left_from: dict[int, Piece] = field(default_factory=dict)

    def grouped(self, group: str) -> "Builder":
        return replace(self, group=group)

    def zoomed(self, box: Box, zoom: float) -> tuple["Builder", Box]:
        """A builder that draws everything so many times larger, and the same box in its units."""
        zoom = math.floor(zoom * 100 + 1e-6) / 100
        return replace(self, zoom=self.zoom * zoom), Box(*(side / zoom for side in box))

    def enter(self, entrance: Entrance, delay: float = 0) -> None:
        """How the pieces put from now on come in."""
        self.entrance, self.delay = entrance, delay

    def piece(self, full_name: str, art: Art, x: float, y: float, layer: Layer = Layer.WORDS, **more: Any) -> Piece:
        """A piece in stage units. It is not in the shot until it is added."""
        x, y = round(x * self.zoom, 2), round(y * self.zoom, 2)
        return Piece(
            full_name, art.zoomed(self.zoom), x, y, layer, self.entrance, self.delay, hidden=self.hidden, **more
        )

    def add(self, piece: Piece) -> None:
        self.pieces[piece.id] = piece

    def put(self, name: str, art: Art, x: float, y: float, layer: Layer = Layer.WORDS, **more: Any) -> None:
        self.add(self.piece(f"{self.group}/{name}", art, x, y, layer, **more))

    def card(self, full_name: str, art: Art, side: str, x: float, y: float, width: float) -> Piece:
        """A card that can turn and fly. It flips when its `side` changes, and flies when its width does."""
        return self.piece(full_name, art, x, y, Layer.CARD, side=side, width=round(width * self.zoom, 2))

    def panel(self, name: str, box: Box, colour: str = "light", lit: bool = False, rim: float = 1) -> None:
        """`rim` makes its edge, glow and shadow so many times wider."""
        art = panels.panel(round(box.width / rim), round(box.height / rim), colour, lit)
        self.put(name, art.zoomed(rim), box.x, box.y, Layer.PANEL)

    def wall(self, box: Box) -> None:
        """The dark screen behind cards. The stage shows through it, but a camera's picture must not."""
        paint = panels.panel if self.over_camera else wall
        self.put("wall", paint(round(box.width), round(box.height)), box.x, box.y, Layer.LIGHT)

    def caps(self, name: str, text: str, x: float, y: float, size: float, width: float, colour: str = "quiet") -> None:
        """A small heading."""
        self.put(name, label(text.upper(), size, width, colour, role="text", tracking=90), x, y)

    def tag(self, name: str, text: str, x: float, y: float, size: float, width: float, colour: str = "gold") -> None:
        self.put(name, panels.tag(text.upper(), size, width, colour), x, y, Layer.BADGE)

    def sum(
        self, name: str, paint: Callable[[str], Art], amount: int, x: float, y: float, counts_from: int | None = None
    ) -> None:
        """An amount that counts to its new value."""
        text = partial(written, paint(""), **self.now.view["show"]["score_style"])

        def tally(value: int) -> Art:
            return text(value).zoomed(self.zoom)

        self.put(name, text(amount), x, y, amount=amount, tally=tally, counts_from=counts_from)

    def burst(self, box: Box, colour: str = "gold") -> None:
        """Rays of light behind a box, as far as the scene's area lets them reach."""
        if self.over_camera:
            return
        x, y, area = box.x * self.zoom, box.y * self.zoom, self.area
        width = min(box.width * self.zoom + 800, 2 * min(x - area.left, area.right - x) + 300)
        height = min(box.height * self.zoom + 600, 2 * min(y - area.top, area.foot - y))
        art = panels.burst(round(width), round(height), colour)
        self.add(Piece(f"{self.group}/burst", art, x, y, Layer.LIGHT, delay=0.55, hidden=self.hidden))
