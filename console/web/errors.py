"""Turning whatever went wrong into the API's one shape of refusal."""

from typing import Final

from pydantic import ValidationError
from typing_extensions import TypedDict

from console.web.access import Forbidden, SignInNeeded, Throttled
from games.refusal import BadInput, NotFound, NotSaved, Refusal, TooLarge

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


class Error(TypedDict):
    code: str
    message: str


class Refused(TypedDict):
    error: Error


def status_of(refusal: Refusal) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(refusal, kind))


def refused(refusal: Refusal) -> Refused:
    return {"error": {"code": refusal.code, "message": refusal.message}}


def malformed(error: ValidationError) -> BadInput:
    first = error.errors(include_url=False, include_input=False)[0]
    field = ".".join(map(str, first["loc"])) or "The request"
    return BadInput("malformed", f"{field[:100]}: {first['msg'].removeprefix('Value error, ')[:300]}")
