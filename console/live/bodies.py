"""What the running of a show can be asked to do. The API's reference comes from these types."""

from typing import Annotated, Literal

from pydantic import Field, RootModel

from console.web.bodies import Body, Small
from games.cards import DECK, STOP, WILD, Suit
from games.shows.settings import MOST_MONEY, Slug
from models.episodes.seating import Id, Player
from models.text import Reason

Card = Annotated[str, Field(pattern=f"^({'|'.join((*DECK, WILD, STOP))})$")]


class Timely(Body):
    at: int | None = Field(None, description="Refused if `seq` has moved on from this.")


class PlainMove(Timely):
    move: Literal["next", "keep", "give", "pay", "redo"]


class SlotMove(Timely):
    move: Literal["turn", "take"]
    slot: Small


class TrumpMove(Timely):
    move: Literal["trump"]
    suit: Suit


class CardMove(Timely):
    move: Literal["play"]
    card: Card


class Undo(Timely):
    move: Literal["undo"]
    cards: Literal["same", "reshuffle"] | None = Field(None, description="Needed to undo the turning of a card.")


AnyMove = Annotated[PlainMove | SlotMove | TrumpMove | CardMove | Undo, Field(discriminator="move")]


class FixedBoard(Body):
    cards: list[Card] = Field([], max_length=100)
    up: list[Small] = Field([], max_length=100)
    hands: list[Annotated[list[Card], Field(max_length=52)]] = Field([], max_length=12)
    dealer: Small | None = None


class StartEpisode(Body):
    show: Slug = "pay-cards"
    players: list[Player] = Field(max_length=50, description="In seat order, after the champion if there is one.")
    rehearsal: bool = False
    exhibition: bool = Field(
        False, description="Seats just the players listed, pays, and leaves the championship alone."
    )
    boards: dict[Slug, FixedBoard] | None = Field(None, max_length=60, description="A rehearsal's, by round id.")
    preset: Slug | None = Field(None, description="Starts a rehearsal a few presses before a rare moment.")


class Ruled(Timely):
    reason: Reason
    episode: Id | None = Field(None, description="An earlier episode. Without it, the one on air.")


class Strike(Ruled):
    ruling: Literal["abandon", "void", "reinstate"]


class RoundRuled(Ruled):
    round: str = Field(max_length=60)
    prize_stands: bool | None = Field(None, description="Needed if the winner may change and the bonus has begun.")


class ReplayRound(RoundRuled):
    ruling: Literal["replay"]


class Adjust(RoundRuled):
    ruling: Literal["adjust"]
    seat: Small
    amount: int = Field(ge=-MOST_MONEY, le=MOST_MONEY)


AnyRuling = Annotated[Strike | ReplayRound | Adjust, Field(discriminator="ruling")]


class MoveBody(RootModel[AnyMove]):
    """One move."""


class RulingBody(RootModel[AnyRuling]):
    """One ruling."""
