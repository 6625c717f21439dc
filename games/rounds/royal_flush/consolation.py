"""What the bonus round's cards pay without a royal flush."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import permutations
from typing import Final, Literal

from games.cards import Card, naturals, rank_of

Group = Literal["pair", "three_of_a_kind", "full_house", "four_of_a_kind"]

# How many cards each group takes from how many different ranks, best group first.
GROUPS: Final[dict[Group, tuple[int, ...]]] = {
    "four_of_a_kind": (4,),
    "full_house": (3, 2),
    "three_of_a_kind": (3,),
    "pair": (2,),
}


def best_groups(cards: Iterable[Card], pays: Mapping[Group, int]) -> tuple[Group, ...]:
    """The grouping that pays most, with each card counted once."""
    return groups_of_counts(tuple(sorted(Counter(map(rank_of, naturals(cards))).values())), tuple(pays.items()))


@lru_cache(maxsize=4096)
def groups_of_counts(counts: tuple[int, ...], pays: tuple[tuple[Group, int], ...]) -> tuple[Group, ...]:
    """The same, from how many cards there are of each rank, in rising order."""
    worth = dict(pays)
    options: list[tuple[Group, ...]] = [()]
    for group, sizes in GROUPS.items():
        for ranks in permutations(range(len(counts)), len(sizes)) if worth.get(group) else ():
            left = list(counts)
            for rank, size in zip(ranks, sizes, strict=True):
                left[rank] -= size
            if min(left) >= 0:
                options.append((group, *groups_of_counts(tuple(sorted(left)), pays)))
    return max(options, key=lambda groups: sum(worth[group] for group in groups))
