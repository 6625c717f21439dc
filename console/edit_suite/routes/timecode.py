"""Setting the timecode, and notes for the editor."""

from apiflask import APIBlueprint
from pydantic import Field
from typing_extensions import TypedDict

from console.edit_suite.timecode import Running
from console.services import services
from console.web.bodies import Body
from console.web.routing import caller, from_memory
from games.refusal import Refusal
from models.recordings.timecode import RATES
from models.text import Reason

routes = APIBlueprint("timecode", __name__)


class Choice(TypedDict):
    name: str
    title: str


class Setting(Running):
    rates: list[Choice]


@routes.get("/api/timecode")
@from_memory
def timecode() -> Setting:
    """The timecode now, and the frame rates on offer."""
    rates: list[Choice] = [{"name": rate.name, "title": rate.title} for rate in RATES.values()]
    return {**services.timecode.running(), "rates": rates}


class SetTimecode(Body):
    fps: str = Field(max_length=20, description="Such as `25`, or `29.97df` for drop-frame.")
    timecode: str | None = Field(None, max_length=20, description="The recorder's, now. Without it, the time of day.")


@routes.post("/api/timecode")
@routes.input(SetTimecode, arg_name="body")
def set_timecode(body: SetTimecode) -> Setting:
    """Set the frame rate, and use the time of day or sync to the recorder."""
    services.timecode.set(body.fps, body.timecode, caller().by)
    return timecode()


class Note(Body):
    text: Reason = "Retake"
    time: int | None = Field(None, description="The moment to mark, in milliseconds since 1970. Without it, now.")


class Noted(TypedDict):
    text: str
    timecode: str


@routes.post("/api/notes")
@routes.input(Note, arg_name="body")
def add_note(body: Note) -> Noted:
    """Drop a note for the editor at this moment of the episode on air."""
    now, log = services.on_air.clock.now(), services.on_air.current()
    time = now if body.time is None else min(body.time, now)
    if time < log.first.at:
        raise Refusal("stale", "Another episode has started since this note was begun. Nothing was saved.")
    services.live.enter({"kind": "note", "text": body.text, "earlier": now - time}, caller().by)
    return {"text": body.text, "timecode": services.timecode.label_at(time)}
