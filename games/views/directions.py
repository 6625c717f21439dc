"""How a screen finds the server, and the spare once that has taken over."""

from typing import Final

from typing_extensions import TypedDict

DEFAULT_PORT: Final = 8750
BEACON: Final = "/main-server"


class Beacon(TypedDict):
    """What a computer answers at that path."""

    takeovers: list[str]  # a proof of each time that it took over
    main: str | None  # the main server's address, unless it is the main server itself


class Directions(TypedDict):
    urls: list[str]  # the spare's
    sign: str  # It has taken over once its beacon lists a proof that starts with this.
    key: str  # the screen's own, which a page cannot read from its cookie
