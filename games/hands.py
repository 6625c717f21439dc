"""What a Pay Cards hand is. Only matching ranks count: there are no straights or flushes."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations, islice, repeat
from typing import Final, Literal, NamedTuple, get_args

from games.cards import DECK, HEIGHT, RANKS, STOP, WILD, Card, rank_of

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
_BASE: Final = HAND_SIZE + 1
_WEIGHT: Final = {card: _BASE ** HEIGHT.get(rank_of(card), len(RANKS)) for card in (*DECK, WILD, STOP)}


def best_hand(cards: Iterable[Card]) -> Hand:
    """The best hand that one to five cards make."""
    return _hand_of(sum(map(_WEIGHT.__getitem__, cards)))


def best_to_add(hand: Iterable[Card], offered: Mapping[int, Card], count: int) -> tuple[int, ...]:
    """The keys in `offered` of the first choice of so many cards that makes the highest hand."""
    held, weights = sum(map(_WEIGHT.__getitem__, hand)), map(_WEIGHT.__getitem__, offered.values())
    strengths = list(map(_strength_of, map(sum, combinations(weights, count), repeat(held))))
    return next(islice(combinations(offered, count), strengths.index(max(strengths)), None))


@cache
def _strength_of(weight: int) -> bytes:
    """Bytes compare as the numbers do, and sooner."""
    return bytes(_hand_of(weight).strength)


@cache
def _hand_of(weight: int) -> Hand:
    *counts, wilds = (weight // _BASE**height % _BASE for height in range(len(RANKS) + 1))
    groups = sorted(((size, height) for height, size in enumerate(counts) if size), reverse=True)
    sizes, heights = map(list, zip(*groups or [(0, len(RANKS) - 1)], strict=True))
    # With no straights or flushes, a wild always does most in the largest, highest group.
    sizes[0] += wilds
    kind = _KIND_OF_GROUPS[tuple(size for size in sizes if size > 1)]
    return Hand(kind, tuple(RANKS[height] for height in heights), (HAND_KINDS.index(kind), *heights))
