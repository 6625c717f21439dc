"""Fonts for the pages, and theme files and logos for the board."""

from collections.abc import Iterable, Iterator

import gevent
from apiflask import APIBlueprint
from flask import Response, send_file
from werkzeug.wsgi import ClosingIterator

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


def _giving_way(parts: Iterable[bytes]) -> Iterator[bytes]:
    """A theme's music may be a hundred megabytes, and a quick reader would otherwise keep every move waiting."""
    for number, part in enumerate(parts, 1):
        yield part
        if number % 16 == 0:
            gevent.sleep(0.001)


def _inert(response: Response) -> Response:
    # A user's SVG opened in a tab of its own must not run as one of our pages.
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.get("/api/themes/<theme>/<path:file>")
@from_memory
@allow(*ROLES)
def theme_file(theme: str, file: str) -> Response:
    """One file of a theme."""
    response = send_file(services.shows.theme_file(theme, file))
    parts = response.response
    response.response = ClosingIterator(_giving_way(response.iter_encoded()), getattr(parts, "close", None))
    return _inert(response)


@routes.get("/api/logos/<file>")
@from_memory
@allow(*ROLES)
def logo_file(file: str) -> Response:
    """A show's own logo."""
    return _inert(send_file(services.shows.logo_file(file)))
