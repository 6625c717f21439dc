"""What the running of a show can be asked to do. The API's reference comes from these types."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Union

from pydantic import Field, RootModel, create_model

from console.web.bodies import Body, Small
from games.cards import CardCode
from games.engine.moves import MoveKind
from games.rounds.registry import move_kinds
from games.shows.settings import MOST_DEALS, MOST_MONEY, Slug
from models.episodes.seating import Id, Player
from models.text import Reason


class Timely(Body):
    at: int | None = Field(None, description="Refused if `seq` has moved on from this.")


class PlainMove(Timely):
    move: Literal["next", "redo"]


class Undo(Timely):
    move: Literal["undo"]
    cards: Literal["same", "reshuffle"] | None = Field(None, description="Needed to undo a move that revealed a card.")


def _body_of(kind: MoveKind) -> type[Timely]:
    fields: dict[str, Any] = {"move": Literal[kind.name], **kind.payload}
    return create_model(f"{kind.name.title()}Move", __base__=Timely, **fields)


if TYPE_CHECKING:

    class AnyMove(Timely):
        move: str

else:  # The rounds' own moves come from the registry, which a type checker cannot read.
    AnyMove = Annotated[Union[PlainMove, Undo, *map(_body_of, move_kinds().values())], Field(discriminator="move")]


class ChosenDeal(Body):
    cards: list[CardCode] = Field([], max_length=100)
    up: list[Small] = Field([], max_length=100)
    hands: list[Annotated[list[CardCode], Field(max_length=52)]] = Field([], max_length=12)
    dealer: Small | None = None


class StartEpisode(Body):
    show: Slug = "pay-cards"
    players: list[Player] = Field(max_length=50, description="In seat order, after the champion if there is one.")
    rehearsal: bool = False
    exhibition: bool = Field(
        False, description="Seats just the players listed, pays, and leaves the championship alone."
    )
    boards: dict[Slug, ChosenDeal] | None = Field(None, max_length=60, description="A rehearsal's, by round id.")
    preset: Slug | None = Field(None, description="Starts a rehearsal a few presses before a rare moment.")
    deals: int | None = Field(None, ge=1, le=MOST_DEALS, description="Play or Pay's, in place of the show's own.")


class Ruled(Timely):
    reason: Reason
    episode: Id | None = Field(None, description="An earlier episode. Without it, the one on air.")


class PlainRuling(Ruled):
    ruling: Literal["abandon", "void", "reinstate", "time", "continue"]


class Skip(Ruled):
    ruling: Literal["skip"]
    round: str = Field(max_length=60)


class RoundRuled(Ruled):
    round: str = Field(max_length=60)
    prize_stands: bool | None = Field(None, description="Needed if the winner may change and the bonus has begun.")


class ReplayRound(RoundRuled):
    ruling: Literal["replay"]


class Adjust(RoundRuled):
    ruling: Literal["adjust"]
    seat: Small
    amount: int = Field(ge=-MOST_MONEY, le=MOST_MONEY)


AnyRuling = Annotated[PlainRuling | ReplayRound | Adjust | Skip, Field(discriminator="ruling")]


class MoveBody(RootModel[AnyMove]):
    """One move."""


class RulingBody(RootModel[AnyRuling]):
    """One ruling."""
