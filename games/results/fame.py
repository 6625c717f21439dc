"""The hall of fame's measures, and how a champion's run compares."""

import heapq
from collections.abc import Iterable, Sequence
from typing import Any, Final

from games.engine.game import Game
from games.results.champions import Reign, Run, retires
from games.wording.voice import Voice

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


def fact_about(run: Run, earlier: Sequence[Reign], currency: str, win_limit: int, voice: Voice) -> str:
    """One true thing for the host to say of a returning champion. `earlier` is every run that ended before theirs."""
    if not earlier:
        return voice.say("fact_first")
    record = max(reign.wins for reign in earlier)
    richest = max(reign.totals.get(currency, 0) for reign in earlier)
    if run.wins > record:
        return voice.say("fact_holds_record", wins=run.wins)
    if run.wins == record:
        return voice.say("fact_at_record", wins=record)
    if run.wins == record - 1:
        return voice.say("fact_near_record", wins=record)
    if run.total and run.total >= richest:
        return voice.say("fact_richest", money=voice.money(run.total))
    if richest and (run.total * 2 >= richest or retires(record - 1, win_limit)):
        return voice.say("fact_near_richest", money=voice.money(richest - run.total))
    return voice.say("fact_from_record", count=record - run.wins, wins=record)
