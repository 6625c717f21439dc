"""One true thing for the host to say of a returning champion."""

from collections.abc import Sequence

from games.results.champions import Reign, Run, retires
from games.wording.voice import Voice


def fact_about(run: Run, earlier: Sequence[Reign], currency: str, win_limit: int, voice: Voice) -> str:
    """`earlier` is every run that ended before this one began."""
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
