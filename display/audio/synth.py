"""The built-in sounds, played from sine waves and noise by one of two bands."""

from collections.abc import Callable, Iterable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from games.shows.theme import SoundName

RATE = 48_000

Wave = NDArray[np.float64]
Voice = Callable[[float, float], Wave]  # Given a MIDI note and a length in seconds.
Chord = tuple[float, float, tuple[int, ...]]  # When, how long, and its notes.
Score = list[tuple[float, Wave]]  # When each part comes in.


def _clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def _gate(t: Wave, attack: float, release: float) -> Wave:
    return np.asarray(np.clip(t / attack, 0, 1) * np.clip((t[-1] - t) / release, 0, 1))


def _noise(seconds: float, centre: float, octaves: float) -> Wave:
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(centre)).standard_normal(count))
    distance = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / centre) / octaves
    wave = np.fft.irfft(spectrum * np.exp(-(distance**2)), count)
    return np.asarray(wave / np.abs(wave).max())


def _hit(seconds: float, centre: float, octaves: float = 1.2) -> Wave:
    t = _clock(seconds)
    return np.asarray(_noise(seconds, centre, octaves) * np.exp(-6 * t / seconds) * _gate(t, 0.001, 0.01))


def _swish(seconds: float, centre: float) -> Wave:
    return np.asarray(_noise(seconds, centre, 1.1) * np.sin(np.pi * (_clock(seconds) / seconds) ** 0.6) ** 2)


def _drum(note: float, seconds: float) -> Wave:
    t = _clock(seconds)
    phase = 2 * np.pi * _hertz(note) * (t + 0.03 * (1 - np.exp(-t / 0.03)))
    return np.asarray(np.sin(phase) * np.exp(-5 * t / seconds) * _gate(t, 0.002, 0.02))


def _bell(note: float, seconds: float) -> Wave:
    t = _clock(seconds)
    phase = 2 * np.pi * _hertz(note) * t
    partials = np.sin(phase) + 0.35 * np.sin(2 * phase) + 0.2 * np.sin(4.07 * phase) * np.exp(-18 * t)
    return np.asarray(0.5 * partials * np.exp(-5 * t / seconds) * _gate(t, 0.002, 0.02))


def _harmonics(phase: Wave, brightness: Wave) -> Wave:
    """Every harmonic at once, each `brightness` times as loud as the one below: the series has a closed form."""
    return np.asarray(np.sin(phase) * (1 - brightness) / (1 + brightness**2 - 2 * brightness * np.cos(phase)))


def _synth(note: float, seconds: float) -> Wave:
    t = _clock(seconds + 0.12)
    brightness = 0.5 + 0.24 * np.exp(-3 * t)
    voices = sum(_harmonics(2 * np.pi * _hertz(note + off) * t + off * 20, brightness) for off in (-0.09, 0, 0.1))
    return np.asarray(0.22 * voices * _gate(t, 0.006, 0.1 + seconds * 0.4))


def _brass(note: float, seconds: float) -> Wave:
    t = _clock(seconds + 0.06)
    # A player scoops up to the note, and adds vibrato as it is held.
    bend = 0.0006 * np.exp(-t / 0.03) + 0.00016 * np.sin(2 * np.pi * 5.6 * t) * np.clip(t * 2 - 0.3, 0, 1)
    brightness = 0.72 * (1 - np.exp(-t / 0.025)) * (0.88 + 0.12 * np.exp(-4 * t))
    return np.asarray(
        0.5 * _harmonics(2 * np.pi * _hertz(note) * (t + bend), brightness) * _gate(t, 0.015, 0.05 + seconds * 0.2)
    )


def _chords(voice: Voice, *chords: Chord) -> Score:
    return [(at, voice(note, length)) for at, length, notes in chords for note in notes]


def _run(start: float, gap: float, notes: Iterable[int], ring: float = 0.6, level: float = 1) -> Score:
    return [(start + step * gap, level * _bell(note, ring)) for step, note in enumerate(notes)]


def _crash(at: float) -> Score:
    return [(at, 0.45 * _hit(2.2, 7000)), (at, 1.3 * _drum(34, 0.9))]


def _clink(at: float, centre: float) -> Score:
    return [(at, _hit(0.04, centre, 0.25)), (at + 0.035, 0.5 * _hit(0.05, centre * 1.3, 0.25))]


def _score(name: SoundName, voice: Voice) -> tuple[float, Score]:
    """How loud the sound is at its peak, and its parts."""
    home, fourth, fifth = (46, 58, 65, 70, 74), (51, 63, 67, 70, 75), (53, 60, 65, 69, 77)
    flat_sixth, flat_seventh, top = (42, 61, 66, 70, 73), (44, 63, 68, 72, 75), (34, 46, 65, 70, 74, 77, 82)
    sparkle = (82, 86, 89, 94, 98, 101)
    tune: tuple[Chord, ...]
    match name:
        case "flip":
            return 0.5, [(0, _hit(0.05, 2600)), (0.02, 0.4 * _swish(0.18, 3200)), (0.2, 0.5 * _bell(82, 0.5))]
        case "deal":
            return 0.2, [(0, _hit(0.07, 3400))]
        case "take":
            return 0.4, [
                (0, 0.3 * _hit(0.03, 3000)),
                (0, 0.6 * _swish(0.32, 1700)),
                (0.36, _drum(50, 0.14)),
                (0.36, 0.5 * _hit(0.05, 1500)),
            ]
        case "whoosh":
            return 0.5, [(0, 0.7 * _swish(0.6, 900)), *_chords(voice, (0.1, 0.1, fifth), (0.28, 0.55, home))]
        case "count":
            return 0.28, _run(0, 0.05, (89, 94) * 6, 0.1) + _run(0.66, 0, (94, 101))
        case "chip":
            return 0.35, _clink(0, 3300) + _clink(0.34, 4100)
        case "pot":
            return 0.6, _chords(voice, (0, 0.12, fourth), (0.2, 0.7, home)) + _run(0.2, 0.06, sparkle)
        case "wild":
            return 0.5, _run(0, 0.045, (70, 72, 74, 76, 78, 80, 82, 86, 89, 94), 0.8)
        case "trump":
            return 0.55, [(0, _drum(41, 0.6)), *_chords(voice, (0, 0.6, fifth)), *_run(0, 0.09, (77, 84, 89))]
        case "round_won":
            return 0.65, _chords(voice, (0, 0.1, home), (0.16, 0.1, fourth), (0.32, 0.9, top)) + _run(
                0.32, 0.06, sparkle
            )
        case "title":
            tune = (0, 0.2, home), (0.36, 0.1, home), (0.54, 0.3, flat_seventh), (0.9, 0.3, fourth), (1.26, 1.4, top)
            return 0.75, _chords(voice, *tune) + _crash(0) + _crash(1.26) + _run(1.26, 0.07, sparkle)
        case "match_won":
            tune = (0, 0.1, fifth), (0.14, 0.1, fifth), (0.28, 0.3, home), (0.7, 0.16, fourth), (0.91, 0.16, fifth)
            return 0.8, _chords(voice, *tune, (1.12, 1.6, top)) + _crash(1.12) + _run(1.12, 0.07, sparkle)
        case "royal_flush":
            climb = [(step * 0.13, 0.11, (note - 12, note)) for step, note in enumerate((65, 70, 74, 77))]
            tune = (0.52, 0.45, top), (1.1, 0.35, flat_sixth), (1.55, 0.35, flat_seventh), (2, 2.2, top)
            return 0.9, _chords(voice, *climb, *tune) + _crash(0) + _crash(2) + _run(2, 0.08, sparkle * 3, level=0.7)
        case "build_up" | "miss":
            return 0.5, [(0, _hit(0.5, 400))]
        case "stop":
            fall = (0, 0.4, (38, 44, 50, 51)), (0.5, 1.3, (33, 39, 45, 46))
            return 0.85, [(0, 2 * _drum(29, 1.4)), (0, _hit(0.5, 400)), *_chords(voice, *fall)]


def synthesise(name: SoundName, band: Literal["synth", "brass"]) -> NDArray[np.int16]:
    """Stereo samples at RATE. Each sound begins on its first sample, so it lines up with its picture."""
    level, score = _score(name, _brass if band == "brass" else _synth)
    dry = np.zeros(max(round(at * RATE) + len(wave) for at, wave in score))
    for at, wave in score:
        dry[round(at * RATE) :][: len(wave)] += wave
    # The hall: each ear hears its own decaying noise.
    tail = _clock(0.9 if level > 0.45 else 0.2)
    hall = np.random.default_rng(1).standard_normal((2, len(tail))) * np.exp(-7 * tail / tail[-1]) * 0.006
    hall[:, 0] = 1
    count = len(dry) + len(tail)
    padded = 1 << count.bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, padded) * np.fft.rfft(hall, padded), padded)[:, :count]
    return np.ascontiguousarray((wet.T * (level * 32767 / np.abs(wet).max())).astype(np.int16))
