"""The moves of both games, in the shape that the API takes them."""

from typing import Final, NotRequired

from typing_extensions import TypedDict


class Move(TypedDict):
    move: str
    slot: NotRequired[int]
    suit: NotRequired[str]
    card: NotRequired[str]


NEXT: Final[Move] = {"move": "next"}
KEEP: Final[Move] = {"move": "keep"}
GIVE: Final[Move] = {"move": "give"}
PAY: Final[Move] = {"move": "pay"}
