"""The built-in effects, played by one of two bands."""

from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from display.audio.instruments import RATE, BandName, Voice, Wave, bell, clock, drum, hit, lead, riser, swish
from display.audio.loudness import at_loudness
from games.shows.theme import SoundName

Chord = tuple[float, float, tuple[int, ...]]  # When, how long, and its notes.
Score = list[tuple[float, Wave]]  # When each part comes in.

# Each sound's loudness in LUFS, and the most that its samples may reach, which leaves room for those that overlap it.
_LEVELS: Final[dict[SoundName, tuple[float, float]]] = {
    "royal_flush": (-13, 0.62),
    "match_won": (-17.5, 0.52),
    "stop": (-17.5, 0.52),
    "title": (-18, 0.52),
    "round_won": (-20, 0.45),
    "pot": (-20, 0.45),
    "build_up": (-20, 0.45),
    "trump": (-20.5, 0.45),
    "wild": (-21, 0.4),
    "whoosh": (-21.5, 0.4),
    "miss": (-22, 0.4),
    "flip": (-23, 0.4),
    "take": (-23, 0.4),
    "count": (-23, 0.2),
    "chip": (-23, 0.35),
    "deal": (-30, 0.18),  # A dozen or more come together.
}


def _chords(voice: Voice, *chords: Chord) -> Score:
    return [(at, voice(note, length)) for at, length, notes in chords for note in notes]


def _run(start: float, gap: float, notes: Iterable[int], ring: float = 0.6, level: float = 1) -> Score:
    return [(start + step * gap, level * bell(note, ring)) for step, note in enumerate(notes)]


def _crash(at: float) -> Score:
    return [(at, 0.45 * hit(2.2, 7000)), (at, 1.3 * drum(34, 0.9))]


def _clink(at: float, centre: float) -> Score:
    return [(at, hit(0.04, centre, 0.25)), (at + 0.035, 0.5 * hit(0.05, centre * 1.3, 0.25))]


def _score(name: SoundName, voice: Voice) -> Score:
    home, fourth, fifth = (46, 58, 65, 70, 74), (51, 63, 67, 70, 75), (53, 60, 65, 69, 77)
    flat_sixth, flat_seventh, top = (42, 61, 66, 70, 73), (44, 63, 68, 72, 75), (34, 46, 65, 70, 74, 77, 82)
    sparkle = (82, 86, 89, 94, 98, 101)
    tune: tuple[Chord, ...]
    match name:
        case "flip":
            return [(0, hit(0.05, 2600)), (0.02, 0.4 * swish(0.18, 3200)), (0.2, 0.5 * bell(82, 0.5))]
        case "deal":
            return [(0, hit(0.07, 3400))]
        case "take":
            return [
                (0, 0.3 * hit(0.03, 3000)),
                (0, 0.6 * swish(0.32, 1700)),
                (0.36, drum(50, 0.14)),
                (0.36, 0.5 * hit(0.05, 1500)),
            ]
        case "whoosh":
            return [(0, 0.7 * swish(0.6, 900)), *_chords(voice, (0.1, 0.1, fifth), (0.28, 0.55, home))]
        case "count":
            return _run(0, 0.05, (89, 94) * 6, 0.1) + _run(0.66, 0, (94, 101))
        case "chip":
            return _clink(0, 3300) + _clink(0.34, 4100)
        case "pot":
            return _chords(voice, (0, 0.12, fourth), (0.2, 0.7, home)) + _run(0.2, 0.06, sparkle)
        case "wild":
            return _run(0, 0.045, (70, 72, 74, 76, 78, 80, 82, 86, 89, 94), 0.8)
        case "trump":
            return [(0, drum(41, 0.6)), *_chords(voice, (0, 0.6, fifth)), *_run(0, 0.09, (77, 84, 89))]
        case "round_won":
            return _chords(voice, (0, 0.1, home), (0.16, 0.1, fourth), (0.32, 0.9, top)) + _run(0.32, 0.06, sparkle)
        case "title":
            tune = (0, 0.2, home), (0.36, 0.1, home), (0.54, 0.3, flat_seventh), (0.9, 0.3, fourth), (1.26, 1.4, top)
            return _chords(voice, *tune) + _crash(0) + _crash(1.26) + _run(1.26, 0.07, sparkle)
        case "match_won":
            tune = (0, 0.1, fifth), (0.14, 0.1, fifth), (0.28, 0.3, home), (0.7, 0.16, fourth), (0.91, 0.16, fifth)
            return _chords(voice, *tune, (1.12, 1.6, top)) + _crash(1.12) + _run(1.12, 0.07, sparkle)
        case "royal_flush":
            climb = [(step * 0.13, 0.11, (note - 12, note)) for step, note in enumerate((65, 70, 74, 77))]
            tune = (0.52, 0.45, top), (1.1, 0.35, flat_sixth), (1.55, 0.35, flat_seventh), (2, 2.2, top)
            return _chords(voice, *climb, *tune) + _crash(0) + _crash(2) + _run(2, 0.08, sparkle * 3, level=0.7)
        case "build_up":
            return _build_up(voice)
        case "miss":
            return [(0, 0.6 * drum(46, 0.5)), *_chords(voice, (0, 0.2, (56, 63, 68)), (0.26, 0.6, (53, 60, 65)))]
        case "stop":
            # Small speakers give nothing below 200 Hz or so, so the weight is in the middle.
            fall = (0, 0.4, (50, 56, 62, 63, 68, 74)), (0.5, 1.3, (45, 57, 63, 64, 69, 75))
            slams = [(at, part) for at in (0, 0.5) for part in (0.6 * drum(40, 0.7), 1.2 * hit(0.6, 900))]
            return slams + _chords(voice, *fall)


def _build_up(voice: Voice) -> Score:
    """A drum roll and a rising chord, struck as each pair of lamps lights. It breaks off just before the card turns."""
    snare = hit(0.11, 1900, 1.6)
    roll = [(step / 19, (0.1 + 0.5 * (step / 53) ** 2) * (1 - 0.25 * (step % 2)) * snare) for step in range(54)]
    strikes = (0, (41, 53, 60)), (0.8, (53, 60, 65)), (1.5, (54, 61, 66)), (2.2, (56, 63, 68))
    return [
        (0, riser(53, 2.9)),
        *roll,
        *((at, 0.9 * drum(46, 0.5)) for at, _ in strikes),
        *((at, 0.7 * voice(note, 0.3)) for at, notes in strikes for note in notes),
    ]


def synthesise(name: SoundName, band: BandName) -> NDArray[np.int16]:
    """Stereo samples at RATE. Each sound begins on its first sample, so it lines up with its picture."""
    score = _score(name, lead(band))
    dry = np.zeros(max(round(at * RATE) + len(wave) for at, wave in score))
    for at, wave in score:
        dry[round(at * RATE) :][: len(wave)] += wave
    # The hall: each ear hears its own decaying noise.
    tail = clock(0.2 if name in ("deal", "take", "count", "chip") else 0.9)
    hall = np.random.default_rng(1).standard_normal((2, len(tail))) * np.exp(-7 * tail / tail[-1]) * 0.006
    hall[:, 0] = 1
    count = len(dry) + len(tail)
    padded = 1 << count.bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, padded) * np.fft.rfft(hall, padded), padded)[:, :count]
    return at_loudness(wet.T.astype(np.float32), *_LEVELS[name])
