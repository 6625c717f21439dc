"""The live pages: the console, the host's tablet, a player's phone and the browser source."""

from apiflask import APIBlueprint
from flask import render_template

from console.web.access import ROLES
from console.web.routing import allow

routes = APIBlueprint("live", __name__)


@routes.get("/")
def console() -> str:
    return render_template("live/console.html")


@routes.get("/host")
@allow("operator", "host")
def host() -> str:
    return render_template("live/crew.html", name="host", title="Host")


@routes.get("/seat")
@allow("seat")
def seat() -> str:
    return render_template("live/crew.html", name="seat", title="Your seat")


@routes.get("/source")
@allow(*ROLES)
def source() -> str:
    return render_template("live/crew.html", name="source", title="Browser source")
