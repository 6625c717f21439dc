"""The operator's controls that are not moves: outputs, auto-play and messages to the host."""

from typing import Annotated, Literal

from apiflask import APIBlueprint
from pydantic import Field
from typing_extensions import TypedDict

from console.live.auto_play import AutoPlayStatus
from console.live.bodies import Timely
from console.services import services
from console.web.bodies import Body
from console.web.routing import caller
from games.engine.suspense import FLIP
from games.shows.settings import Slug
from games.views.types import OutputView

routes = APIBlueprint("controls", __name__)


class Output(Body):
    """Whatever is left out stays as it is."""

    mode: Literal["live", "standby", "hold", "blackout", "test_card"] = "live"
    volume: int = Field(80, ge=0, le=100)
    muted: bool = False
    music: int = Field(100, ge=0, le=100, description="A percentage of `volume`.")
    effects: int = Field(100, ge=0, le=100, description="A percentage of `volume`.")
    key_colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None


@routes.post("/api/output")
@routes.input(Output, arg_name="body")
def set_output(body: Output) -> OutputView:
    """Put the game, standby, hold, blackout or the test card on the board, or set its sound or key colour."""
    services.live.set_output(body.model_dump(exclude_unset=True), caller().by)
    return services.live.output


@routes.post("/api/reveal")
@routes.input(Timely, arg_name="body")
def reveal(body: Timely) -> None:
    """Turn a held pick's card now. It does nothing if no card is being held."""
    live = services.live
    live.check(body.at)
    if live.held_for() > FLIP:
        live.enter({"kind": "reveal"}, caller().by)


class Coming(Body):
    show: Slug


@routes.post("/api/walk-in")
@routes.input(Coming, arg_name="body")
def choose_walk_in(body: Coming) -> None:
    """Choose the show that the standby screen announces, until the next episode starts."""
    services.walk_in.choose(body.show)


class Pace(Body):
    on: bool | None = Field(None, description="Whether forced moves are made by themselves.")
    pace: float | None = Field(None, ge=0.05, le=30, description="Seconds between moves.")
    paused: bool = Field(False, description="Makes auto-play and the computer's seats wait.")


@routes.post("/api/auto-play")
@routes.input(Pace, arg_name="body")
def set_auto_play(body: Pace) -> AutoPlayStatus:
    """Switch auto-play on or off, set its pace, or make it and the computer wait. Any other call lets them go on."""
    auto_play = services.auto_play
    auto_play.set(body.on, body.pace, body.paused)
    services.beat.send()
    return auto_play.status()


class Message(Body):
    text: str = Field(max_length=200, description="Empty takes the message down.")


class Delivered(TypedDict):
    hosts: int  # how many hosts' pages are connected and keeping up. One that joins later gets the message then


@routes.post("/api/message")
@routes.input(Message, arg_name="body")
def message_host(body: Message) -> Delivered:
    """Put a private message on the host's tablet."""
    services.talkback.say(body.text.strip())
    services.beat.send()
    return {"hosts": sum(screen["role"] == "host" and screen["keeping_up"] for screen in services.screens.status())}


@routes.post("/api/warnings/dismiss")
def dismiss_warnings() -> None:
    """Take down the warnings of things that have happened, such as a screen dropping out."""
    services.screens.lost.clear()
    services.database.rescued = False
    services.spare.report = ""
    services.beat.send()
