"""The exact odds of the Royal Flush round, by counting the sets of cards that leave it going.

Every set of n face-down cards is as likely as any other to be the next n turned, so the chance of being still in
play after n picks is the number of such sets with no STOP and no whole suit, over the number of all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb, prod
from typing import Any, Final, NamedTuple

from games.rounds.base.planning import BonusOdds

SUIT_SIZE: Final = 5
# The number of sets of each size is a coefficient of a polynomial in x. With x = 2**32, one integer holds all the
# coefficients, 32 bits each, and Python's integer multiplication multiplies polynomials. It is done on every move.
_BITS: Final = 32
_X: Final = 1 << _BITS


class Unseen(NamedTuple):
    """What the contestant has not yet seen of one suit."""

    cards: int
    ace: bool


class PickOdds(NamedTuple):
    """The chances that one pick ends the round in each way, or leaves it going, as shares of `out_of`."""

    royal: int
    stop: int
    going: int
    out_of: int


@dataclass(frozen=True)
class RoyalOdds(BonusOdds):
    royal_by_pick: dict[int, Fraction]
    stop: Fraction
    out_of_picks: Fraction

    @property
    def royal(self) -> Fraction:
        return sum(self.royal_by_pick.values(), Fraction())

    def figures(self) -> dict[str, Any]:
        return {
            "royal": float(self.royal),
            "royal_exactly": str(self.royal),
            "royal_by_pick": {str(pick): float(chance) for pick, chance in self.royal_by_pick.items()},
            "stop": float(self.stop),
            "out_of_picks": float(self.out_of_picks),
        }

    def charts(self) -> list[tuple[str, str, Mapping[str, Fraction]]]:
        endings = {"Royal flush": self.royal, "STOP": self.stop, "Out of picks": self.out_of_picks}
        picks = {f"Pick {pick}": chance for pick, chance in self.royal_by_pick.items()}
        return [
            ("How it ends", f"A royal flush is exactly {self.royal}.", endings),
            ("A royal flush on each pick", "", picks),
        ]


def picks_to_come(suits: list[Unseen], stops: int, picks: int) -> Iterator[PickOdds]:
    """The odds of each pick. Any of the unseen aces is as likely as another to be one that STOP replaced."""
    deals = list(combinations([at for at, suit in enumerate(suits) if suit.ace], stops))
    short_of_whole = [(1 + _X) ** suit.cards - _X**suit.cards for suit in suits]
    without_ace = [(1 + _X) ** (suit.cards - 1) for suit in suits]
    sets = sum(
        prod([without_ace[at] if at in missing else short_of_whole[at] for at in range(len(suits))])
        for missing in deals
    )
    down = sum(suit.cards for suit in suits)
    for turned in range(picks):
        # Each set that is still going, with each card that can follow it.
        before, sets = sets % _X, sets >> _BITS
        going = sets % _X * (turned + 1)
        out_of = len(deals) * comb(down, turned) * (down - turned)
        yield PickOdds(before * (down - turned - stops) - going, before * stops, going, out_of)


@cache
def without_royal(suits: int, stops: int, picks: int) -> Mapping[tuple[int, ...], Fraction]:
    """The chance of ending without a royal flush on each count of cards by rank, in rising order."""
    parts = list(product((0, 1), repeat=SUIT_SIZE))
    sets: Counter[tuple[int, ...]] = Counter({(0,) * SUIT_SIZE: 1})
    for suit in range(suits):
        # The last of a suit's cards is its ace.
        choices = [part for part in parts if not (part[-1] if suit < stops else all(part))]
        grown: Counter[tuple[int, ...]] = Counter()
        for counts, ways in sets.items():
            for part in choices:
                *others, aces = map(int.__add__, counts, part)
                grown[*sorted(others), aces] += ways
        sets = grown
    down = suits * SUIT_SIZE
    chances: dict[tuple[int, ...], Fraction] = defaultdict(Fraction)
    for counts, ways in sets.items():
        turned = sum(counts)
        if turned <= picks:
            ends = 1 if turned == picks else Fraction(stops, down - turned)
            chances[tuple(sorted(counts))] += Fraction(ways, comb(down, turned)) * ends
    return chances
