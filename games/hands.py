"""What a Pay Cards hand is. Only matching ranks count: there are no straights or flushes."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Final, Literal, NamedTuple, get_args

from games.cards import DECK, HEIGHT, RANKS, STOP, WILD, Card, naturals, rank_of

HandKind = Literal["high_card", "pair", "two_pair", "three_of_a_kind", "full_house", "four_of_a_kind", "five_of_a_kind"]

HAND_SIZE: Final = 5
HAND_KINDS: Final[tuple[HandKind, ...]] = get_args(HandKind)
_KIND_OF_GROUPS: Final[dict[tuple[int, ...], HandKind]] = {
    (): "high_card",
    (2,): "pair",
    (2, 2): "two_pair",
    (3,): "three_of_a_kind",
    (3, 2): "full_house",
    (4,): "four_of_a_kind",
    (5,): "five_of_a_kind",
}


class Hand(NamedTuple):
    kind: HandKind
    ranks: tuple[str, ...]  # one for each group, the one that counts most first; wilds stand for the first
    strength: tuple[int, ...]  # of two hands, the greater is the high hand


# Suits decide nothing, so a hand is known by how many it has of each rank. That is the sum of its cards' weights.
_WEIGHT: Final = {card: (HAND_SIZE + 1) ** HEIGHT.get(rank_of(card), len(RANKS)) for card in (*DECK, WILD, STOP)}
_KNOWN: Final[dict[int, Hand]] = {}


def best_hand(cards: Sequence[Card]) -> Hand:
    """The best hand that one to five cards make."""
    weight = sum(map(_WEIGHT.__getitem__, cards))
    return _KNOWN.get(weight) or _KNOWN.setdefault(weight, _worked_out(cards))


def best_to_add(hand: Sequence[Card], offered: Sequence[Card], count: int) -> tuple[Card, ...]:
    """The first choice of so many cards that makes the highest hand."""
    best: tuple[Card, ...] = ()
    strongest: tuple[int, ...] = ()
    held = sum(map(_WEIGHT.__getitem__, hand))
    for cards in combinations(offered, count):
        weight = held
        for card in cards:
            weight += _WEIGHT[card]
        strength = (_KNOWN.get(weight) or best_hand((*hand, *cards))).strength
        if strength > strongest:
            best, strongest = cards, strength
    return best


def _worked_out(cards: Sequence[Card]) -> Hand:
    ranks = [rank_of(card) for card in naturals(cards)]
    groups = sorted(Counter(ranks).items(), key=lambda group: (group[1], HEIGHT[group[0]]), reverse=True)
    groups = groups or [(RANKS[-1], 0)]
    # With no straights or flushes, a wild always does most in the largest, highest group.
    groups[0] = (groups[0][0], groups[0][1] + len(cards) - len(ranks))
    kind = _KIND_OF_GROUPS[tuple(size for _, size in groups if size > 1)]
    order = tuple(rank for rank, _ in groups)
    return Hand(kind, order, (HAND_KINDS.index(kind), *(HEIGHT[rank] for rank in order)))
