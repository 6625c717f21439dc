"""What is wrong with a show: the key, the fault and the fix."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

Key = tuple[str | int, ...]


def key_text(key: Key) -> str:
    """Such as rounds[1].pays.pair. Lists count from 1, as the people who write shows do."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in key).removeprefix(".")


class Problem(NamedTuple):
    key: Key
    fault: str
    fix: str

    def under(self, *key: str | int) -> "Problem":
        return self._replace(key=(*key, *self.key))

    def __str__(self) -> str:
        return f"{key_text(self.key)}: {self.fault} {self.fix}".removeprefix(": ")


def nearest(word: str, words: Iterable[str], cutoff: float = 0.6) -> str | None:
    spellings = {known.casefold(): known for known in words}
    close = get_close_matches(word[:60].casefold(), spellings, 1, cutoff)
    return spellings[close[0]] if close else None


def pay_table_problems(pays: Mapping[str, int], rising: Iterable[str], possible: Iterable[str]) -> Iterator[Problem]:
    """`rising` is every hand from worst to best, and `possible` those that must have a payout."""
    for hand in possible:
        if hand not in pays:
            fault = f"A player can make {_spoken(hand)}, and it has no payout."
            yield Problem((hand,), fault, "Give it an amount, or 0 if it is meant to pay nothing.")
    for worse, better in pairwise(hand for hand in rising if hand in pays):
        if pays[better] < pays[worse]:
            fault = f"{_spoken(better).capitalize()} pays {pays[better]}, which is less than {_spoken(worse)}."
            yield Problem((better,), fault, f"Raise it to {pays[worse]} or more, or lower {_spoken(worse)}.")


def _spoken(hand: str) -> str:
    return {"pair": "a pair", "full_house": "a full house"}.get(hand, hand.replace("_", " "))
