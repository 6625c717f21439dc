"""Running an episode."""

from contextlib import closing
from typing import cast

from apiflask import APIBlueprint
from pydantic import Field

from console.live.bodies import MoveBody, RulingBody, Timely
from console.live.moves import make_move
from console.office.revisions import of_result
from console.office.routes.spelling import StateWithRequests, spelling_requests
from console.reader.records import records
from console.services import services
from console.threads import giving_way
from console.web.access import ROLES
from console.web.bodies import Body, Small
from console.web.once import check_revision
from console.web.routing import ANYONE, allow, caller, from_memory
from games.engine.computer import forced
from games.engine.entries import RulingEntry, move_entry
from games.refusal import BadInput, Refusal
from games.views.types import State
from models.episodes.log import Folded, each_line, fold
from models.episodes.seating import Id
from models.episodes.story import Told, story
from models.text import Name

routes = APIBlueprint("game", __name__)


@routes.get("/api/health")
@from_memory
@allow(ANYONE)
def health() -> dict[str, bool]:
    """Answers once the server is ready."""
    return {"ok": True}


@routes.get("/api/state")
@from_memory
@allow(*ROLES)
def state() -> State:
    """The state, as this key's role may see it."""
    return services.live.state(caller())


@routes.post("/api/moves")
@allow("operator", "seat")
@routes.input(MoveBody, arg_name="body")
def move(body: MoveBody) -> State:
    """Apply one move, save it, and answer with the new state."""
    make_move(services.live, caller(), body.root)
    return state()


@routes.post("/api/moves/forced")
@routes.input(Timely, arg_name="body")
def forced_move(body: Timely) -> State:
    """Make the move that the player on turn has no choice about."""
    services.live.check(body.at)
    only = forced(services.on_air.current().episode.game)
    if only is None:
        raise Refusal("not_forced", "No move is forced now.")
    services.live.enter(move_entry(only), caller().by)
    return state()


@routes.post("/api/rulings")
@routes.input(RulingBody, arg_name="body")
def rule(body: RulingBody) -> State:
    """Adjust money, replay or skip a round, call time, or continue, abandon, void or reinstate an episode."""
    asked = body.root
    folded = _folded_between_moves(asked.episode)
    services.live.check(asked.at)
    _check_seen(asked.episode)
    ruling = cast(RulingEntry, {"kind": "ruling", **asked.model_dump(exclude={"at", "episode"}, exclude_none=True)})
    if ruling.get("amount") == 0:
        raise BadInput("malformed", "The amount cannot be 0.")
    if asked.episode is None or asked.episode == services.on_air.current().id:
        services.live.enter(ruling, caller().by)
    else:
        services.on_air.rule_on(asked.episode, ruling, caller().by, folded)
        services.live.publish()
    return state()


def _folded_between_moves(episode: int | None) -> Folded | None:
    """An earlier episode's log. The show goes on while it is read, so call this before any check."""
    if episode is None or episode == services.on_air.current().id:
        return None
    with services.database.read() as connection, closing(each_line(connection, episode)) as lines:
        return fold(giving_way(lines))


def _check_seen(episode: int | None) -> None:
    """The console's revision is the state's. An episode's own page names it, and has the revision of its result."""
    if episode is None:
        check_revision(
            services.live.revision(), "The episode on air has changed since this was opened. Check it first."
        )
        return
    with services.database.read() as connection:
        check_revision(of_result(connection, episode), "This episode has changed since the page was opened. Reload it.")


class Rename(Body):
    seat: Small
    name: Name
    episode: Id | None = None
    on_air_name: Name | None = Field(None, description="For a name that the board has no font for.")


@routes.post("/api/names")
@routes.input(Rename, arg_name="body")
def correct_name(body: Rename) -> StateWithRequests:
    """Correct a misspelt name, in the episode on air or an earlier one."""
    folded = _folded_between_moves(body.episode)
    _check_seen(body.episode)
    on_air = services.on_air
    on_air.rename(body.episode or on_air.current().id, body.seat, body.name, caller().by, body.on_air_name, folded)
    services.live.publish()
    services.replay.refresh()
    return {**state(), **spelling_requests(body.on_air_name or body.name)}


@routes.get("/api/episodes/<int:episode>/log")
def episode_log(episode: int) -> list[Told]:
    """An episode's log in plain words."""
    recording = records.recordings.of(episode)
    return story(recording.steps, recording.info.voice)
