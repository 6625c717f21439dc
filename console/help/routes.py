"""Help. It holds nothing of the show, so it needs no key: it is most wanted by someone who cannot get in."""

from apiflask import APIBlueprint
from flask import Response, make_response, redirect, render_template, send_file
from pydantic import Field

from console.help import manual
from console.web.bodies import Query
from console.web.routing import ANYONE, allow
from games.refusal import NotFound

routes = APIBlueprint("help", __name__)


class Asked(Query):
    about: str = Field("", max_length=200, description="The path of the page whose Help link was pressed.")
    q: str = Field("", max_length=100, description="Words to look for.")


@routes.get("/help")
@allow(ANYONE)
@routes.input(Asked, "query", arg_name="query")
def find_help(query: Asked) -> Response:
    if not query.q.strip():
        return make_response(redirect(f"/help/{manual.page_about(query.about) if query.about else manual.FRONT}"))
    return _page(sought=query.q, found=manual.search(query.q))


@routes.get("/help/<path:path>")
@allow(ANYONE)
def help_page(path: str) -> Response:
    if path in manual.pages():
        return _page(page=manual.pages()[path])
    if path not in manual.files():
        raise NotFound("no_such_page", "The manual has no such page.")
    return send_file(manual.files()[path], max_age=3600)


def _page(**parts: object) -> Response:
    return Response(render_template("help/help.html", pages=manual.pages(), **parts))
