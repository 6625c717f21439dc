"""Asking for an on-air spelling when the board has no font for a name."""

from typing import Annotated, NotRequired

from apiflask import APIBlueprint
from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from console.services import services
from console.web.bodies import Query
from games.views.types import State
from models.episodes.seating import Id
from models.office.people import find_person
from models.text import needs_spelling
from show_configs.fonts import drawable

routes = APIBlueprint("spelling", __name__)


class Typed(Query):
    name: Annotated[str, StringConstraints(max_length=200)] = ""
    contestant: Id | None = Field(None, description="Someone on the roster, whose on-air name is checked instead.")


class Spelling(TypedDict):
    needed: bool
    shown: str  # what the board shows if it is given no spelling


@routes.get("/api/spelling")
@routes.input(Typed, "query", arg_name="query")
def check_spelling(query: Typed) -> Spelling:
    """Whether a name needs an on-air spelling, because the board has no font for it."""
    name = query.name
    if query.contestant:
        with services.database.read() as connection:
            person = find_person(connection, query.contestant)
        name = person.on_air_name or person.name
    return {"needed": needs_spelling(name), "shown": drawable(name)}


class Requests(TypedDict):
    spellings_needed: NotRequired[list[str]]


class StateWithRequests(State, Requests):
    pass


def spelling_requests(*names: str) -> Requests:
    """For an answer to a script. Such a name is accepted, and the answer asks for its spelling."""
    request = "The board has no font for “{}”, and will show “{}” unless it has an on-air spelling."
    requests = [request.format(name, drawable(name)) for name in names if needs_spelling(name)]
    return {"spellings_needed": requests} if requests else {}


def with_requests(state: State) -> StateWithRequests:
    return {**state, **spelling_requests(*(player["name"] for player in state["players"]))}
