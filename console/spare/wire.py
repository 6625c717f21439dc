"""What the two computers say to each other, and how one calls the other."""

import secrets
import struct
import urllib.error
import urllib.request
from contextlib import suppress
from enum import IntEnum
from functools import cache
from http.client import HTTPException, HTTPResponse
from importlib.metadata import version
from typing import Any, Final, cast

import orjson
from typing_extensions import TypedDict

from games.refusal import Refusal
from models.database.upgrade import REVISIONS

PROCESS: Final = secrets.token_hex(8)  # so that a server cannot be paired with itself
PIECE: Final = 256 * 1024
LONGEST_SILENCE: Final = 5  # seconds, after which a spare calls again
HEADER: Final = struct.Struct("!BQI")  # of a message to the spare: its kind, a number and its length
ANSWER: Final = struct.Struct("!BQ")  # from the spare: its kind and a number


class Message(IntEnum):
    COPY = 1  # a piece of the whole records
    COPIED = 2  # there are no more pieces
    FRAMES = 3  # from the write-ahead log; the number is their offset
    NEWS = 4
    FILES = 5  # a listing, with its number


class Answer(IntEnum):
    SAVED = 1  # this many messages since the copy have been dealt with
    FETCHED = 2  # the files are as in the listing with this number
    TAKING_OVER = 3


class News(TypedDict):
    in_step: bool
    steady: int
    clock: int  # the log's, at that steady time


class Unreachable(Refusal):
    """No main server answered."""


@cache
def release() -> str:
    return f"{version('paycards')} (records {REVISIONS[-1]})"


def refusal_in(answer: HTTPResponse | urllib.error.HTTPError, url: str) -> Refusal:
    with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        refusal = Refusal(**orjson.loads(answer.read(4096))["error"])
        if refusal.code == "standing_by":
            return Unreachable("not_main", f"The computer at {url} is standing by. It is not the main server.")
        if refusal.code != "not_found":
            return refusal
    other = f"What answers at {url} is not this release of Pay Cards, {release()}."
    return Refusal("different_release", f"{other} Check the address, and install the same release on both.")


def call(url: str, path: str, key: str = "", body: object = None, patience: float = LONGEST_SILENCE) -> HTTPResponse:
    """Blocks, so it is for a thread. With no body it is a GET."""
    request = urllib.request.Request(url + path, None if body is None else orjson.dumps(body))
    request.add_unredirected_header("Authorization", f"Bearer {key}")
    try:
        # A proxy set for the internet must not be handed the key.
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return cast(HTTPResponse, opener.open(request, timeout=patience))
    except urllib.error.HTTPError as refused:
        raise refusal_in(refused, url) from None
    except (OSError, HTTPException, ValueError):
        raise no_answer(url) from None


def ask(url: str, path: str, key: str = "", body: object = None, patience: float = LONGEST_SILENCE) -> dict[str, Any]:
    try:
        with call(url, path, key, body, patience) as answer:
            return dict(orjson.loads(answer.read(PIECE)))
    except (OSError, HTTPException, ValueError, TypeError):
        raise no_answer(url) from None


def no_answer(url: str) -> Unreachable:
    return Unreachable("unreachable", f"Nothing answers at {url}. Is Pay Cards running there, with --lan?")
