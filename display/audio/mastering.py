"""Brings a whole soundtrack to a delivery loudness, with its peaks held under a ceiling."""

from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from display.audio.instruments import RATE, Wave
from display.audio.loudness import gated, weighting
from display.audio.soundtrack import Mix

_SLICE: Final = RATE // 100  # The gain is worked out for each 10 ms.
# 3.5 dB under full scale. The limit is 2, and AAC adds peaks of its own.
_CEILING: Final = 0.67
_UNDER_A_CLIMAX: Final = 0.75  # All else has a ceiling 2.5 dB lower, or it would be squeezed up to the same loudness.
_RECOVERY: Final = 0.15  # dB to a slice, after a peak
_MOST_GAIN: Final = 30.0  # dB. A stretch with next to nothing in it is not made into a roar.
_FINER: Final = 4  # A true peak may lie between two samples.
_EDGE: Final = 32


def _measured(second: Mix) -> tuple[Wave, Wave]:
    """Each slice's true peak, and its weighted power."""
    ears = np.pad(second, ((0, -len(second) % _SLICE), (0, 0))).T
    count = ears.shape[1]
    spectrum = np.fft.rfft(ears)
    fine = np.abs(np.fft.irfft(spectrum, count * _FINER)).max(0) * _FINER
    fine[: _EDGE * _FINER] = fine[-_EDGE * _FINER :] = 0  # The transform joins the two ends, which rings.
    peaks = np.maximum(fine.reshape(-1, _SLICE * _FINER).max(1), np.abs(ears).max(0).reshape(-1, _SLICE).max(1))
    weighted = np.fft.irfft(spectrum * np.sqrt(weighting(count)).astype(np.float32), count)
    return peaks, (weighted**2).sum(0).reshape(-1, _SLICE).mean(1)


def _limited(peaks: Wave, gain: float) -> Wave:
    """Each slice's gain. It comes down just ahead of a peak, and goes back up slowly."""
    over = np.maximum(0, gain + 20 * np.log10(np.maximum(peaks, 1e-6) / _CEILING))
    ahead = sliding_window_view(np.pad(over, (1, 3)), 5).max(1)
    climb = np.arange(len(ahead)) * _RECOVERY
    held = np.maximum.accumulate(ahead + climb) - climb
    smooth = sliding_window_view(np.pad(held, (2, 0), "edge"), 3).mean(1)
    return np.asarray(10 ** ((gain - smooth) / 20))


def _loudness(powers: Wave) -> float:
    return gated(sliding_window_view(powers, min(40, len(powers)))[::10].mean(1))


class Master:
    """It is given the whole soundtrack, in whole seconds but for the last, and the samples of each climax."""

    def __init__(self, seconds: Iterable[Mix], lufs: float, climaxes: Iterable[range]) -> None:
        peaks, powers = (np.concatenate(each).astype(float) for each in zip(*map(_measured, seconds), strict=True))
        room = np.full(len(peaks), _UNDER_A_CLIMAX)
        for climax in climaxes:
            room[max(0, climax.start // _SLICE) : max(0, climax.stop // _SLICE)] = 1
        gain = 0.0
        for _ in range(12):  # Holding the peaks down takes some loudness away again.
            self._gains = _limited(peaks / room, gain)
            gain = min(_MOST_GAIN, gain + lufs - _loudness(powers * self._gains**2))

    def gains(self, first: int, end: int) -> NDArray[np.float32]:
        """For those samples, counted from the soundtrack's first."""
        near = np.arange(max(0, first // _SLICE - 1), min(len(self._gains), end // _SLICE + 2))
        return np.interp(np.arange(first, end) / _SLICE - 0.5, near, self._gains[near]).astype(np.float32)[:, None]
