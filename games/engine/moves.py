"""Moves, in the shape that the API takes them, and how a kind of round declares its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Final, NamedTuple, NotRequired

from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict


@with_config(ConfigDict(extra="allow"))
class Move(TypedDict):
    """A plug-in's move may have other fields."""

    move: str
    slot: NotRequired[int]
    suit: NotRequired[str]
    card: NotRequired[str]


NEXT: Final[Move] = {"move": "next"}
_TAKEN: Final = {"next", "undo", "redo", "move", "at", "kind", "deal", "awards", "restores_bonus"}
Small = Annotated[int, Field(ge=-1000, le=1000)]


class Choice(NamedTuple):
    """The button for one value of a move's payload."""

    payload: Mapping[str, object]
    label: str
    key: str = ""


@dataclass(frozen=True)
class MoveKind:
    """A move whose only field is `slot` or `card` is made by pressing that card. Any other gets a button."""

    name: str
    label: str
    reveals_card: bool  # if so, Undo asks whether to reshuffle
    key: str = ""  # a capital letter
    payload: Mapping[str, Any] = field(default_factory=dict)  # each field's name and type
    choices: tuple[Choice, ...] = ()

    def __post_init__(self) -> None:
        if taken := _TAKEN.intersection([self.name, *self.payload]):
            raise ValueError(f"a move cannot use the name “{min(taken)}”")

    def button(self, move: Mapping[str, object]) -> Choice:
        payload = {name: move[name] for name in self.payload}
        plain = Choice(payload, " ".join(map(str, (self.label, *payload.values()))), self.key)
        return next((choice for choice in self.choices if choice.payload == payload), plain)
