"""The live pages: the console, the host's tablet, a player's phone and the browser source."""

from flask import render_template

from console.web.routing import ANY_KEY, CREW, Routes

routes = Routes()


@routes.page("/")
def console() -> str:
    return render_template("live/console.html")


@routes.page("/host", CREW)
def host() -> str:
    return render_template("live/crew.html", name="host", title="Host")


@routes.page("/seat", ("seat",))
def seat() -> str:
    return render_template("live/crew.html", name="seat", title="Your seat")


@routes.page("/source", ANY_KEY)
def source() -> str:
    return render_template("live/crew.html", name="source", title="Browser source")
