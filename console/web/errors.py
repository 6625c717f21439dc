"""Turning whatever went wrong into the API's one shape of refusal."""

import logging
from typing import Final

from flask import g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from pydantic import ValidationError
from typing_extensions import TypedDict
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from console.web.access import Forbidden, SignInNeeded, Throttled
from console.web.plain_errors import malformed
from games.refusal import BadInput, Error, NotFound, NotSaved, Refusal, TooLarge

STATUSES: Final[dict[type[Refusal], int]] = {
    SignInNeeded: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    BadInput: 422,
    Throttled: 429,
    NotSaved: 503,
    Refusal: 409,
}
FAULT: Final = Refusal("internal", "Pay Cards hit a fault. The server’s window has the details.")


class Refused(TypedDict):
    error: Error


def refused(refusal: Refusal) -> Refused:
    return {"error": refusal.error}


def refusal_for(error: BaseException) -> tuple[Refusal, int]:
    """What to tell the caller, and its HTTP status."""
    if isinstance(error.__cause__, ValidationError):  # APIFlask wraps it.
        error = error.__cause__
    if isinstance(error, ValidationError):
        error = malformed(error)
    elif isinstance(error, RequestEntityTooLarge):
        kilobytes = (request.max_content_length or 0) // 1024
        error = TooLarge("too_large", f"That is too large. The limit is {kilobytes:,} KB.")
    elif isinstance(error, OSError):
        error = NotSaved("not_saved", f"A file could not be read or saved: {error.strerror}.")
    if isinstance(error, Refusal):
        return error, next(status for kind, status in STATUSES.items() if isinstance(error, kind))
    if isinstance(error, HTTPException):
        return Refusal(error.name.lower().replace(" ", "_"), f"{error.name}."), error.code or 400
    failed = f"{request.method} {request.path}" if request else "A move"
    logging.getLogger(__name__).error("%s failed", failed, exc_info=error)
    return FAULT, 500


def answer_error(error: Exception) -> ResponseReturnValue:
    refusal, status = refusal_for(error)
    if request.path.startswith(("/api/", "/spare/")):
        return refused(refusal), status
    if g.get("on_air") or request.path == "/source":
        # It may be over the cameras, so it is clear, and only its title says why.
        return Markup("<!doctype html><title>Pay Cards: {}</title>").format(refusal.message), status
    return render_template("refused.html", refusal=refusal, status=status), status
