"""What the board, the pages and the paperwork show and say of a kind of round."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from games.cards import Card
from games.engine.moves import Move
from games.rounds.base.play import Seating
from games.views.types import HandView, OddsView, PayLine, RoundDetail, SlotView
from games.wording.voice import Announcement, Voice


class Feat(NamedTuple):
    """A table of the hall of fame. Its wording is `fame_KEY` for the title, and `fame_UNIT` with the blank {UNIT}."""

    key: str
    unit: str
    fewest_first: bool


class Presentation(ABC):
    kind: str
    scene: ClassVar[str]  # the name of the board's scene for it
    wording: ClassVar[Mapping[str, str]]  # its own lines, which a show's `[wording]` can replace
    feat: ClassVar[Feat | None] = None  # for a bonus round
    hand_size: ClassVar[int] = 0  # the places for cards beside each player
    shows_unpicked: ClassVar[bool] = False  # the result turns over the cards that nobody picked
    auto_plays: ClassVar[bool] = False  # it has forced moves, so the console offers Auto-play

    @abstractmethod
    def cues(self, table: Any, move: Move) -> list[str]:
        """The cues of the move that led to `table`."""

    @abstractmethod
    def tell(self, before: Any, move: Move, after: Any, voice: Voice) -> str:
        """A move in plain words, for the log."""

    @abstractmethod
    def announcement(self, table: Any, voice: Voice) -> Announcement:
        """Where play stands, from the first move until after the last."""

    @abstractmethod
    def result(self, table: Any, voice: Voice) -> Announcement: ...

    def blurb(self, voice: Voice) -> str:
        return voice.say(f"blurb_{self.kind}")

    @abstractmethod
    def stake(self, table: Any, voice: Voice) -> str:
        """What is being played for."""

    def pay_table(self, voice: Voice) -> list[PayLine]:
        return []

    def grid(self, table: Any) -> list[SlotView]:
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

    def hangs_on_next_pick(self, table: Any) -> int:
        """The prize that the next card could win outright, or 0. With one, the audience waits for that card."""
        return 0

    def explain(self, table: Any, why: str, voice: Voice) -> str:
        """What a player needs, on their statement, to check the amount of an award."""
        return ""

    def feat_count(self, table: Any) -> int | None:
        """What a finished round scores toward its `feat`, if anything."""
        return None
