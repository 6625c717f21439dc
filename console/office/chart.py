"""Where the lines of the winnings chart go. The page draws them as SVG."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Final, NamedTuple

MOST_POINTS: Final = 200


class Chart(NamedTuple):
    """Places are percentages, across from the left and down from the top."""

    points: str
    levels: list[tuple[float, int]]
    marks: list[tuple[float, Sequence[Any]]]  # the episodes that are named along the bottom
    one_day: bool  # so they go by their numbers, not their dates
    budget: float | None
    spent: int
    left: int  # below zero when the budget is overspent
    episodes: int


def chart(spending: Sequence[Sequence[Any]], budget: int) -> Chart:
    """The running total, episode by episode. Each row starts with a tape date and an amount."""
    running = [0, *accumulate(episode[1] for episode in spending)]
    count, most = len(spending), max(running[-1], budget, 4)
    step: int = next(size * 10**power for power in range(20) for size in (1, 2, 5) if size * 10**power * 5 >= most)
    top = -(-most // step) * step

    def down(amount: int) -> float:
        return round(100 - 100 * amount / top, 2)

    shown = [*range(0, count, count // MOST_POINTS + 1), count]
    points = " ".join(f"{100 * at / max(count, 1):.2f},{down(running[at])}" for at in shown)
    one_day = count > 0 and spending[0][0] == spending[-1][0]
    marks = [(100 * at / count, spending[max(at - 1, 0)]) for at in _marked(spending, one_day)]
    levels = [(down(amount), amount) for amount in range(0, top + 1, step)]
    limit = down(budget) if budget else None
    return Chart(points, levels, marks, one_day, limit, running[-1], budget - running[-1], count)


def _marked(spending: Sequence[Sequence[Any]], one_day: bool) -> list[int]:
    """How many episodes have been played at each mark. No two marks say the same."""
    count = len(spending)
    if not count:
        return []
    if one_day:
        return sorted({1, (count + 1) // 2, count})
    ends = spending[0][0], spending[-1][0]
    return [0, count] if spending[count // 2 - 1][0] in ends else [0, count // 2, count]
