"""Brings a sound to a chosen loudness. The board has no FFmpeg, and needs only to be within half a unit."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from display.audio.instruments import RATE

_BLOCK: Final = RATE * 4 // 10
_MOST_BLOCKS: Final = 150  # Of a long piece of music, these are sample enough.
_SILENCE: Final = 1e-7


def weighting(count: int) -> NDArray[np.float64]:
    """How much each frequency of so many samples counts toward loudness, as a share of its power."""
    hertz = np.fft.rfftfreq(count, 1 / RATE)
    high = (hertz / 1500) ** 4
    return np.asarray(hertz**4 / (hertz**2 + 38**2) ** 2 * (1 + 2.51 * high) / (1 + high))


def gated(powers: NDArray[np.float64]) -> float:
    """In LUFS, from the weighted powers of blocks of 400 ms. Silence and the quietest blocks do not count."""
    powers = powers[powers > _SILENCE]
    return float(10 * np.log10(powers[powers >= powers.mean() / 10].mean() if powers.size else _SILENCE) - 0.691)


def _loudness(wave: NDArray[np.float32] | NDArray[np.int16]) -> float:
    """In LUFS, by the weighting and gates of ITU-R BS.1770, where 1 is a full-scale sample."""
    weights = weighting(_BLOCK) * 2 / _BLOCK**2
    starts = range(0, max(1, len(wave) - _BLOCK), max(_BLOCK // 4, len(wave) // _MOST_BLOCKS))
    spectra = (np.fft.rfft(wave[start : start + _BLOCK].astype(np.float32), _BLOCK, axis=0) for start in starts)
    return gated(np.array([weights @ (np.abs(spectrum) ** 2).sum(axis=1) for spectrum in spectra]))


def at_loudness(wave: NDArray[np.float32] | NDArray[np.int16], lufs: float, peak: float) -> NDArray[np.int16]:
    """Stereo samples at that loudness, with whatever comes near `peak` rounded off under it."""
    gain = np.float32(10 ** ((lufs - _loudness(wave)) / 20) / peak)
    levelled = np.empty(wave.shape, np.int16)
    for start in range(0, len(wave), RATE):  # A second at a time, so that a long piece needs no second copy.
        levelled[start : start + RATE] = np.tanh(wave[start : start + RATE] * gain) * np.float32(peak * 32767)
    return levelled
