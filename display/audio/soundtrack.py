"""Mixes the board's effects and music for any stretch of time. Samples are counted from time 0."""

from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from display.audio.instruments import RATE, Samples
from display.audio.music import STOPPING, STOPS, Play
from display.pieces import Sound
from games.shows.theme import BedName, SoundName

Mix = NDArray[np.float32]  # Stereo, where 1 is a full-scale sample.

_TO_ONE = np.float32(1 / 32768)


class Soundtrack:
    """`samples` gives a sound or a bed, or None if it is not ready."""

    def __init__(self, samples: Callable[[SoundName | BedName], Samples | None]) -> None:
        self._samples = samples
        self._ringing: list[tuple[SoundName, int, Samples]] = []

    def add(self, sounds: Iterable[Sound]) -> None:
        """In order of time."""
        for name, at in sounds:
            start = round(at * RATE)
            if name in STOPS:
                self._stop(STOPS[name], start)
            if (wave := self._samples(name)) is not None:
                self._ringing.append((name, start, wave))

    def _stop(self, stopped: SoundName, at: int) -> None:
        for place, (name, start, wave) in enumerate(self._ringing):
            if name == stopped and start <= at < start + len(wave):
                short = wave[: at - start + round(STOPPING * RATE)].copy()
                tail = short[at - start :]
                tail[:] = tail * np.linspace(1, 0, len(tail))[:, None]
                self._ringing[place] = name, start, short

    def forget(self, before: int) -> None:
        self._ringing = [(name, start, wave) for name, start, wave in self._ringing if start + len(wave) > before]

    def stretches_of(self, wanted: SoundName) -> list[range]:
        return [range(start, start + len(wave)) for name, start, wave in self._ringing if name == wanted]

    def effects(self, first: int, end: int) -> Mix:
        mix = np.zeros((end - first, 2), np.float32)
        for _, start, wave in self._ringing:
            if start < end and start + len(wave) > first:
                part = wave[max(0, first - start) : end - start]
                mix[max(0, start - first) :][: len(part)] += part
        return mix * _TO_ONE

    def music(self, plays: Iterable[Play], first: int, end: int) -> Mix:
        mix, numbers = np.zeros((end - first, 2), np.float32), np.arange(first, end)
        for play in plays:
            heard = play.began < end / RATE and play.ends > first / RATE
            if heard and (loop := self._samples(play.name)) is not None:
                gains = np.interp(numbers / RATE, play.times, play.gains).astype(np.float32)
                mix += loop[(numbers - round(play.began * RATE)) % len(loop)] * gains[:, None]
        return mix * _TO_ONE
