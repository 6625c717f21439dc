"""The hall of fame's measures."""

import heapq
from collections.abc import Iterable, Mapping
from typing import Final

from games.engine.game import Game
from games.results.champions import Reign

PLACES: Final = 5


def royal_pick(game: Game) -> int | None:
    """The pick that completed a royal flush, in an episode that counts."""
    bonus = game.bonus
    if not game.finished or game.struck or bonus is None or not bonus.paid or bonus.table.ended != "royal_flush":
        return None
    return len(bonus.table.picks)


def longest_runs(line: Iterable[Reign]) -> list[Reign]:
    """Of two equal runs, here and below, the earlier keeps its place."""
    return heapq.nlargest(PLACES, line, key=lambda reign: reign.wins)


def biggest_runs(line: Iterable[Reign], currency: str) -> list[Reign]:
    paid = (reign for reign in line if reign.totals.get(currency))
    return heapq.nlargest(PLACES, paid, key=lambda reign: reign.totals[currency])


def by_currency(amounts: Iterable[tuple[str, int]]) -> Mapping[str, int]:
    """Adds like to like."""
    totals: dict[str, int] = {}
    for currency, amount in amounts:
        totals[currency] = totals.get(currency, 0) + amount
    return totals
