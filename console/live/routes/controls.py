"""The operator's controls that are not moves: outputs, auto-play and messages to the host."""

from typing import Annotated, Literal

from pydantic import Field

from console.live.auto_play import AutoPlay, AutoPlayStatus
from console.live.beat import Beat
from console.live.bodies import Body
from console.live.show import Studio
from console.web.routing import Routes, caller, studio
from games.engine.episode import Episode
from games.engine.record import Entry
from games.views.types import OutputView

routes = Routes()


class Talkback:
    def __init__(self, studio: Studio) -> None:
        self.message = ""
        studio.listeners.append(self._follow)

    def _follow(self, entry: Entry, _: Episode) -> None:
        if entry["kind"] == "start":
            self.message = ""


@routes.on_start
def add_to_beat(starting: Studio) -> None:
    beat, auto_play, talkback = starting.service(Beat), starting.service(AutoPlay), starting.service(Talkback)
    beat.for_crew["message"] = lambda: talkback.message
    beat.for_operator["auto_play"] = auto_play.status
    beat.warnings.append(lambda: auto_play.trouble)


class Output(Body):
    """Whatever is left out stays as it is."""

    mode: Literal["live", "standby", "hold", "blackout", "test_card"] = "live"
    volume: int = Field(80, ge=0, le=100)
    muted: bool = False
    key_colour: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None


@routes.api("POST", "/api/output")
def set_output(body: Output) -> OutputView:
    """Put the game, standby, hold, blackout or the test card on the board, or set its sound or key colour."""
    studio().set_output(body.model_dump(exclude_unset=True), caller().by)
    return studio().output


class Pace(Body):
    on: bool | None = Field(None, description="Whether forced moves are made by themselves.")
    pace: float | None = Field(None, ge=0.05, le=30, description="Seconds between moves.")


@routes.api("POST", "/api/auto-play")
def set_auto_play(body: Pace) -> AutoPlayStatus:
    """Switch auto-play on or off, or set its pace. Any call also lets a paused computer player go on."""
    auto_play = studio().service(AutoPlay)
    auto_play.set(body.on, body.pace)
    studio().service(Beat).send()
    return auto_play.status()


class Message(Body):
    text: str = Field(max_length=200, description="Empty takes the message down.")


@routes.api("POST", "/api/message")
def message_host(body: Message) -> None:
    """Put a private message on the host's tablet."""
    studio().service(Talkback).message = body.text.strip()
    studio().service(Beat).send()
