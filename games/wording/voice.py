"""Putting a show's wording, its money and its players' names together."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from games.cards import STOP, WILD, Card, rank_of, suit_of
from games.hands import Hand
from games.views.types import MoneyStyle, PayLine
from games.wording.money import money_text

# Not str.format, which would let a show file's wording reach into objects.
BLANK = re.compile(r"\{(\w+)\}")

T = TypeVar("T")


class Announcement(NamedTuple):
    """Which prompt, caption and host's line apply, by their shared key, and what fills their blanks."""

    key: str
    blanks: Mapping[str, object]


def fill(line: str, blanks: Mapping[str, object]) -> str:
    return BLANK.sub(lambda blank: str(blanks.get(blank[1], blank[0])), line)


class Voice:
    def __init__(self, words: Mapping[str, str], style: MoneyStyle, chips: bool, names: Sequence[str] = ()) -> None:
        self.words = words
        self.style = style
        self.chips = chips
        self.names = names
        self._said: dict[object, Any] = {}
        # Cached, because every view writes out every score and hand, and a move changes few of them.
        self.score = lru_cache(maxsize=512)(self._score)
        self.hand = lru_cache(maxsize=64)(self._hand)

    def once(self, write: Callable[["Voice"], T]) -> T:
        """Text that no move changes, such as a pay table, is written once an episode."""
        if write not in self._said:
            self._said[write] = write(self)
        return self._said[write]  # type: ignore[no-any-return]

    def say(self, key: str, **blanks: object) -> str:
        return fill(self.words[key], blanks)

    def money(self, amount: int) -> str:
        return money_text(amount, **self.style)

    def _score(self, amount: int) -> str:
        """An amount of what the rounds pay: money, or chips."""
        return self.say("chip" if abs(amount) == 1 else "chips", amount=amount) if self.chips else self.money(amount)

    def scores(self, scores: Sequence[int]) -> str:
        """The leaders, as a host would read them out."""
        best = sorted(range(len(scores)), key=lambda seat: -scores[seat])[:3]
        return ", ".join(self.say("score", name=self.names[seat], money=self.score(scores[seat])) for seat in best)

    def wins(self, wins: int) -> str:
        return self.say("run_win" if wins == 1 else "run_wins", wins=wins)

    def card(self, card: Card) -> str:
        if card in (WILD, STOP):
            return self.words[f"card_{card}"]
        return self.say("card", rank=self.words[f"rank_{rank_of(card)}"], suit=self.words[f"suit_{suit_of(card)}"])

    def _hand(self, hand: Hand) -> str:
        first, second = (*hand.ranks, *hand.ranks)[:2]
        words = self.words
        name = self.say(
            f"hand_{hand.kind}",
            rank=words[f"rank_{first}"],
            first=words[f"ranks_{first}"],
            second=words[f"ranks_{second}"],
        )
        return name[:1].upper() + name[1:]

    def pay_line(self, key: str, amount: int) -> PayLine:
        return {"key": key, "label": self.words[f"pays_{key}"], "text": self.score(amount)}
