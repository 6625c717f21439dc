"""Time: how the programme stands, how long one would take, and going on with a match that ran out of it."""

from apiflask import APIBlueprint
from pydantic import Field
from typing_extensions import TypedDict

from console.live.routes.lineup import OfShow, show_named, with_deals
from console.services import services
from console.web.routing import allow, caller, from_memory
from games.programme.clock import ProgrammeView
from games.programme.forecast import estimate
from games.programme.rundown import planned_length
from games.refusal import BadInput
from games.shows.settings import MOST_DEALS
from games.views.types import State
from models.episodes.continuing import waiting_match
from models.episodes.pace import past_pace
from models.office.tape_day import continuation

routes = APIBlueprint("programme", __name__)


class Running(TypedDict):
    programme: ProgrammeView | None


@routes.get("/api/programme")
@from_memory
@allow("operator", "host")
def programme() -> Running:
    """The programme clock, the run of show and the expected finish. Times are in milliseconds."""
    return {"programme": services.programme.view()}


class Proposed(OfShow):
    players: int = Field(ge=1, le=50)
    deals: int | None = Field(None, ge=1, le=MOST_DEALS)


class RunningTime(TypedDict):
    programme: int
    breaks: int
    moves: int
    length: int | None  # as planned
    learnt: bool  # it comes from the show's own past episodes


@routes.get("/api/estimate")
@routes.input(Proposed, "query", arg_name="query")
def running_time(query: Proposed) -> RunningTime:
    """How long an episode would take, in milliseconds."""
    show = with_deals(show_named(query.show), query.deals)
    if query.players not in show.seats:
        raise BadInput("wrong_seats", f"{show.title} cannot seat {query.players}.")
    with services.database.read() as connection:
        pace = past_pace(connection, query.show)
    time, breaks, moves = estimate(show, query.players, pace)
    return {"programme": time, "breaks": breaks, "moves": moves, "length": planned_length(show), "learnt": bool(pace)}


@routes.post("/api/episodes/<int:episode>/continue")
def continue_match(episode: int) -> State:
    """Put the next programme of a continued match on air. It opens with a recap, on the same card."""
    services.on_air.check_free()
    with services.database.read() as connection:
        new = continuation(connection, waiting_match(connection, episode))
    services.live.start(new, caller().by)
    return services.live.state(caller())
