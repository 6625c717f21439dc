"""The stage's own slow movement: motes that rise through the light, and glints that travel along the set.

It is a loop of small soft lights, so that little has to be drawn again for it, and a browser can be sent it once.
"""

import math
from bisect import bisect_left
from functools import cached_property
from itertools import accumulate, pairwise
from operator import itemgetter
from random import Random
from typing import Final, NamedTuple

import numpy as np

from display.art.kit import Art, Kit
from display.art.stage import glint, light_paths
from display.motion.effects import Sprite
from display.pieces import Layer

STEPS_A_SECOND: Final = 30
STEPS: Final = 20 * STEPS_A_SECOND  # in the loop
LAYER: Final = Layer.PANEL  # It goes under everything of this layer.
_MOTES: Final = 14


class _Light(NamedTuple):
    art: Art
    path: list[tuple[float, float]]  # From the middle of the stage.
    phase: float
    laps: int
    strength: float


def step_at(t: float) -> int:
    return math.floor(t * STEPS_A_SECOND + 1e-6) % STEPS


class Drift:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._latest: tuple[int, list[Sprite]] = (-1, [])

    @cached_property
    def _tracks(self) -> list[tuple[Art, list[tuple[float, float, float]]]]:
        return [(light.art, self._track(light)) for light in _lights(self._kit)]

    def _track(self, light: _Light) -> list[tuple[float, float, float]]:
        """Its place and its strength at each step. It is dark at both ends of its path."""
        gone = np.array([0, *accumulate(math.dist(*leg) for leg in pairwise(light.path))])
        share = (np.arange(STEPS) * light.laps / STEPS + light.phase) % 1
        x, y = (
            np.interp(share * gone[-1], gone, along) + side / 2
            for along, side in zip(zip(*light.path, strict=True), self._kit.stage, strict=True)
        )
        alpha = light.strength * np.minimum(1, 1.6 * np.sin(share * np.pi) ** 2)
        return list(zip(x.tolist(), y.tolist(), alpha.round(2).tolist(), strict=True))

    def sprites(self, step: int) -> list[Sprite]:
        """The same lights in the same order at every step."""
        if step != self._latest[0]:
            lights = enumerate(self._tracks)
            self._latest = step, [Sprite(LAYER, f"drift/{n}", art, *track[step]) for n, (art, track) in lights]
        return self._latest[1]

    def among(self, sprites: list[Sprite], t: float) -> list[Sprite]:
        place = bisect_left(sprites, LAYER, key=itemgetter(0))
        return [*sprites[:place], *(each for each in self.sprites(step_at(t)) if each.alpha), *sprites[place:]]


def _lights(kit: Kit) -> list[_Light]:
    chance, (width, height) = Random(4), kit.screen()
    colours = ("gold", "gold") if kit.bulbs else ("seat0", "light")
    lights = []
    for number in range(_MOTES):
        # Most are near the sides, which the game leaves uncovered.
        x = (-1) ** number * width / 2 * (0.98 - 0.8 * (number / _MOTES) ** 2)
        foot, sway = height * chance.uniform(0.05, 0.5), chance.uniform(-50, 50)
        path = [(x + sway * math.sin(leg / 3), foot - leg * 44) for leg in range(13)]
        art = glint(chance.choice((26, 38, 54)), colours[number % 3 == 0])
        lights.append(_Light(art, path, chance.random(), 1, 0.75))
    for number, (path, colour) in enumerate(light_paths(kit)):
        for side in (-1, 1):
            lights.append(_Light(glint(84, colour), [(x * side, y) for x, y in path], number * 0.37 % 1, 2, 1))
    return lights
