"""How a kind of round is played and paid.

A round's table is an immutable value with a `turn`, which is None once the round is over. It holds only cards that
someone has seen. Face-down cards stay in the `Deal`, which no view, prompt or computer player is given.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from games.cards import Card
from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind
from games.refusal import Refusal
from games.views.types import Part


class Award(NamedTuple):
    seat: int
    amount: int
    why: str  # a `pays_` key of the wording


class Seating(NamedTuple):
    """What a round may know of the episode when it opens."""

    scores: tuple[int, ...]
    winner: int | None  # of the match, so only the bonus has one
    dealer: int | None  # whose deal it is, once that is settled

    @property
    def next_dealer(self) -> int | None:
        return None if self.dealer is None else (self.dealer + 1) % len(self.scores)


class Play(ABC):
    moves: ClassVar[tuple[MoveKind, ...]]
    plays_as: ClassVar[tuple[Part, ...]] = ("match",)
    seats: ClassVar[range] = range(2, 3)
    needs_chips: ClassVar[bool] = False  # players pay in as well as win

    def times(self, seats: int) -> int:
        """How often the round is played in a row."""
        return 1

    def move_kind(self, name: str) -> MoveKind:
        return next(kind for kind in self.moves if kind.name == name)

    @abstractmethod
    def deal(self, seating: Seating, rng: Random) -> Deal: ...

    @abstractmethod
    def misdeal(self, deal: Deal, seats: int) -> str | None:
        """Why these rules could not have made `deal`, or None if they could."""

    @abstractmethod
    def open(self, deal: Deal, seating: Seating) -> Any: ...

    @abstractmethod
    def legal(self, table: Any) -> list[Move]:
        """The moves of the player on turn. This alone decides what is allowed."""

    def refusal(self, table: Any, move: Move) -> Refusal | None:
        """A more exact reason than "not now" for a move that is not legal."""
        return None

    @abstractmethod
    def apply(self, table: Any, move: Move, deal: Deal) -> Any: ...

    def awards(self, table: Any) -> tuple[Award, ...]:
        """What the round pays at its result, stakes included."""
        return ()

    def stakes(self, table: Any) -> tuple[Award, ...]:
        """What the players have paid in so far."""
        return ()

    @abstractmethod
    def winners(self, table: Any) -> list[int]:
        """A tie-break that does not have exactly one winner is played again."""

    @abstractmethod
    def advise(self, table: Any, rng: Random) -> Move:
        """What the computer player would do."""

    def play_out(self, table: Any, deal: Deal, rng: Random) -> Any:
        """The table once the computer has made every move that is left."""
        while table.turn is not None:
            table = self.apply(table, self.advise(table, rng), deal)
        return table

    def seen(self, table: Any) -> Sequence[Card | None]:
        """The deal's `cards`, with None for each one that is face down. Undo can reshuffle those."""
        return ()

    def forced(self, table: Any) -> Move | None:
        """The move that the player on turn has no choice about."""
        return None
