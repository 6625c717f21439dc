"""The built-in music. Each bed is played onto a ring, so that its end runs into its start with no join."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Final

import numpy as np
from numpy.typing import NDArray

from display.audio.instruments import RATE, BandName, Voice, Wave, bass, bell, drum, hit, keys, lead, pad, pluck
from display.audio.loudness import at_loudness
from games.shows.theme import BedName

LOUDNESS: Final = -36.5  # LUFS, which is over 12 under every effect
PEAK: Final = 0.12
STEPS: Final = 16  # to a bar

Chord = tuple[int, tuple[int, int, int, int]]  # Its bass note, and the notes above.
Tune = Sequence[tuple[int, int, int]]  # Each note's step, its length in steps, and its pitch.

# All is in B flat, like the effects, so that no effect clashes with the bed under it.
_HOME: Chord = 34, (58, 62, 65, 72)
_SECOND: Chord = 36, (58, 63, 67, 72)
_THIRD: Chord = 38, (57, 62, 65, 72)
_FOURTH: Chord = 39, (58, 63, 67, 74)
_FIFTH: Chord = 41, (58, 60, 65, 72)
_SIXTH: Chord = 31, (58, 62, 67, 74)
_FLAT_SEVENTH: Chord = 32, (56, 60, 63, 70)
_MINOR: Chord = 34, (58, 61, 65, 72)
_MINOR_SIXTH: Chord = 34, (58, 61, 66, 73)
_MINOR_FOURTH: Chord = 34, (58, 63, 66, 72)
_UNRESOLVED: Chord = 34, (57, 60, 65, 72)

# It opens with the rhythm of the title's fanfare.
_THEME: Tune = (
    *((0, 3, 70), (3, 1, 70), (4, 2, 74), (6, 4, 77), (12, 2, 74), (14, 2, 77), (16, 6, 75), (22, 6, 72)),
    *((32, 3, 70), (35, 1, 70), (36, 2, 75), (38, 4, 79), (44, 2, 77), (46, 2, 75), (48, 12, 77)),
    *((64, 3, 79), (67, 1, 79), (68, 2, 77), (70, 4, 74), (76, 2, 70), (78, 2, 74), (80, 6, 75), (86, 6, 79)),
    *((96, 3, 82), (99, 3, 79), (102, 4, 75), (108, 2, 77), (110, 2, 79), (112, 6, 77), (118, 6, 72)),
)


class _Ring:
    def __init__(self, tempo: int, chords: Sequence[Chord]) -> None:
        """A chord lasts a bar."""
        self.chords = chords
        self.step = round(RATE * 15 / tempo)
        self.ears = np.zeros((2, self.step * STEPS * len(chords)), np.float32)
        self._note = cache(lambda voice, note, steps: voice(note, steps * self.step / RATE))

    def put(self, step: int, wave: Wave, level: float, side: float = 0) -> None:
        """`side` runs from -1, the left, to 1."""
        start = step * self.step % self.ears.shape[1]
        both = np.outer(np.float32(level) * np.array([1 - side, 1 + side], np.float32), wave.astype(np.float32))
        fits = min(len(wave), self.ears.shape[1] - start)
        self.ears[:, start : start + fits] += both[:, :fits]
        self.ears[:, : len(wave) - fits] += both[:, fits:]

    def play(self, voice: Voice, step: int, steps: int, note: int, level: float, side: float = 0) -> None:
        self.put(step, self._note(voice, note, steps), level, side)

    def beat(self, wave: Wave, pattern: str, level: float, side: float = 0, from_bar: int = 0) -> None:
        """In a pattern, each step is a rest or a strength from 1 to 9."""
        for step in range(from_bar * STEPS, STEPS * len(self.chords)):
            if (mark := pattern[step % len(pattern)]) != ".":
                self.put(step, wave, level * int(mark) / 9, side)

    def chords_on(self, voice: Voice, rhythm: dict[int, int], level: float) -> None:
        """`rhythm` gives the steps of each bar on which the chord is struck, and for how long."""
        for bar, (_, notes) in enumerate(self.chords):
            for step, steps in rhythm.items():
                for note, side in zip(notes, (-0.5, 0.5, -0.25, 0.25), strict=True):
                    self.play(voice, bar * STEPS + step, steps, note, level, side)

    def bass_line(self, line: Tune, level: float) -> None:
        """Its pitches are counted up from each chord's bass note."""
        for bar, (root, _) in enumerate(self.chords):
            for step, steps, above in line:
                self.play(bass, bar * STEPS + step, steps, root + above, level)

    def ripple(self, voice: Voice, pattern: str, level: float, bars: range | None = None) -> None:
        """Each step is a rest or one of the chord's notes, an octave up. It echoes from side to side."""
        for bar in bars or range(len(self.chords)):
            for step, mark in enumerate(pattern):
                if mark != ".":
                    note = self.chords[bar][1][int(mark)] + 12
                    for later, share, side in ((0, 1, 0), (3, 0.35, -0.9), (6, 0.16, 0.9)):
                        self.play(voice, bar * STEPS + step + later, 3, note, level * share, side)

    def drums(self, level: float) -> None:
        self.beat(drum(38, 0.22), "9...9...9...9...", level)
        self.beat(hit(0.16, 1800, 1.5), "....9.......9..." * 3 + "....9.......9.47", level * 0.75)
        self.beat(hit(0.05, 9000, 0.6), "3283", level * 0.4, 0.3)


def _walk_in(band: BandName) -> _Ring:
    ring = _Ring(116, [_HOME, _HOME, _FLAT_SEVENTH, _FOURTH, _HOME, _SIXTH, _FOURTH, _FIFTH])
    ring.drums(0.6)
    ring.bass_line([(0, 3, 0), (3, 1, 0), (6, 2, 12), (8, 3, 0), (11, 1, 7), (14, 2, 12)], 0.4)
    ring.chords_on(pad, {0: 16}, 0.22)
    ring.chords_on(keys if band == "brass" else pluck, {0: 2, 3: 2, 6: 3, 10: 2, 12: 3}, 0.3)
    ring.ripple(bell, "3..2..1.2..3..2.", 0.22, range(4, 8))
    return ring


def _play(band: BandName) -> _Ring:
    """It has no tune and few high notes, since the host talks over it."""
    first = [_HOME, _HOME, _SIXTH, _SIXTH, _FOURTH, _FOURTH, _FIFTH, _FIFTH]
    ring = _Ring(104, [*first, _SIXTH, _THIRD, _FOURTH, _HOME, _SECOND, _THIRD, _FOURTH, _FIFTH])
    ring.beat(drum(38, 0.2), "9.....5.8.......", 0.45)
    ring.beat(hit(0.04, 8000, 0.6), "4.8.4.83", 0.16, 0.3)
    ring.beat(hit(0.04, 1500, 0.4), "....9.......9...", 0.26, -0.2, from_bar=8)
    ring.bass_line([(0, 5, 0), (6, 2, 0), (8, 5, 0), (14, 2, 12)], 0.3)
    ring.chords_on(pad, {0: 16}, 0.26)
    voice = keys if band == "brass" else pluck
    ring.ripple(voice, "0...2...1...2...", 0.2, range(8))
    ring.ripple(voice, "0.2.1.3.0.2.1.2.", 0.18, range(8, 16))
    return ring


def _tension(band: BandName) -> _Ring:
    """A heartbeat and a clock, under chords that never come home."""
    ring = _Ring(
        126, [_MINOR, _MINOR, _MINOR_SIXTH, _MINOR_SIXTH, _MINOR_FOURTH, _MINOR_FOURTH, _UNRESOLVED, _UNRESOLVED]
    )
    ring.beat(drum(40, 0.25), "9.6.....", 0.8)
    ring.beat(hit(0.025, 3200, 0.3), "9...5...", 0.3, 0.4)
    ring.bass_line([(step, 1, 12) for step in range(0, STEPS, 2)], 0.3)
    ring.chords_on(pad, {0: 16}, 0.34)
    ring.ripple(keys if band == "brass" else pluck, "3.....2.....3...", 0.16)
    return ring


def _credits(band: BandName) -> _Ring:
    ring = _Ring(124, [_HOME, _FLAT_SEVENTH, _FOURTH, _FIFTH, _SIXTH, _SECOND, _FOURTH, _FIFTH])
    ring.drums(0.65)
    ring.put(0, hit(1.6, 7000), 0.25)
    ring.bass_line([(step, 2, 12 if step % 4 else 0) for step in range(0, STEPS, 2)], 0.36)
    ring.chords_on(pad, {0: 16}, 0.26)
    ring.chords_on(keys, {2: 1, 6: 2, 10: 1, 14: 2}, 0.22)
    for step, steps, note in _THEME:
        for later, drop, level, side in ((0, 0, 0.7, 0), (0, 12, 0.35, 0.2), (3, 0, 0.16, -0.8)):
            ring.play(lead(band), step + later, steps, note - drop, level, side)
    return ring


_BEDS: Final[dict[BedName, Callable[[BandName], _Ring]]] = {
    "walk_in": _walk_in,
    "play": _play,
    "tension": _tension,
    "credits": _credits,
}


def compose(name: BedName, band: BandName) -> NDArray[np.int16]:
    """One turn of the loop, as stereo samples at RATE."""
    return at_loudness(_BEDS[name](band).ears.T, LOUDNESS, PEAK)
