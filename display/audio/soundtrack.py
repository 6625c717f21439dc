"""Mixes the board's sounds a frame at a time, keeping only those that are still ringing."""

from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from display.audio.synth import RATE
from display.pieces import Sound
from display.sound import samples
from display.themes import Look
from games.shows.theme import SoundName

LEVEL: Final = 0.8  # the board's usual volume, which leaves room for sounds that overlap


class Soundtrack:
    def __init__(self) -> None:
        self._samples: dict[SoundName, NDArray[np.int16]] = {}
        self._ringing: list[tuple[int, NDArray[np.int16]]] = []

    def add(self, look: Look, sounds: Iterable[Sound]) -> None:
        for name, at in sounds:
            if name not in self._samples:
                self._samples[name] = samples(look, name)
            self.ring(self._samples[name], at)

    def ring(self, wave: NDArray[np.int16], at: float) -> None:
        self._ringing.append((round(at * RATE), wave))

    def between(self, first: int, end: int) -> bytes:
        """The mix as 16-bit stereo, at the board's usual volume."""
        return bytes(np.clip(self.mix(first, end) * LEVEL, -32768, 32767).astype(np.int16))

    def mix(self, first: int, end: int) -> NDArray[np.float32]:
        """Samples from `first` up to `end`, which only move forward."""
        self._ringing = [(start, wave) for start, wave in self._ringing if start + len(wave) > first]
        mix = np.zeros((end - first, 2), np.float32)
        for start, wave in self._ringing:
            part = wave[max(0, first - start) : max(0, end - start)]
            mix[max(0, start - first) :][: len(part)] += part
        return mix
