"""The hall of fame's measures."""

import heapq
from collections.abc import Iterable
from typing import Final

from games.engine.game import Game
from games.results.champions import Reign

PLACES: Final = 5


def royal_pick(game: Game) -> int | None:
    """The pick that completed a royal flush, in an episode that counts."""
    bonus = game.bonus
    if not game.finished or game.struck or bonus is None or not bonus.paid:
        return None
    return bonus.rules.feat(bonus.table)


def longest_runs(line: Iterable[Reign]) -> list[Reign]:
    """Of two equal runs, the earlier comes first."""
    return heapq.nlargest(PLACES, line, key=lambda reign: reign.wins)


def biggest_runs(line: Iterable[Reign], currency: str) -> list[Reign]:
    paid = (reign for reign in line if reign.totals.get(currency))
    return heapq.nlargest(PLACES, paid, key=lambda reign: reign.totals[currency])
