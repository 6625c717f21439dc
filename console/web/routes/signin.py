"""Trading a link's key for a cookie, so that the key leaves the address bar."""

from typing import Final
from urllib.parse import urlencode

from apiflask import APIBlueprint
from flask import Response, g, make_response, redirect, request

from console.services import services
from console.web.access import Role, cookie_name
from console.web.bodies import Query
from console.web.routing import ANYONE, allow, from_memory

routes = APIBlueprint("signin", __name__)

HOME: Final[dict[Role, str]] = {
    "operator": "/",
    "host": "/host",
    "judge": "/judge",
    "screen": "/source",
    "seat": "/seat",
}
_COOKIE_LIFE: Final = 90 * 24 * 3600


def remembering(response: Response, key_name: str, key: str) -> Response:
    name = cookie_name(request, key_name)
    response.set_cookie(name, key, max_age=_COOKIE_LIFE, secure=request.is_secure, httponly=True, samesite="Lax")
    return response


class Link(Query):
    key: str = ""
    # A browser source's, which are passed on to its page.
    layout: str = ""
    seat: str = ""
    name: str = ""


@routes.get("/signin")
@from_memory
@allow(ANYONE)
@routes.input(Link, "query", arg_name="query")
def sign_in(query: Link) -> Response:
    key = services.access.redeem(query.key)
    g.on_air = (
        bool(query.layout) or services.access.keys.is_revoked_screen_key(key) or "OBS/" in request.user_agent.string
    )
    holder = services.access.identify([key] if key else [], request.remote_addr or "")
    # A link with a layout is for the mixer, so no key may put a private page there.
    if holder.role == "screen" or query.layout:
        home, which = HOME["screen"], query.model_dump(exclude={"key"}, exclude_defaults=True)
    else:
        home, which = HOME[holder.role], {} if holder.seat is None else {"seat": holder.seat}
    address = f"{home}?{urlencode(which)}" if which else home
    return remembering(make_response(redirect(address, 303)), holder.key_name, key)


@routes.post("/api/signin-link")
def sign_in_link() -> dict[str, str]:
    """A link that signs a browser in as the operator, good for ten minutes."""
    return {"link": f"{request.host_url}signin?key={services.access.ticket()}"}
