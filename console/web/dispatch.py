"""What every request goes through: its key, its role, its limits and its types."""

import logging
import secrets
from pathlib import Path
from typing import Any, Final

import gevent
import orjson
from flask import Response, after_this_request, g, make_response, render_template, request
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from console.live.moves import check_heard
from console.web.access import Caller, Forbidden
from console.web.errors import FAULT, malformed, refused, status_of
from console.web.routing import Endpoint, adapter, studio
from games.refusal import NotSaved, Refusal, TooLarge

# Another site cannot make a browser add this header, and the product's pages always do.
PAGE_HEADER: Final = "X-Paycards"


def as_json(value: object, status: int = 200) -> Response:
    return Response(orjson.dumps(value), status, mimetype="application/json")


def dispatch(endpoint: Endpoint, **arguments: Any) -> Response:
    if endpoint.roles:
        g.caller = _signed_in(endpoint)
    request.max_content_length = endpoint.limit
    types = endpoint.view.__annotations__
    if endpoint.method != "GET":
        # All of it arrives before anything is checked against the game, so a slow sender cannot act on an old state.
        if "upload" in types:
            arguments["upload"] = _uploaded()
        else:
            body = _whole_body(endpoint.limit)
        if endpoint.roles:
            g.caller = _signed_in(endpoint)
        check_heard(request.headers.get("X-Heard"))
    try:
        if "body" in types:
            arguments["body"] = adapter(types["body"]).validate_json(body or b"{}")
        if "query" in types:
            arguments["query"] = adapter(types["query"]).validate_python({k: v for k, v in request.args.items() if v})
    except ValidationError as error:
        raise malformed(error) from None
    answer = endpoint.view(**arguments)
    if endpoint.page or isinstance(answer, Response):
        return make_response(answer)
    return as_json({} if answer is None else answer)


def _whole_body(limit: int) -> bytes:
    body = request.get_data()
    # A body sent in chunks is cut off at the limit, and only reading on tells that there was more.
    if len(body) == limit and request.content_length is None and request.input_stream.read(1):
        raise RequestEntityTooLarge
    return body


def _uploaded() -> Path:
    """For a parameter called `upload`: a body too large to hold in memory, as a file that lasts for the request."""
    stream = request.stream
    file = studio().data / "jobs" / f"upload-{secrets.token_hex(8)}"
    file.parent.mkdir(exist_ok=True)

    @after_this_request
    def discard(response: Response) -> Response:
        file.unlink(missing_ok=True)
        return response

    with file.open("wb") as written:
        while chunk := stream.read(256 * 1024):
            written.write(chunk)
            gevent.sleep(0.001)  # a fast sender must not keep the screens waiting
    return file


def _signed_in(endpoint: Endpoint) -> Caller:
    access, address = studio().access, request.remote_addr or ""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        caller = access.identify([key.strip()], address)
    else:
        caller = access.identify(access.from_cookies(request, endpoint.roles) or access.from_cookies(request), address)
        if endpoint.method != "GET" and PAGE_HEADER not in request.headers:
            raise Forbidden("cross_site", "This request did not come from a Pay Cards page.")
    if caller.role not in endpoint.roles:
        raise Forbidden("forbidden", f"The {caller.role}’s key cannot do this.")
    return caller


def answer_error(error: Exception) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        error = TooLarge(
            "too_large", f"That is too large. The limit is {(request.max_content_length or 0) // 1024:,} KB."
        )
    elif isinstance(error, OSError):
        error = NotSaved("not_saved", f"A file could not be read or saved: {error.strerror}.")
    if isinstance(error, Refusal):
        refusal, status = error, status_of(error)
    elif isinstance(error, HTTPException):
        refusal, status = Refusal(error.name.lower().replace(" ", "_"), f"{error.name}."), error.code or 400
    else:
        logging.getLogger(__name__).error("%s %s failed", request.method, request.path, exc_info=error)
        refusal, status = FAULT, 500
    if request.path.startswith("/api/"):
        return as_json(refused(refusal), status)
    return make_response(render_template("refused.html", refusal=refusal, status=status), status)
