"""Fonts for the pages, and theme files and logos for the board."""

from apiflask import APIBlueprint
from flask import Response, send_file

from console.services import services
from console.web.access import ROLES
from console.web.routing import ANYONE, allow, from_memory
from games.refusal import NotFound
from show_configs.fonts import font_file

routes = APIBlueprint("assets", __name__)


@routes.get("/fonts/<name>")
@from_memory
@allow(ANYONE)
def font(name: str) -> Response:
    try:
        return send_file(font_file(name), max_age=86_400)
    except (LookupError, OSError):
        raise NotFound("no_such_font", "There is no such font.") from None


def _inert(response: Response) -> Response:
    # A user's SVG opened in a tab of its own must not run as one of our pages.
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.get("/api/themes/<theme>/<path:file>")
@from_memory
@allow(*ROLES)
def theme_file(theme: str, file: str) -> Response:
    """One file of a theme."""
    return _inert(send_file(services.shows.theme_file(theme, file)))


@routes.get("/api/logos/<file>")
@from_memory
@allow(*ROLES)
def logo_file(file: str) -> Response:
    """A show's own logo."""
    return _inert(send_file(services.shows.logo_file(file)))
