"""A deal: where every card of a round lies. Nothing that builds a view is ever handed one."""

import hashlib
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from games.cards import Card


class Deal(NamedTuple):
    cards: tuple[Card, ...] = ()  # a grid, slot 1 first
    up: tuple[int, ...] = ()  # the slots that start face up
    hands: tuple[tuple[Card, ...], ...] = ()  # cards dealt straight to the seats
    dealer: int | None = None
    salt: str = ""

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "Deal":
        hands = tuple(tuple(hand) for hand in stored.get("hands", ()))
        cards, up = tuple(stored.get("cards", ())), tuple(stored.get("up", ()))
        return cls(cards, up, hands, stored.get("dealer"), stored.get("salt", ""))

    def stored(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value not in ((), None, "")}

    def salted(self, rng: Random) -> "Deal":
        # The salt stops anyone from finding the cards by trying layouts against the fingerprint.
        return self._replace(salt=rng.randbytes(16).hex())

    @property
    def text(self) -> str:
        """What the fingerprint is taken of: the salt and the cards, in a form that can be retyped."""
        parts = [self.salt, *(" ".join(cards) for cards in (self.cards, *self.hands) if cards)]
        if self.up:
            parts.append("up " + " ".join(map(str, self.up)))
        if self.dealer is not None:
            parts.append(f"dealer {self.dealer}")
        return " / ".join(parts)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def reshuffled(self, seen: Sequence[Card | None], rng: Random) -> "Deal":
        """The same deal with its face-down cards shuffled among themselves."""
        hidden = [card for card, face in zip(self.cards, seen, strict=True) if face is None]
        rng.shuffle(hidden)
        return self._replace(cards=tuple(face or hidden.pop() for face in seen))

    def matching(self, seen: Sequence[Card | None]) -> "Deal":
        """The deal with every face-up card under its own slot.

        A card that went back face down can be moved by a reshuffle, and a further undo turns it up where it was.
        """
        cards = list(self.cards)
        for here, face in enumerate(seen):
            if face is not None and cards[here] != face:
                there = next(at for at, card in enumerate(cards) if card == face and seen[at] != face)
                cards[here], cards[there] = face, cards[here]
        return self._replace(cards=tuple(cards))
