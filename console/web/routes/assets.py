"""Fonts for the pages, and theme files and logos for the board."""

from flask import Response, send_file

from console.web.routing import ANY_KEY, NO_KEY, Routes, studio
from games.refusal import NotFound
from show_configs.fonts import font_file

routes = Routes()


@routes.page("/fonts/<name>", NO_KEY)
def font(name: str) -> Response:
    try:
        return send_file(font_file(name), max_age=86_400)
    except (LookupError, OSError):
        raise NotFound("no_such_font", "There is no such font.") from None


def _inert(response: Response) -> Response:
    # A user's SVG opened in a tab of its own must not run as one of our pages.
    response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return response


@routes.api("GET", "/api/themes/<theme>/<path:file>", ANY_KEY)
def theme_file(theme: str, file: str) -> Response:
    """One file of a theme."""
    return _inert(send_file(studio().shows.theme_file(theme, file)))


@routes.api("GET", "/api/logos/<file>", ANY_KEY)
def logo_file(file: str) -> Response:
    """A show's own logo."""
    return _inert(send_file(studio().shows.logo_file(file)))
