"""The operator's controls that are not moves: outputs, auto-play and messages to the host."""

from typing import Annotated, Literal

from apiflask import APIBlueprint
from pydantic import Field

from console.live.auto_play import AutoPlayStatus
from console.services import services
from console.web.bodies import Body
from console.web.routing import caller
from games.views.types import OutputView

routes = APIBlueprint("controls", __name__)


class Output(Body):
    """Whatever is left out stays as it is."""

    mode: Literal["live", "standby", "hold", "blackout", "test_card"] = "live"
    volume: int = Field(80, ge=0, le=100)
    muted: bool = False
    key_colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None


@routes.post("/api/output")
@routes.input(Output, arg_name="body")
def set_output(body: Output) -> OutputView:
    """Put the game, standby, hold, blackout or the test card on the board, or set its sound or key colour."""
    services.live.set_output(body.model_dump(exclude_unset=True), caller().by)
    return services.live.output


class Pace(Body):
    on: bool | None = Field(None, description="Whether forced moves are made by themselves.")
    pace: float | None = Field(None, ge=0.05, le=30, description="Seconds between moves.")


@routes.post("/api/auto-play")
@routes.input(Pace, arg_name="body")
def set_auto_play(body: Pace) -> AutoPlayStatus:
    """Switch auto-play on or off, or set its pace. Any call also lets a paused computer player go on."""
    auto_play = services.auto_play
    auto_play.set(body.on, body.pace)
    services.beat.send()
    return auto_play.status()


class Message(Body):
    text: str = Field(max_length=200, description="Empty takes the message down.")


@routes.post("/api/message")
@routes.input(Message, arg_name="body")
def message_host(body: Message) -> None:
    """Put a private message on the host's tablet."""
    services.talkback.message = body.text.strip()
    services.beat.send()
