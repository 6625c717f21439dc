"""The hall of fame's measures."""

import heapq
from collections.abc import Iterable
from typing import Any, Final

from games.engine.game import Game
from games.results.champions import Reign

PLACES: Final = 5


def feat_of(game: Game) -> dict[str, Any]:
    """The feat that an episode's bonus round achieved, such as a royal flush and its pick, as the records keep it."""
    bonus = game.bonus if game.stage == "closing" else None
    if bonus and bonus.paid and bonus.rules.feat and (count := bonus.rules.feat_count(bonus.table)):
        return {"feat": bonus.rules.feat.key, "feat_count": count}
    return {"feat": None, "feat_count": None}


def longest_runs(line: Iterable[Reign]) -> list[Reign]:
    """Of two equal runs, the earlier comes first."""
    return heapq.nlargest(PLACES, line, key=lambda reign: reign.wins)


def biggest_runs(line: Iterable[Reign], currency: str) -> list[Reign]:
    paid = (reign for reign in line if reign.totals.get(currency))
    return heapq.nlargest(PLACES, paid, key=lambda reign: reign.totals[currency])
