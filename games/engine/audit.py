"""Playing a log again without trusting it. A fault never names a card: the episode may still be on air."""

from typing import cast

from games.engine.deals import Deal
from games.engine.entries import Entry, facts_in
from games.engine.episode import Episode, advance, begin
from games.refusal import Refusal


class Fault(Exception):
    """What is off in an entry."""


def audited(episode: Episode | None, entry: Entry) -> Episode:
    """The episode after an entry whose move is legal, whose deal the rules could make, and whose awards they give."""
    try:
        return _started(entry) if episode is None else _advanced(episode, entry)
    except Refusal as refusal:
        raise Fault(f"the rules do not allow it ({refusal.code.replace('_', ' ')})") from None
    except (ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
        raise Fault("it is not an entry that Pay Cards writes") from None


def _started(entry: Entry) -> Episode:
    episode = begin(entry)
    if episode.fixed and not episode.rehearsal:
        raise Fault("a real episode has chosen deals")
    return episode


def _advanced(before: Episode, entry: Entry) -> Episode:
    # With its awards left out, `advance` works them out again.
    after = advance(before, cast(Entry, {key: value for key, value in entry.items() if key != "awards"}))
    stored = facts_in(entry)
    if facts_in(after.entry).get("awards") != stored.get("awards"):
        raise Fault("its awards are not what the cards pay")
    if "deal" in stored:
        _check_deal(before, after, Deal.read(stored["deal"]))
    return after


def _check_deal(before: Episode, after: Episode, deal: Deal) -> None:
    current = after.game.rounds[-1]
    if after.deals[current.deal] != deal:
        raise Fault("it holds a deal that no round was played on")
    if current.rules.misdeal(deal, after.game.seats):
        raise Fault(f"its deal is not one that {current.title} can have")
    if not deal.salt and current.id not in after.fixed:
        raise Fault("its deal has no salt")
    if current.deal < len(before.deals):
        old, seen = before.deals[current.deal], current.rules.seen(current.table)
        if sorted(old.cards) != sorted(deal.cards) or deal.matching(seen) != deal:
            raise Fault("its reshuffle changed more than the places of the face-down cards")
