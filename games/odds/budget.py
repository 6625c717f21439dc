"""What an episode and a season cost: the simulated match and the exact bonus, added as distributions."""

from collections.abc import Mapping
from math import gcd, sqrt
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.shows.show import Show

_MOST_POINTS: Final = 1 << 14
_RESAMPLES: Final = 40

Chances = NDArray[np.float64]


class Estimate(NamedTuple):
    value: float
    error: float  # one standard error


class Cost(NamedTuple):
    episodes: int
    mean: Estimate
    p95: Estimate
    p99: Estimate
    upper_bound: int  # with no round played again


class _Spread(NamedTuple):
    amounts: Chances
    chances: Chances

    @classmethod
    def of(cls, weights: Mapping[int, float]) -> "_Spread":
        return cls(np.array(list(weights), float), np.array(list(weights.values()), float) / sum(weights.values()))

    @property
    def mean(self) -> float:
        return float(self.amounts @ self.chances)

    @property
    def variance(self) -> float:
        return float((self.amounts - self.mean) ** 2 @ self.chances)

    def transformed(self, step: int, points: int) -> NDArray[np.complex128]:
        """The Fourier transform. An amount between two points of the scale is split between them."""
        places, beyond = np.divmod(self.amounts / step, 1)
        below = np.bincount(places.astype(int), self.chances * (1 - beyond), points)
        return np.fft.rfft(below + np.bincount(places.astype(int) + 1, self.chances * beyond, points))


def replay_bound(show: Show, seats: int) -> int:
    """The most that each round played to break a tie can add."""
    return 0 if show.tiebreak else show.worth(show.rounds[-1].most(seats))


def cost(show: Show, seats: int, match_costs: Mapping[int, int], episodes: int) -> Cost:
    """The cost of so many episodes, given how many simulated matches cost each amount."""
    prizes = {0: 1.0}
    if show.bonus and show.worth(1):
        prizes = {show.worth(prize): float(chance) for prize, chance in show.bonus.exact_odds().prizes.items()}
    match, bonus, matches = _Spread.of(match_costs), _Spread.of(prizes), sum(match_costs.values())
    mean = Estimate(episodes * (match.mean + bonus.mean), episodes * sqrt(match.variance / matches))

    # The scale reaches so far past the mean that what lies beyond it cannot move a percentile.
    highest, unit = max(match_costs) + max(prizes), gcd(*match_costs, *prizes) or 1
    reach = min(episodes * highest, mean.value + 2 * highest + 12 * sqrt(episodes * (match.variance + bonus.variance)))
    step = unit * (int(reach / unit / (_MOST_POINTS - 4)) + 1)
    points = 1 << (int(reach / step) + 3).bit_length()
    exact_part = bonus.transformed(step, points)

    def percentiles(spread: _Spread) -> Chances:
        total = np.fft.irfft((spread.transformed(step, points) * exact_part) ** episodes)
        places = [np.argmax(total.cumsum() >= share - 1e-9) for share in (0.95, 0.99)]
        return np.array([min(int(place) * step, episodes * highest) for place in places], float)

    # The bootstrap: how far the percentiles move when the matches are drawn again from those that were played.
    redrawn = np.random.default_rng(0).multinomial(matches, match.chances, _RESAMPLES) / matches
    errors = np.std([percentiles(match._replace(chances=chances)) for chances in redrawn], axis=0, ddof=1)
    p95, p99 = (Estimate(float(value), float(error)) for value, error in zip(percentiles(match), errors, strict=True))
    return Cost(episodes, mean, p95, p99, episodes * show.upper_bound(seats))
