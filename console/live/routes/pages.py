"""The live pages: the console, the host's tablet, a player's phone and the browser source."""

from apiflask import APIBlueprint
from flask import render_template
from pydantic import Field

from console.web.access import ROLES
from console.web.bodies import Query
from console.web.routing import allow, from_memory
from games.views.layouts import SEATS, LayoutName, title_of

routes = APIBlueprint("live", __name__)


class Source(Query):
    layout: LayoutName = "strip"
    seat: int = Field(0, ge=0, le=SEATS[-1], description="A podium's. The first is 0.")
    name: str = Field("", description="What the Screens page and the console's warnings call it.")


@routes.get("/")
@from_memory
def console() -> str:
    return render_template("live/console.html")


@routes.get("/host")
@from_memory
@allow("operator", "host")
def host() -> str:
    return render_template("live/crew.html", name="host", title="Host")


@routes.get("/seat")
@from_memory
@allow("seat")
def seat() -> str:
    return render_template("live/crew.html", name="seat", title="Your seat")


@routes.get("/source")
@from_memory
@allow(*ROLES)
@routes.input(Source, "query", arg_name="query")
def source(query: Source) -> str:
    name = query.name or f"{title_of(query.layout, query.seat)} source"
    return render_template("live/source.html", layout=query.layout, seat=query.seat, name=name)
