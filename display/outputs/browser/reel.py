"""The frames that follow a view, as lists of pictures and their places, worked out ahead of the clock."""

import math
from typing import NamedTuple

import pygame

from display.art.stage import stage
from display.compositor import Placing
from display.motion.drift import STEPS, Drift
from display.motion.effects import Sprite
from display.outputs.browser.album import Album, Png
from display.renderer import Renderer

FPS = 60


class Stamp(NamedTuple):
    """A sprite in pixels. Only the columns from `seen_left` to `seen_right` are drawn."""

    png: Png
    left: int
    top: int
    width: int
    height: int
    alpha: int
    seen_left: int
    seen_right: int
    layer: int


class Frame(NamedTuple):
    number: int  # Counted from the view's arrival.
    stamps: list[Stamp]  # From the back to the front.


# Each light of the stage's drift, with its left, top and alpha at every step, in one flat list.
Loop = list[tuple[Png, list[int]]]


def loop_of(drift: Drift, album: Album) -> Loop:
    placing = Placing(album.kit)
    loop: Loop = [(album.png(sprite.art), []) for sprite in drift.sprites(0)]
    for step in range(STEPS):
        for (png, track), sprite in zip(loop, drift.sprites(step), strict=True):
            track += (*placing.of(sprite, png.box)[0].topleft, round(255 * sprite.alpha))
    return loop


class Reel:
    """From frame `first`, every `step`th, up to the one in which the picture is at rest."""

    def __init__(self, renderer: Renderer, album: Album, start: float, first: int = 0, step: int = 1) -> None:
        self._renderer, self._album, self._step = renderer, album, step
        self._placing = Placing(album.kit)
        self._stamps: dict[Sprite, Stamp] = {}
        self._last = math.ceil(max(0, renderer.settles_at - start) * FPS)
        self._next: int | None = min(first, self._last)
        self.start = start
        self.fill = {"stage": "#000000", "transparent": None}.get(renderer.backdrop, renderer.backdrop)
        self._behind = [self._stage()] if renderer.backdrop == "stage" else []

    @property
    def ended(self) -> bool:
        return self._next is None

    @property
    def due(self) -> float:
        """When the next frame is to be shown."""
        return math.inf if self._next is None else self.start + self._next / FPS

    def frame(self) -> Frame:
        """The next one. It paints whatever art is new."""
        number = self._next
        assert number is not None
        sprites = self._renderer.sprites(self.due)
        self._next = None if number == self._last else min(number + self._step, self._last)
        self._stamps = {sprite: self._stamps.get(sprite) or self._stamp(sprite) for sprite in sprites}
        seen = [stamp for stamp in self._stamps.values() if stamp.seen_left < stamp.seen_right]
        return Frame(number, [*self._behind, *seen])

    def _stamp(self, sprite: Sprite) -> Stamp:
        png = self._album.png(sprite.art)
        place, seen = self._placing.of(sprite, png.box)
        return _stamped(png, place, seen, round(255 * sprite.alpha), sprite.layer)

    def _stage(self) -> Stamp:
        png, screen = self._album.png(stage()), self._placing.screen
        place = png.box.move_to(center=screen.center)
        return _stamped(png, place, place.clip(screen), 255, 0)


def _stamped(png: Png, place: pygame.Rect, seen: pygame.Rect, alpha: int, layer: int) -> Stamp:
    return Stamp(png, place.left, place.top, place.width, place.height, alpha, seen.left, seen.right, int(layer))
