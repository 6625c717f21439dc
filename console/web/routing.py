"""What every request goes through before its route: its key, its role and its size limit."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any, Final, Literal, NamedTuple, TypeVar, cast

import gevent
from flask import Flask, Response, after_this_request, current_app, g, request, send_file
from werkzeug.exceptions import RequestEntityTooLarge

from console.web.access import Caller, Forbidden, Gate, Role
from console.web.connections import CONNECTION, trust
from games.refusal import Refusal
from models.clock import steady_time

F = TypeVar("F", bound=Callable[..., Any])

ANYONE: Final = "anyone"
LARGEST_BODY: Final = 64 * 1024
_LARGEST_IN_MEMORY: Final = 32 * 1024 * 1024
# Another site cannot make a browser add this header, and the product's pages always do.
PAGE_HEADER: Final = "X-Paycards"
# A page warns once it has heard nothing for this long. A press that took longer to arrive was made on a dead link.
LONGEST_SILENCE: Final = 2200


def check_heard(pulse: object) -> None:
    """The product's pages send the last pulse that they heard with every press."""
    recent = str(pulse).isdecimal() and 0 <= steady_time() - int(str(pulse)[:20]) <= LONGEST_SILENCE
    if pulse is not None and not recent:
        raise Refusal("late", "That press was held up by a lost link, so it was ignored.")


def check_sender_waits() -> None:
    """Someone who gave up on a request and hung up believes that it did not happen."""
    connection = request.environ.get(CONNECTION)
    if connection and connection.hung_up():
        g.sender_gone = True
        raise Refusal("late", "The sender had stopped waiting, so that was ignored.")


def allow(*roles: Role | Literal["anyone"]) -> Callable[[F], F]:
    """Without this, a route is the operator's alone."""
    return _marking(roles=() if ANYONE in roles else roles)


def size_limit(size: int) -> Callable[[F], F]:
    """Raises a route's limit on the bytes in a body."""
    return _marking(limit=size)


def from_memory(view: F) -> F:
    """For a GET that needs the live server's memory. It runs between moves, so it must take a millisecond or two."""
    return _marking(reader=False)(view)


def reads_only(view: F) -> F:
    """For a POST that changes nothing. The reader answers it, as it does every GET that is not `from_memory`."""
    return _marking(reader=True)(view)


def answered_by_reader() -> bool:
    if request.endpoint is None or request.endpoint.endswith("static"):
        return False
    return getattr(current_app.view_functions[request.endpoint], "reader", request.method in ("GET", "HEAD"))


def _marking(**marks: object) -> Callable[[F], F]:
    def mark(view: F) -> F:
        vars(view).update(marks)
        return view

    return mark


class Endpoint(NamedTuple):
    method: str
    path: str
    view: Callable[..., Any]

    @property
    def roles(self) -> tuple[Role, ...]:
        """Empty if no key is needed."""
        return getattr(self.view, "roles", ("operator",))

    @property
    def limit(self) -> int:
        return getattr(self.view, "limit", LARGEST_BODY)


def endpoints(app: Flask) -> list[Endpoint]:
    return [
        Endpoint(method, rule.rule, app.view_functions[rule.endpoint])
        for rule in sorted(app.url_map.iter_rules(), key=lambda rule: rule.rule)
        for method in set(rule.methods or ()) - {"HEAD", "OPTIONS"}
        if not rule.rule.startswith("/static/")
    ]


def caller() -> Caller:
    return cast(Caller, g.caller)


def admit(access: Gate) -> None:
    if request.endpoint is None or request.endpoint.endswith("static"):
        return
    endpoint = Endpoint(request.method, request.path, current_app.view_functions[request.endpoint])
    request.max_content_length = endpoint.limit
    _sign_in(access, endpoint)
    if endpoint.method not in ("GET", "HEAD") and endpoint.limit <= _LARGEST_IN_MEMORY:
        # The whole body is read first, so that a slow sender cannot act on an old state or with a key since revoked.
        body = g.body = request.get_data()
        # A body sent in chunks is cut off at the limit, and only reading on tells that there was more.
        if len(body) == endpoint.limit and request.content_length is None and request.input_stream.read(1):
            raise RequestEntityTooLarge
        _sign_in(access, endpoint)
        check_heard(request.headers.get("X-Heard"))
        check_sender_waits()


def _sign_in(access: Gate, endpoint: Endpoint) -> None:
    # A write that needs no key, such as pairing a spare, is the operator's business too.
    private = endpoint.roles == ("operator",) or not (endpoint.roles or endpoint.method in ("GET", "HEAD"))
    if private and access.network.bars_operator(request.remote_addr or ""):
        raise Forbidden("not_public", "Open the link that the operator sent you. The console is not at this address.")
    if not endpoint.roles:
        return
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    by_cookie = scheme.lower() != "bearer"
    offered = (
        access.from_cookies(request, endpoint.roles) or access.from_cookies(request) if by_cookie else [key.strip()]
    )
    g.caller = access.identify(offered, request.remote_addr or "")
    trust(request.environ)
    if by_cookie and endpoint.method not in ("GET", "HEAD") and PAGE_HEADER not in request.headers:
        raise Forbidden("cross_site", "This request did not come from a Pay Cards page.")
    if caller().role not in endpoint.roles:
        raise Forbidden("forbidden", f"The {caller().role}’s key cannot do this.")


def uploaded(access: Gate, folder: Path) -> Path:
    """A body too large to hold in memory, as a file that lasts for the request."""
    stream, file = request.stream, folder / f"upload-{secrets.token_hex(8)}"
    folder.mkdir(exist_ok=True)

    @after_this_request
    def discard(response: Response) -> Response:
        file.unlink(missing_ok=True)
        return response

    with file.open("wb") as written:
        while chunk := stream.read(256 * 1024):
            written.write(chunk)
            gevent.sleep(0.001)  # a fast sender must not keep the screens waiting
    admit(access)  # The key may have been revoked meanwhile.
    check_sender_waits()
    return file


def download(file: Path | IO[bytes], name: str) -> Response:
    response = send_file(file, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
