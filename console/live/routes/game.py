"""Running an episode."""

from console.edit_suite.replay import Replay
from console.live.bodies import AnyMove, AnyRuling, Body, Small, Timely
from console.live.moves import make_move
from console.web.routing import ANY_KEY, NO_KEY, Routes, caller, studio
from games.engine.computer import forced
from games.refusal import BadInput, Refusal
from games.views.types import State
from models.episodes.log import lines_of, load
from models.episodes.seating import Id
from models.episodes.story import Told, story
from models.text import Name

routes = Routes()


@routes.api("GET", "/api/health", NO_KEY)
def health() -> dict[str, bool]:
    """Answers once the server is ready."""
    return {"ok": True}


@routes.api("GET", "/api/state", ANY_KEY)
def state() -> State:
    """The state, as this key's role may see it."""
    return studio().state(caller())


@routes.api("POST", "/api/moves", ("operator", "seat"))
def move(body: AnyMove) -> State:
    """Apply one move, save it, and answer with the new state."""
    make_move(studio(), caller(), body)
    return state()


@routes.api("POST", "/api/moves/forced")
def forced_move(body: Timely) -> State:
    """Make the move that the player on turn has no choice about."""
    studio().check(body.at)
    only = forced(studio().on_air.current().episode.game)
    if only is None:
        raise Refusal("not_forced", "No move is forced now.")
    studio().enter({"kind": "move", **only}, caller().by)
    return state()


@routes.api("POST", "/api/rulings")
def rule(body: AnyRuling) -> State:
    """Adjust money, replay a round on a fresh board, or abandon, void or reinstate an episode."""
    studio().check(body.at)
    ruling = {"kind": "ruling", **body.model_dump(exclude={"at", "episode"}, exclude_none=True)}
    if ruling.get("amount") == 0:
        raise BadInput("malformed", "amount: an adjustment of nothing changes nothing")
    if body.episode in (None, studio().on_air.current().id):
        studio().enter(ruling, caller().by)
    else:
        studio().on_air.rule_on(body.episode or 0, ruling, caller().by)
        studio().publish()
    return state()


class Rename(Body):
    seat: Small
    name: Name
    episode: Id | None = None


@routes.api("POST", "/api/names")
def correct_name(body: Rename) -> State:
    """Correct a misspelt name, in the episode on air or an earlier one."""
    on_air = studio().on_air
    on_air.rename(body.episode or on_air.current().id, body.seat, body.name, caller().by)
    studio().publish()
    studio().service(Replay).refresh()
    return state()


@routes.api("GET", "/api/episodes/<int:episode>/log")
def episode_log(episode: int) -> list[Told]:
    """An episode's log in plain words."""
    with studio().database.read() as connection:
        on_air = studio().on_air.current()
        log = on_air if episode == on_air.id else load(connection, episode)
        return story(lines_of(connection, episode), log.info.voice)
