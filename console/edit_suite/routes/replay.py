"""An episode's edit page, and replay on the board."""

from apiflask import APIBlueprint
from flask import render_template
from pydantic import Field
from typing_extensions import TypedDict

from console.edit_suite.replay import How, ReplayStatus
from console.reader.records import records
from console.services import services
from console.web.bodies import Body
from console.web.routing import from_memory
from exports.markers.marking import Kind, chapter_of, kind_of
from games.graphics.types import name_of
from games.views.layouts import LAYOUTS
from games.views.types import State
from models.episodes.seating import Id
from models.episodes.story import OUTPUTS
from models.extras import video_hint
from models.recordings.timecode import RATES, elapsed_text

routes = APIBlueprint("replay", __name__)


class Listed(TypedDict):
    moment: int  # the entry's number in the log
    timecode: str
    elapsed: str  # since the episode went on air, such as "2:30.040"
    kind: Kind
    what: str
    undone: bool
    chapter: str  # the part of the show that starts here, if one does
    notes: list[str]  # and stop-downs, from here to the next moment


@routes.get("/api/episodes/<int:episode>/moments")
def moments(episode: int) -> list[Listed]:
    """The moments of an episode that can be put on the board."""
    recording = records.recordings.of(episode)
    timeline, kept = recording.timeline(), {moment.number for moment in recording.kept}
    offered = recording.offered
    notes: dict[int, list[str]] = {moment.number: [] for moment in offered}
    latest = notes[0]
    for moment in recording.moments:
        latest = notes.get(moment.number, latest)
        entry = moment.entry
        if entry["kind"] == "note" or entry["kind"] == "output":
            latest.append(entry["text"] if entry["kind"] == "note" else OUTPUTS[entry["mode"]])
        elif entry["kind"] == "graphic":
            latest.append(name_of(entry))
    return [
        {
            "moment": moment.number,
            "timecode": timeline.label_at(moment.at),
            "elapsed": f"{elapsed_text(moment.at // 1000)}.{moment.at % 1000:03}",
            "kind": kind_of(moment) if moment.number in kept else "cut",
            "what": recording.tell(moment),
            "undone": moment.number not in kept and moment.entry["kind"] in ("move", "ruling"),
            "chapter": chapter_of(moment) if moment.number in kept else "",
            "notes": notes[moment.number],
        }
        for moment in offered
    ]


@routes.get("/api/episodes/<int:episode>/moments/<int:moment>")
def moment_view(episode: int, moment: int) -> State:
    """What the audience's screens were sent at one moment."""
    recording = records.recordings.of(episode)
    return recording.picture(recording.offered_moment(moment))


@routes.get("/episodes/<int:episode>/edit")
def edit_page(episode: int) -> str:
    recording = records.recordings.of(episode)
    return render_template(
        "edit_suite/suite.html",
        episode_id=episode,
        recording=recording,
        timeline=recording.timeline(),
        moments=moments(episode),
        length=elapsed_text(recording.length // 1000),
        rates=[(rate.name, rate.title) for rate in RATES.values()],
        layouts=LAYOUTS,
        install_hint=video_hint(),
    )


class Replaying(TypedDict):
    replay: ReplayStatus | None


@routes.get("/api/replay")
@from_memory
def replay_status() -> Replaying:
    """Which past moment is on the board, if any is."""
    return {"replay": services.replay.status()}


class PutOn(Body):
    episode: Id
    moment: int = Field(0, ge=0, description="An entry's number in the episode's log.")
    how: How = Field("jump", description="`jump` is silent, `step` makes the move as live, and `play` goes on from it.")


@routes.post("/api/replay")
@routes.input(PutOn, arg_name="body")
def put_on_board(body: PutOn) -> Replaying:
    """Put a past moment on the board. Game moves are refused until the replay stops."""
    services.replay.put(body.episode, body.moment, body.how)
    return replay_status()


@routes.post("/api/replay/pause")
def pause_replay() -> Replaying:
    """Hold a replay on the moment that it has reached."""
    services.replay.pause()
    return replay_status()


@routes.post("/api/replay/stop")
def stop_replay() -> Replaying:
    """Return to live."""
    services.replay.stop()
    return replay_status()
