"""A video's sound tracks. They are worked out before any picture, since their loudness depends on the whole."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Final, Literal

import numpy as np

from display.audio.instruments import RATE, Samples
from display.audio.mastering import Master
from display.audio.soundtrack import Mix, Soundtrack
from display.outputs.video.film import Take
from display.renderer import Renderer
from display.sound import samples
from games.views.roles import LIVE
from games.views.types import State

Track = Literal["mix", "music", "effects"]

_BOARD_LEVEL: Final = np.float32(LIVE["volume"] / 100)


class Score:
    """Everything that the board would play. The renderer draws nothing, and is of no use afterwards."""

    def __init__(self, renderer: Renderer, before: State, takes: Iterable[Take], fps: Fraction, span: range) -> None:
        self._first, self._end = (round(frame * RATE / fps) for frame in (span.start, span.stop))
        renderer.show(before, 0, settled=True)
        self._soundtrack = Soundtrack(cache(partial(samples, renderer.look)))
        for take in takes:
            if take.frame >= span.stop:
                break
            at = float(take.frame / fps)
            # Sounds that had begun go on; the new view may call off only those that had not.
            self._soundtrack.add(renderer.take_sounds(at))
            renderer.show(take.view, at)
        self._soundtrack.add(renderer.take_sounds())
        self._soundtrack.forget(self._first)
        self._plays = renderer.music(self._first / RATE)

    def _mixes(self, tracks: Sequence[Track]) -> Iterator[list[Mix]]:
        for first in range(self._first, self._end, RATE):
            end = min(first + RATE, self._end)
            plays = [] if list(tracks) == ["effects"] else self._plays
            music, effects = self._soundtrack.music(plays, first, end), self._soundtrack.effects(first, end)
            parts = {"mix": music + effects, "music": music, "effects": effects}
            yield [parts[track] * _BOARD_LEVEL for track in tracks]

    def seconds(self, tracks: Sequence[Track], lufs: float | None) -> Iterator[list[Samples]]:
        """Each second of each track. The first track sets the gain of all, so music and effects add up to the mix."""
        jackpots = [
            range(at.start - self._first, at.stop - self._first) for at in self._soundtrack.stretches_of("royal_flush")
        ]
        master = None if lufs is None else Master((first for first, *_ in self._mixes(tracks[:1])), lufs, jackpots)
        for number, mixes in enumerate(self._mixes(tracks)):
            gains = master.gains(number * RATE, number * RATE + len(mixes[0])) if master else 1
            yield [np.clip(np.rint(mix * gains * 32768), -32768, 32767).astype(np.int16) for mix in mixes]
