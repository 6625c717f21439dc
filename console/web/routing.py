"""Routes, one module a subject. Each module has `routes = Routes()` and is found by being here.

    @routes.api("POST", "/api/things/<int:thing>")
    def rename_thing(thing: int, body: Rename) -> Thing:
        '''The first line is the summary in the API's reference.'''

A route is the operator's alone unless it names `roles`. A parameter called `body` or `query` is checked against its
type, and `upload` gets the body as a file on disk. An API route returns something JSON can hold, None, or a Response;
a page returns HTML or a Response.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Final, NamedTuple, TypeVar, cast

from flask import current_app, g
from pydantic import TypeAdapter

from console.live.show import Studio
from console.web.access import ROLES, Caller, Role

F = TypeVar("F", bound=Callable[..., Any])

OPERATOR: Final[tuple[Role, ...]] = ("operator",)
CREW: Final[tuple[Role, ...]] = ("operator", "host")
ANY_KEY: Final = ROLES
NO_KEY: Final[tuple[Role, ...]] = ()
LARGEST_BODY: Final = 64 * 1024


class Endpoint(NamedTuple):
    method: str
    path: str
    view: Callable[..., Any]
    roles: tuple[Role, ...]
    limit: int  # bytes of body
    page: bool


class Routes:
    def __init__(self) -> None:
        self.endpoints: list[Endpoint] = []
        self.starters: list[Callable[[Studio], object]] = []

    def api(
        self, method: str, path: str, roles: tuple[Role, ...] = OPERATOR, limit: int = LARGEST_BODY
    ) -> Callable[[F], F]:
        return self._adding(method, path, roles, limit, page=False)

    def page(self, path: str, roles: tuple[Role, ...] = OPERATOR) -> Callable[[F], F]:
        return self._adding("GET", path, roles, 0, page=True)

    def on_start(self, starter: F) -> F:
        """Called with the studio before it serves, to add a listener or a field of the beat."""
        self.starters.append(starter)
        return starter

    def _adding(self, method: str, path: str, roles: tuple[Role, ...], limit: int, page: bool) -> Callable[[F], F]:
        def add(view: F) -> F:
            self.endpoints.append(Endpoint(method, path, view, roles, limit, page))
            return view

        return add


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def studio() -> Studio:
    return cast(Studio, current_app.extensions["studio"])


def caller() -> Caller:
    return cast(Caller, g.caller)


def endpoints() -> list[Endpoint]:
    return cast(list[Endpoint], current_app.extensions["endpoints"])
