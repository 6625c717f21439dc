"""Who can reach the server: this computer, the local network, and the user's own public address."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final
from urllib.parse import urlsplit

from games.refusal import BadInput

_NAME: Final = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*")


def _no_listener(_lan: bool) -> None:
    """An app that is called in process has no port to open."""


@dataclass
class Network:
    lan: bool = False
    public_url: str = ""  # as `public_origin` gives it
    public_operator: bool = False  # whether the operator's key works there
    listen: Callable[[bool], None] = _no_listener  # opens the port to the network, or closes it

    @property
    def public_host(self) -> str:
        """Also stands in for the address of whoever comes that way, so that theirs is never put in a log."""
        return self.public_url.removeprefix("https://")

    def bars_operator(self, address: str) -> bool:
        return bool(self.public_url) and address == self.public_host and not self.public_operator


def public_origin(url: str) -> str:
    """The address as a browser writes it. It is empty if `url` is."""
    url = url.strip()
    if not url:
        return ""
    example = "such as https://show.example.org"
    try:
        parts = urlsplit(url if "//" in url else f"https://{url}")
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    if not _NAME.fullmatch(name) or parts.username is not None:
        raise BadInput("bad_public_url", f"That is not a web address, {example}.")
    if parts.scheme != "https":
        raise BadInput("bad_public_url", "A public address must start with https://, or anyone could read the keys.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise BadInput("bad_public_url", f"A public address has nothing after its name, {example}.")
    if port in (None, 443) and (name == "localhost" or name.startswith("127.")):
        raise BadInput("bad_public_url", f"That is this computer’s own address. Give the tunnel’s, {example}.")
    return f"https://{name}" if port in (None, 443) else f"https://{name}:{port}"
