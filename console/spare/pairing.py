"""How a computer asks to be another's spare. These calls block."""

import re
from ipaddress import IPv4Address
from pathlib import Path
from typing import Annotated, Final
from urllib.parse import urlsplit

from pydantic import Field

from console.spare import wire
from console.web.bodies import Body
from console.web.connections import shared_addresses
from games.refusal import BadInput, Refusal
from games.views.directions import DEFAULT_PORT
from models.spare.notes import MainNotes, StandbyNotes

_MOST_ADDRESSES: Final = 4
_ADDRESS: Final = re.compile(r"(?:http://)?([\w-]{1,63}(?:\.[\w-]{1,63})*)(?::(\d{1,5}))?(?:/.*)?", re.ASCII)


class Hello(Body):
    """What a spare says of itself."""

    release: str = Field(max_length=100)
    process: str
    port: int = Field(ge=1, le=65535)
    addresses: list[Annotated[IPv4Address, Field(strict=False)]] = Field(max_length=_MOST_ADDRESSES)
    takeovers: list[str]  # its latest


def hello(data: Path, port: int, lan: bool) -> dict[str, object]:
    return {
        "release": wire.release(),
        "process": wire.PROCESS,
        "port": port,
        "addresses": list(shared_addresses())[:_MOST_ADDRESSES] if lan else [],
        "takeovers": list(MainNotes.of(data).takeovers)[-20:],
    }


def address_in(typed: str) -> str:
    """The main server's address, from a bare one or from any of its links."""
    found = _ADDRESS.fullmatch(typed.strip().lower())
    if not found or not 0 < (port := int(found[2] or DEFAULT_PORT)) < 2**16:
        raise BadInput("bad_address", f"Give the main server’s address, such as 192.168.1.20:{DEFAULT_PORT}.")
    return f"http://{found[1]}:{port}"


def is_elsewhere(url: str) -> bool:
    return not re.fullmatch(r"localhost|127\.[\d.]+", urlsplit(url).hostname or "")


def pair(data: Path, url: str, secret: str, port: int) -> StandbyNotes:
    """`secret` is a code, or the operator's key there. Returns the folder's notes as they are to be, unsaved."""
    said, notes = hello(data, port, lan=False), StandbyNotes.read(data)
    if notes and notes.key:
        try:
            wire.ask(url, "/spare/known", notes.key, said)
            return notes.model_copy(update={"main": url})
        except Refusal as refusal:
            if refusal.code != "not_paired":
                raise
    code = re.sub(r"[\s-]", "", secret)
    if not (secret.isascii() and secret.isprintable() and code):
        raise BadInput("code_needed", "This needs the code that “Pair a spare” shows on the main server’s Studio page.")
    if not re.fullmatch(r"\d{6}", code):
        code = str(wire.ask(url, "/api/spare/code", secret, {}).get("code"))
    if not isinstance(key := wire.ask(url, "/spare/pair", code, said).get("key"), str):
        raise wire.no_answer(url)
    notes = notes or StandbyNotes.for_former_main(data, url)
    # A copy of another server's records may be the only one.
    return notes.model_copy(update={"main": url, "key": key, "copied": False, "kept": notes.kept and not notes.copied})


def pair_at_start(data: Path, follow: str | None, secret: str, port: int) -> None:
    """The same command also starts it again while the main server is down, before a takeover or after one."""
    notes = StandbyNotes.read(data)
    known = notes.main if notes else MainNotes.of(data).took_over_from
    if not (follow or known):
        example = f"--follow 192.168.1.20:{DEFAULT_PORT} --code 123456"
        raise BadInput("address_needed", f"Give what “Pair a spare” shows on the main server, such as {example}.")
    url = address_in(follow or known)
    try:
        pair(data, url, secret, port).save(data)
    except Refusal as refusal:
        may_wait = isinstance(refusal, wire.Unreachable) or refusal.code in ("replaced", "code_needed")
        if url != known or not may_wait:
            raise
