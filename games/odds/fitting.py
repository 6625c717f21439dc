"""Fit to budget: the show's prizes in the same proportions, as round numbers, for a given spend."""

from collections.abc import Callable, Iterable, Mapping
from math import inf, sqrt
from typing import Any, Final, NamedTuple

from games.odds.budget import cost
from games.odds.planning import MEASURES, Measure
from games.odds.simulation import Simulation
from games.refusal import Refusal
from games.shows.problems import Key
from games.shows.settings import MOST_MONEY
from games.shows.show import Show
from games.wording.prose import counted

_ROUND_NUMBERS: Final = sorted(
    {1, 2, 3, 4, 5, 6, 8, MOST_MONEY}
    | {
        lead * 10**power // 10
        for lead in (100, 125, 150, 200, 250, 300, 350, 400, 500, 600, 750, 800)
        for power in range(8)
        if lead * 10**power % 50 == 0
    }
)
_MATCHES: Final = 400
_TRIES: Final = 10


class Fit(NamedTuple):
    prizes: dict[Key, int]
    cost: int  # of the season, by the measure asked for


def fit(
    show: Show,
    seats: int,
    season: int,
    spend: int,
    measure: Measure,
    progress: Callable[[float], None] = lambda done: None,
) -> Fit:
    """The highest prizes found whose cost stays within `spend`, with two standard errors to spare."""
    # Chips with no value yet are given one.
    base = show.prizes() if any(show.prizes().values()) or not show.chips else dict.fromkeys(show.prizes(), 1)
    if not any(base.values()):
        raise Refusal("no_prizes", "Every prize is 0, so there are no proportions to keep. Set some prizes first.")
    tried: dict[tuple[int, ...], tuple[Fit, float]] = {}

    def scaled(factor: float) -> tuple[Fit, float]:
        rounded = round_prizes(base.values(), factor)
        prizes = {key: rounded[amount] for key, amount in base.items()}
        amounts = tuple(prizes.values())
        if amounts not in tried:
            value, error = _measured(repriced(show, prizes), seats, season, measure)
            tried[amounts] = Fit(prizes, round(value)), value + 2 * error
        return tried[amounts]

    _, needed = scaled(0)
    if needed > spend:
        smallest = (
            f"Even the smallest prizes need {show.voice().money(round(needed))} for {counted(season, 'episode')}."
        )
        raise Refusal("budget_too_small", f"{smallest} Spend more, or plan fewer episodes.")
    # Cost is nearly in proportion to the prizes, so the answer lies close to the plain ratio.
    ratio = spend / (scaled(1)[1] or 1)
    low, high = ratio / 4, ratio * 4
    for done in range(_TRIES):
        progress(done / _TRIES)
        middle = sqrt(low * high)
        low, high = (middle, high) if scaled(middle)[1] <= spend else (low, middle)
    return max((found for found, needed in tried.values() if needed <= spend), key=lambda found: found.cost)


def round_prizes(amounts: Iterable[int], factor: float) -> dict[int, int]:
    """Each amount times `factor`, as round as it can be while different amounts stay different and in order."""
    rising = sorted(set(amounts) - {0})
    targets = [amount * min(factor, MOST_MONEY / rising[-1]) for amount in rising]
    rounded, last = {0: 0}, 0
    for amount, below, target, above in zip(rising, [0, *targets], targets, [*targets[1:], inf], strict=False):
        roundest = min(_ROUND_NUMBERS, key=lambda number: abs(number - target))
        # Next best are two figures, then three. A number will do if no other prize is nearer to it.
        choices = [roundest, *(int(float(f"{target:.{figures}g}")) for figures in (2, 3))]
        fitting = (number for number in choices if (below + target) / 2 < number < (target + above) / 2)
        rounded[amount] = last = max(last + 1, next(fitting, round(target)))
    return rounded


def _measured(show: Show, seats: int, season: int, measure: Measure) -> tuple[float, float]:
    if measure == "upper_bound":
        return season * show.upper_bound(seats), 0
    figures = cost(show, seats, Simulation(show, seats, seed=0).play(_MATCHES).costs, season)
    value, error = getattr(figures, measure)
    return value, error


def repriced(show: Show, prizes: Mapping[Key, int]) -> Show:
    settings = show.model_dump(mode="json")
    for (*within, last), amount in prizes.items():
        table: Any = settings
        for part in within:
            table = table[part]
        table[last] = amount
    return Show.model_validate(settings)


def prize_name(show: Show, key: Key) -> str:
    """Such as “Round 1: Full house”."""
    for place, rules in show.parts():
        if key[: len(place)] == place:
            return f"{rules.title}: {rules.prize_name(key[len(place) :], show.voice())}"
    return "Value of a chip"


def summary(show: Show, found: Fit, season: int, spend: int, measure: Measure) -> str:
    money = show.voice().money
    return (
        f"With these prizes the {MEASURES[measure].lower()} for {counted(season, 'episode')} is about "
        f"{money(found.cost)}, against {money(spend)} to spend."
    )
