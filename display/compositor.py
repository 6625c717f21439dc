"""Puts sprites on a surface, over the stage, a flat colour or nothing."""

from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pygame
from PIL import Image

from display.areas import cover, outside
from display.art.kit import Kit
from display.art.stage import stage
from display.art.store import PictureStore
from display.motion.effects import Sprite
from display.pieces import Layer

# How much is scaled smoothly in one frame, at 1080p: three cards. When more than that is changing size at once, it
# is all moving too fast for rough edges to show.
SMOOTH_PIXELS = 240_000


class Placed(NamedTuple):
    image: pygame.Surface
    place: pygame.Rect
    seen: pygame.Rect  # The part of its place that is on the screen and uncovered.


class Placing:
    """From stage units to the screen's pixels."""

    def __init__(self, kit: Kit) -> None:
        (width, height), (across, down) = kit.size, kit.stage
        self.screen = pygame.Rect(0, 0, width, height)
        self._scale = kit.scale
        self._origin = (width - across * kit.scale) / 2, (height - down * kit.scale) / 2

    def of(self, sprite: Sprite, picture: pygame.Rect) -> tuple[pygame.Rect, pygame.Rect]:
        """A sprite's place, and the part of it that is seen. `picture` is where its art lies around its anchor."""
        place = pygame.Rect(
            self._column(sprite.x) + round(picture.left * sprite.wide),
            round(self._origin[1] + sprite.y * self._scale) + round(picture.top * sprite.high),
            max(1, round(picture.width * sprite.wide)),
            max(1, round(picture.height * sprite.high)),
        )
        seen = place.clip(self.screen)
        if sprite.between:
            start, end = self._column(sprite.between[0]), self._column(sprite.between[1])
            seen = seen.clip(start, 0, end - start, self.screen.height)
        return place, seen

    def _column(self, x: float) -> int:
        return round(self._origin[0] + x * self._scale)


class Compositor:
    def __init__(self, store: PictureStore) -> None:
        self._store = store
        self._scale = store.kit.scale
        self._placing = Placing(store.kit)
        self._screen = self._placing.screen
        self._lights: dict[Sprite, Placed] = {}  # Those that are part of the ground.
        self._ground: pygame.Surface | None = None
        self._frame: dict[Sprite, Placed] = {}
        self._converted: WeakKeyDictionary[pygame.Surface, pygame.Surface] = WeakKeyDictionary()
        self._backdrop = ""
        # Half a screen holds any headline. It is filled now, so that no frame waits for the system to supply it.
        self._scratch = bytearray(b"\xff") * (self._screen.width * self._screen.height * 2)

    def place(self, sprite: Sprite) -> Placed:
        image, left, top = self._store.picture(sprite.art)
        return Placed(image, *self._placing.of(sprite, pygame.Rect(left, top, *image.size)))

    def shows(self, sprites: list[Sprite], backdrop: str) -> bool:
        """Whether this is the frame that was last painted."""
        return backdrop == self._backdrop and sprites == list(self._frame)

    def paint(self, surface: pygame.Surface, sprites: list[Sprite], backdrop: str, whole: bool) -> list[pygame.Rect]:
        """Paints the `whole` frame, or else only where it differs from the last. Returns where."""
        last = self._frame
        frame = {sprite: last.get(sprite) or self.place(sprite) for sprite in sprites}
        areas = [self._screen.copy()] if whole or backdrop != self._backdrop else cover(_differences(last, frame))
        if backdrop != self._backdrop:
            self._lights, self._ground = {}, None
        self._frame, self._backdrop = frame, backdrop
        has_set = bool(sprites) and sprites[0].layer == Layer.SET
        # Over a set, nearly every pixel is opaque or clear, and there the quicker ordinary blend is right.
        clear = backdrop == "transparent" and not has_set
        if backdrop == "stage" or has_set:
            ground = self._light_ground(dict(takewhile(self._is_steady_light, frame.items())))
            ground.set_alpha(None)  # So that it is copied, holes and all.
            surface.blits([(ground, area, area) for area in areas], False)
        else:
            self._lights, self._ground = {}, None
            for area in areas:
                self._fill(surface, area)
        scaled = sum(at.width * at.height for sprite, (_, at, _) in frame.items() if sprite.high != 1)
        smooth = scaled < SMOOTH_PIXELS * self._scale**2
        for sprite, placed in islice(frame.items(), len(self._lights), None):
            if touched := placed.seen.collidelistall(areas):
                image = self._sized(placed.image, placed.place.size, smooth)
                faded = self._premultiplied(image, sprite) if clear else _faded(image, sprite.alpha)
                for index in touched:
                    _blend(surface, faded, placed, areas[index], pygame.BLEND_PREMULTIPLIED * clear)
        if clear:
            for area in areas:
                _straighten(surface, area)
        return areas

    def _sized(self, image: pygame.Surface, size: tuple[int, int], smooth: bool) -> pygame.Surface:
        """Good until the next call: fresh memory for each sprite would cost as much as the scaling."""
        if image.size == size:
            return image
        length = size[0] * size[1] * 4
        if length > len(self._scratch):
            self._scratch = bytearray(length)
        scratch = pygame.image.frombuffer(memoryview(self._scratch)[:length], size, "BGRA")
        return (pygame.transform.smoothscale if smooth else pygame.transform.scale)(image, size, scratch)

    def _premultiplied(self, image: pygame.Surface, sprite: Sprite) -> pygame.Surface:
        """pygame's ordinary blend is only right over something opaque. A still panel is converted only once."""
        if sprite.alpha == 1 and image in self._converted:
            return self._converted[image]
        converted = _faded(image, 1).premul_alpha()
        if sprite.alpha < 1:
            converted.fill((round(255 * sprite.alpha),) * 4, special_flags=pygame.BLEND_RGBA_MULT)
        elif sprite.layer <= Layer.PANEL:
            self._converted[image] = converted
        return converted

    @cached_property
    def _stage(self) -> pygame.Surface:
        painted, surface = self._store.paint(stage()).surface, pygame.Surface(self._screen.size, 0, 32)
        surface.blit(painted, painted.get_rect(center=self._screen.center))
        return surface

    def _fill(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        """Puts the bare backdrop on an area."""
        if self._backdrop == "stage":
            surface.blit(self._stage, area, area)
        else:
            surface.fill((0, 0, 0, 0) if self._backdrop == "transparent" else self._backdrop, area)

    def _light_ground(self, lights: dict[Sprite, Placed]) -> pygame.Surface:
        """The backdrop with its set and steady lights, which are too large to blend again under all that moves."""
        clear = self._backdrop == "transparent"
        areas = cover(_differences(self._lights, lights))
        if self._ground is None:
            self._ground = pygame.Surface(self._screen.size, pygame.SRCALPHA if clear else 0, 32)
            areas = [self._screen]
        if clear:
            self._ground.set_alpha(255)
        for area in areas:
            self._fill(self._ground, area)
            for placed in lights.values():
                _blend(self._ground, _faded(placed.image, 1), placed, area)
        self._lights = lights
        return self._ground

    def _is_steady_light(self, entry: tuple[Sprite, Placed]) -> bool:
        """Whether a light can be merged into the ground. One that is still opening is cheaper to draw directly."""
        sprite = entry[0]
        steady = sprite.layer <= Layer.LIGHT and sprite.alpha == sprite.wide == sprite.high == 1
        return steady and (not sprite.between or any(sprite[:-1] == light[:-1] for light in self._lights))


def _blend(surface: pygame.Surface, image: pygame.Surface, placed: Placed, area: pygame.Rect, flags: int = 0) -> None:
    area = area.clip(placed.seen)
    surface.blit(image, area, area.move(-placed.place.x, -placed.place.y), flags)


def _look(sprite: Sprite, placed: Placed) -> Hashable:
    """The same for two sprites that are less than a pixel apart."""
    return sprite.layer, sprite.id, sprite.art, sprite.alpha, *placed.place


def _differences(last: dict[Sprite, Placed], frame: dict[Sprite, Placed]) -> Iterator[pygame.Rect]:
    gone = {_look(sprite, placed): placed.seen for sprite, placed in last.items() if sprite not in frame}
    for sprite, placed in frame.items():
        if sprite not in last:
            seen, was = placed.seen, gone.pop(_look(sprite, placed), None)
            if was is None:
                yield seen
            elif was != seen:  # Only a wipe or a shutter has moved on.
                yield from (*outside(was, seen), *outside(seen, was))
    yield from gone.values()


def _faded(image: pygame.Surface, opacity: float) -> pygame.Surface:
    image.set_alpha(round(255 * opacity))
    return image


def _straighten(surface: pygame.Surface, area: pygame.Rect) -> None:
    """From premultiplied to straight alpha, in place. Only the few pixels that are partly clear need it."""
    pixels = pygame.surfarray.pixels2d(surface).T[area.top : area.bottom, area.left : area.right]
    partly_clear = (pixels >= 0x01000000) & (pixels < 0xFF000000)
    if (chosen := pixels[partly_clear]).size:
        straight = Image.frombytes("RGBa", (chosen.size, 1), chosen.tobytes()).convert("RGBA")
        pixels[partly_clear] = np.frombuffer(straight.tobytes(), np.uint32)
