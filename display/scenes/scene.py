"""A scene says what a view shows. A layout then says where each of its parts goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from display.art import cards
from display.art.kit import Art
from display.scenes.boxes import Box
from display.scenes.names import short_names
from games.graphics.showing import cover_among
from games.graphics.types import GraphicType, GraphicView
from games.shows.theme import SoundName
from games.views.posters import TournamentView
from games.views.types import PlayerView, RoundView, State

if TYPE_CHECKING:
    from display.scenes.blocks import Block
    from display.scenes.builder import Builder

# Draws something in whatever box it is given.
Part = Callable[["Builder", Box], object]

_FANFARES: dict[str, SoundName] = {
    "episode_start": "title",
    "meet_players": "whoosh",
    "round_open": "whoosh",
    "tiebreak_open": "whoosh",
    "bonus_open": "title",
    "wild_turned": "wild",
    "round_won": "round_won",
    "match_won": "match_won",
    "trump_named": "trump",
    "royal_flush": "royal_flush",
    "stop": "stop",
    "out_of_picks": "whoosh",
    "bonus_result": "round_won",
    "suit_complete": "trump",
    "out_of_cards": "pot",
    "break_start": "title",
    "break_end": "title",
    "episode_end": "title",
    "cover": "whoosh",
}


class Held(NamedTuple):
    """A pick that is held up large: face down, and then with its `card` showing."""

    slot: int
    card: str | None = None


@dataclass(frozen=True)
class Situation:
    """A view, with what led to it. There are `cues` only when a move has just been made for the first time."""

    view: State
    before: State | None = None
    cues: Sequence[str] = ()
    held: Held | None = None

    @property
    def round(self) -> RoundView:
        assert self.view["round"]
        return self.view["round"]

    @property
    def players(self) -> list[PlayerView]:
        return self.view["players"]

    @property
    def fanfare(self) -> SoundName | None:
        return next((_FANFARES[cue] for cue in reversed(self.cues) if cue in _FANFARES), None)

    @property
    def rehearsal(self) -> bool:
        return bool(self.view["episode"] and self.view["episode"]["rehearsal"])

    @property
    def cover(self) -> GraphicView | None:
        return cover_among(self.view.get("graphics", ()))

    def graphic(self, kind: GraphicType) -> GraphicView | None:
        return next((graphic for graphic in self.view.get("graphics", ()) if graphic["type"] == kind), None)

    @property
    def tournament(self) -> TournamentView | None:
        return self.view["episode"].get("tournament") if self.view["episode"] else None

    def word(self, key: str) -> str:
        return self.view["show"]["words"].get(key, "")

    def short_name(self, seat: int, length: int = 26) -> str:
        return short_names([player["name"] for player in self.players], length)[seat]

    def money_before(self, seat: int) -> int | None:
        return self.before["players"][seat]["money"] if self.before and self.before["players"] and self.cues else None

    def face(self, card: str, width: float, stands_for: str = "", dim: bool = False, number: int = 0) -> Art:
        word = self.word(card.lower()) if card in ("WILD", "STOP") else ""
        return cards.face(card, width, word, stands_for if card == "WILD" else "", dim, number)


@dataclass(frozen=True)
class Scene:
    """A name and `whole` are enough for every layout. The other fields make a scene suit some layouts better."""

    name: str  # Where the name changes, the picture is wiped.
    whole: Part  # Everything, in a box of any shape.
    header: bool = True  # Whether the show's title, the caption and the round go above it.

    game: Part | None = None  # `whole` without `line`, for under the cameras.
    cards: Part | None = None  # What the grid layout shows. Without it, `game` or else `whole`.
    line: Part | None = None  # The scores, in a long low box. Without it, every player's name, money and hand.
    banner: Part | None = None  # Takes the whole strip, in place of the header and `line`.
    # Arrangements of what a `lit` seat's podium shows under the money or, in a scene with a banner, in place of it.
    detail: "Sequence[Block]" = ()
    flights: "Callable[[Builder], None] | None" = None  # Adds what moves between parts, once they are all placed.

    lit: Sequence[int] = ()  # Seats to light up, besides the one on turn and the round's winners.
    dealer: int | None = None
    confetti: bool = False  # For the first seat that is `lit`.
    quiet: bool = False  # It plays no fanfare.
    hold: float = 0  # How long it stands once its cards have landed, if another scene follows.


def seat_colour(seat: int) -> str:
    return f"seat{seat}"
