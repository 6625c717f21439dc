"""The instruments, played from sine waves and noise."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

RATE = 48_000

Wave = NDArray[np.float64]
Samples = NDArray[np.int16]  # Stereo, at RATE.
Voice = Callable[[float, float], Wave]  # Given a MIDI note and a length in seconds.
BandName = Literal["synth", "brass"]


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(note: float) -> float:
    return float(440 * 2 ** ((note - 69) / 12))


def gate(t: Wave, attack: float, release: float) -> Wave:
    return np.asarray(np.clip(t / attack, 0, 1) * np.clip((t[-1] - t) / release, 0, 1))


def noise(seconds: float, centre: float, octaves: float) -> Wave:
    count = round(seconds * RATE)
    spectrum = np.fft.rfft(np.random.default_rng(round(centre)).standard_normal(count))
    distance = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / centre) / octaves
    wave = np.fft.irfft(spectrum * np.exp(-(distance**2)), count)
    return np.asarray(wave / np.abs(wave).max())


def hit(seconds: float, centre: float, octaves: float = 1.2) -> Wave:
    t = clock(seconds)
    return np.asarray(noise(seconds, centre, octaves) * np.exp(-6 * t / seconds) * gate(t, 0.001, 0.01))


def swish(seconds: float, centre: float) -> Wave:
    return np.asarray(noise(seconds, centre, 1.1) * np.sin(np.pi * (clock(seconds) / seconds) ** 0.6) ** 2)


def drum(note: float, seconds: float) -> Wave:
    t = clock(seconds)
    phase = 2 * np.pi * hertz(note) * (t + 0.03 * (1 - np.exp(-t / 0.03)))
    return np.asarray(np.sin(phase) * np.exp(-5 * t / seconds) * gate(t, 0.002, 0.02))


def bell(note: float, seconds: float) -> Wave:
    t = clock(seconds)
    phase = 2 * np.pi * hertz(note) * t
    partials = np.sin(phase) + 0.35 * np.sin(2 * phase) + 0.2 * np.sin(4.07 * phase) * np.exp(-18 * t)
    return np.asarray(0.5 * partials * np.exp(-5 * t / seconds) * gate(t, 0.002, 0.02))


def harmonics(phase: Wave, brightness: Wave | float) -> Wave:
    """Every harmonic at once, each `brightness` times as loud as the one below: the series has a closed form."""
    return np.asarray(np.sin(phase) * (1 - brightness) / (1 + brightness**2 - 2 * brightness * np.cos(phase)))


def synth(note: float, seconds: float) -> Wave:
    t = clock(seconds + 0.12)
    brightness = 0.5 + 0.24 * np.exp(-3 * t)
    voices = sum(harmonics(2 * np.pi * hertz(note + off) * t + off * 20, brightness) for off in (-0.09, 0, 0.1))
    return np.asarray(0.22 * voices * gate(t, 0.006, 0.1 + seconds * 0.4))


def brass(note: float, seconds: float) -> Wave:
    t = clock(seconds + 0.06)
    # A player scoops up to the note, and adds vibrato as it is held.
    bend = 0.0006 * np.exp(-t / 0.03) + 0.00016 * np.sin(2 * np.pi * 5.6 * t) * np.clip(t * 2 - 0.3, 0, 1)
    brightness = 0.72 * (1 - np.exp(-t / 0.025)) * (0.88 + 0.12 * np.exp(-4 * t))
    return np.asarray(
        0.5 * harmonics(2 * np.pi * hertz(note) * (t + bend), brightness) * gate(t, 0.015, 0.05 + seconds * 0.2)
    )


def pad(note: float, seconds: float) -> Wave:
    """Soft strings, which swell and die away slowly."""
    t = clock(seconds + 0.5)
    voices = sum(harmonics(2 * np.pi * hertz(note + off) * t + off * 30, 0.5) for off in (-0.07, 0.07))
    return np.asarray(0.3 * voices * gate(t, 0.35, 0.6))


def pluck(note: float, seconds: float) -> Wave:
    t = clock(seconds)
    tone = harmonics(2 * np.pi * hertz(note) * t, 0.2 + 0.5 * np.exp(-14 * t))
    return np.asarray(0.6 * tone * np.exp(-4 * t / seconds) * gate(t, 0.003, 0.03))


def keys(note: float, seconds: float) -> Wave:
    """An electric piano."""
    t = clock(seconds + 0.1)
    phase = 2 * np.pi * hertz(note) * t
    tone = np.sin(phase + 1.3 * np.exp(-5 * t) * np.sin(phase))
    return np.asarray(0.45 * tone * np.exp(-2 * t) * gate(t, 0.003, 0.12))


def bass(note: float, seconds: float) -> Wave:
    """It has overtones enough to be heard on small speakers."""
    t = clock(seconds)
    return np.asarray(harmonics(2 * np.pi * hertz(note) * t, 0.4 + 0.28 * np.exp(-9 * t)) * gate(t, 0.005, 0.05))


def riser(note: float, seconds: float) -> Wave:
    """A fifth that swells and climbs an octave, with a hiss over it."""
    t = clock(seconds)
    phase = 2 * np.pi * np.cumsum(hertz(note) * 2 ** ((t / seconds) ** 2)) / RATE
    fifth = 0.3 * harmonics(phase, 0.6) + 0.2 * harmonics(1.5 * phase, 0.5)
    return np.asarray((fifth + 0.7 * noise(seconds, 3000, 1.3)) * (0.1 + (t / seconds) ** 2) * gate(t, 0.3, 0.04))


def lead(band: BandName) -> Voice:
    return brass if band == "brass" else synth
