"""What every kind of round provides.

A round's rules are its section of the show file. Its table is an immutable value that holds only cards that someone
has seen, with `turn` (None once the round is over). Face-down cards stay in the `Deal`, which only `open` and `apply`
are handed, so no view, prompt or computer player can depend on one.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from games.cards import Card
from games.engine.deals import Deal
from games.engine.moves import Move
from games.refusal import Refusal
from games.shows.problems import Key, Problem
from games.shows.settings import Label, Settings, Slug
from games.views.types import HandView, OddsView, PayLine, RoundDetail, SlotView
from games.wording.voice import Moment, Voice

Id = Annotated[
    Slug,
    Field(
        title="Id",
        description="Its name in the log and the API.",
        json_schema_extra={"wanted": "up to 40 small letters, digits and hyphens", "file_only": True},
    ),
]


class Award(NamedTuple):
    seat: int
    amount: int
    why: str  # a `pays_` key of the wording


class Seating(NamedTuple):
    """What a round may know of the episode when it opens."""

    scores: tuple[int, ...]
    winner: int | None  # of the match
    dealer: int | None  # whose deal it is, once that is settled


class Staging(NamedTuple):
    """A board arranged for a rare moment, the moves that lead up to it, and what is left to press."""

    deal: Deal
    moves: list[Move]
    hint: str


class PrizeTable(NamedTuple):
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Passage(NamedTuple):
    """A part of the rulebook."""

    steps: list[str]
    house_rules: list[str]  # the points that the published rules leave open
    tables: tuple[PrizeTable, ...] = ()


class Outcome(NamedTuple):
    """Something that the simulation counts, such as a kind of hand."""

    order: int
    key: str
    label: str


class RoundRules(Settings):
    """A field's title and description are its label and help in the editor."""

    scene: ClassVar[str]  # the name of the board's scene for it
    seats: ClassVar[range] = range(2, 3)
    shows_unpicked: ClassVar[bool] = False  # the result turns over the cards that nobody picked
    needs_chips: ClassVar[bool] = False  # players pay in as well as win
    outcomes_are: ClassVar[str] = ""  # the heading of what `outcomes` counts

    kind: str
    title: Label = Field(title="Title", description="Its place in the show, such as Round 1.")
    name: Label = Field(title="Name", description="What the game is called on the board.")
    id: Id

    def times(self, seats: int) -> int:
        """How often the round is played in a row."""
        return 1

    def numbered(self, number: int) -> tuple[str, str]:
        """The id and title of its nth playing."""
        return (self.id, self.title) if number == 1 else (f"{self.id}-{number}", f"{self.title} ({number})")

    def players(self) -> str:
        return str(self.seats[0]) if len(self.seats) == 1 else f"{self.seats[0]} to {self.seats[-1]}"

    # The game

    @abstractmethod
    def deal(self, seating: Seating, rng: Random) -> Deal: ...

    @abstractmethod
    def misdeal(self, deal: Deal, seats: int) -> str | None:
        """Why `deal` could not have come from these rules, if so."""

    @abstractmethod
    def open(self, deal: Deal, seating: Seating) -> Any: ...

    @abstractmethod
    def legal(self, table: Any) -> list[Move]:
        """The moves of the player on turn. This alone decides what is allowed."""

    def refusal(self, table: Any, move: Move) -> Refusal | None:
        """A closer reason than "not now" for a move that is not legal."""
        return None

    @abstractmethod
    def apply(self, table: Any, move: Move, deal: Deal) -> Any: ...

    def awards(self, table: Any) -> tuple[Award, ...]:
        """What the round pays. Until its result, only `stakes` counts."""
        return ()

    def stakes(self, table: Any) -> tuple[Award, ...]:
        """What the players have put in so far."""
        return ()

    @abstractmethod
    def winners(self, table: Any) -> list[int]: ...

    @abstractmethod
    def advise(self, table: Any, rng: Random) -> Move:
        """What the computer player would do."""

    def seen(self, table: Any) -> Sequence[Card | None]:
        """The numbered board, with None for each card that is face down."""
        return ()

    def forced(self, table: Any) -> Move | None:
        """The move that the player on turn has no choice about."""
        return None

    # What is shown and said

    @abstractmethod
    def cues(self, table: Any, move: Move) -> list[str]:
        """The cues of the move that led to `table`."""

    @abstractmethod
    def tell(self, before: Any, move: Move, after: Any, voice: Voice) -> str:
        """A move in plain words, for the log."""

    @abstractmethod
    def moment(self, table: Any, voice: Voice) -> Moment:
        """Where play stands, up to and including its end."""

    @abstractmethod
    def result(self, table: Any, voice: Voice) -> Moment: ...

    def blurb(self, voice: Voice) -> str:
        return voice.say(f"blurb_{self.kind}")

    @abstractmethod
    def stake(self, table: Any, voice: Voice) -> str:
        """What is being played for."""

    def pay_table(self, voice: Voice) -> list[PayLine]:
        return []

    def board(self, table: Any) -> list[SlotView]:
        return []

    @abstractmethod
    def hand(self, table: Any, seat: int, voice: Voice) -> HandView:
        """A seat's hand as everyone may see it."""

    def own_hand(self, table: Any, seat: int) -> Sequence[Card] | None:
        """Cards that only this seat may see."""
        return None

    def detail(self, table: Any, seating: Seating, voice: Voice) -> RoundDetail:
        """What this kind adds to the public view. The table is None at the round's opening."""
        return {}

    def odds(self, table: Any) -> OddsView | None:
        """Live odds for the crew."""
        return None

    # For the producer

    def problems(self) -> Iterable[Problem]:
        """Whatever in these settings makes no sense, or could stop the round from being played to its end."""
        return ()

    def deadlocks(self) -> Iterable[Problem]:
        """Why playing the round again and again might never break a tie."""
        return ()

    @abstractmethod
    def rulebook(self, voice: Voice) -> Passage: ...

    def prizes(self) -> dict[Key, int]:
        """The amounts that fitting a budget may change."""
        return {}

    def prize_name(self, key: Key, voice: Voice) -> str:
        return voice.words[f"pays_{key[-1]}"]

    def most(self, seats: int) -> int:
        """No playing of the round gains the players more than this, all together."""
        return 0

    def outcomes(self, table: Any, voice: Voice) -> Iterable[Outcome]:
        """What a finished round adds to the simulation's counts."""
        return ()

    def rare_moments(self) -> Iterable[str]:
        """The rehearsal presets that this round can stage."""
        return ()

    def stage(self, moment: str, deal: Deal) -> Staging:
        """Rearranges a fair deal for one of its rare moments."""
        raise NotImplementedError
