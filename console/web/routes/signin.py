"""Trading a link's key for a cookie, so that the key leaves the address bar."""

from typing import Final

from flask import Response, make_response, redirect, request

from console.live.bodies import Query
from console.web.access import Role, cookie_name
from console.web.routing import NO_KEY, Routes, studio

routes = Routes()

HOME: Final[dict[Role, str]] = {"operator": "/", "host": "/host", "screen": "/source", "seat": "/seat"}
_COOKIE_LIFE: Final = 90 * 24 * 3600


def remembering(response: Response, key_name: str, key: str) -> Response:
    response.set_cookie(cookie_name(request, key_name), key, max_age=_COOKIE_LIFE, httponly=True, samesite="Lax")
    return response


class Link(Query):
    key: str = ""
    layout: str = ""  # a browser source's


@routes.page("/signin", NO_KEY)
def sign_in(query: Link) -> Response:
    key = studio().access.redeem(query.key)
    holder = studio().access.identify([key] if key else [], request.remote_addr or "")
    which = "?layout=grid" * (query.layout == "grid") if holder.seat is None else f"?seat={holder.seat}"
    return remembering(make_response(redirect(HOME[holder.role] + which, 303)), holder.key_name, key)


@routes.api("POST", "/api/signin-link")
def sign_in_link() -> dict[str, str]:
    """A link that signs a browser in as the operator, good for ten minutes."""
    return {"link": f"{request.host_url}signin?key={studio().access.ticket()}"}
