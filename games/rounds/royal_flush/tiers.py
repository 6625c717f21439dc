"""What a royal flush pays, by the pick that completes it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Final

from pydantic import Field

from games.cards import SUITS
from games.rounds.royal_flush.odds import SUIT_SIZE
from games.shows.problems import Problem
from games.shows.settings import Amount, Settings
from games.wording.prose import listed

_CARDS: Final = len(SUITS) * SUIT_SIZE


class Tier(Settings):
    first_pick: int = Field(ge=1, le=_CARDS, strict=True, title="From pick")
    last_pick: int = Field(ge=1, le=_CARDS, strict=True, title="To pick")
    pays: Amount = Field(title="Pays")

    @property
    def key(self) -> str:
        return f"{self.first_pick}-{self.last_pick}"


def tier_problems(tiers: Sequence[Tier], picks: int, best_group: int) -> Iterator[Problem]:
    for at, tier in enumerate(tiers):
        if tier.first_pick > tier.last_pick:
            fault = f"This tier starts at pick {tier.first_pick} and ends at pick {tier.last_pick}."
            yield Problem((at, "first_pick"), fault, "Put the earlier pick first.")
        elif tier.last_pick > picks:
            fault = f"This tier runs to pick {tier.last_pick}, and the limit is {picks} picks."
            yield Problem((at, "last_pick"), fault, "Shorten or remove the tier, or raise the limit.")
        if tier.pays < best_group:
            fault = f"This royal flush pays {tier.pays}, which is less than a consolation prize."
            yield Problem((at, "pays"), fault, f"Raise it to {best_group} or more, or lower the consolation.")
    in_order = sorted(enumerate(tiers), key=lambda placed: placed[1].first_pick)
    for (_, sooner), (at, later) in pairwise(in_order):
        if later.first_pick <= sooner.last_pick:
            fault = f"Pick {later.first_pick} is in two tiers, {sooner.key} and {later.key}."
            yield Problem((at, "first_pick"), fault, "Start each tier on the pick after the last one ends.")
        elif later.pays > sooner.pays:
            fault = f"A royal flush on picks {later.key} pays more than a quicker one on picks {sooner.key}."
            yield Problem((at, "pays"), fault, f"Lower it to {sooner.pays} or less, or raise the quicker tier.")
    covered = {pick for tier in tiers for pick in range(tier.first_pick, tier.last_pick + 1)}
    gaps = [pick for pick in range(SUIT_SIZE, picks + 1) if pick not in covered]
    if gaps:
        fix = f"Make the tiers cover every pick from {SUIT_SIZE} to {picks}."
        yield Problem((), f"No tier pays for a royal flush on pick {listed(gaps, 'or')}.", fix)
