"""A show's run of show: its length, the time planned for each segment, and its breaks."""

import re
from typing import Annotated, Any, Final, NamedTuple

from pydantic import BeforeValidator, Field, StringConstraints

from games.shows.settings import Settings, Slug

# The segments that are not rounds. A round's segment has the round's id, and the breaks are break1, break2 and so on.
INTRO: Final = "intro"
WINNER: Final = "winner"
CLOSING: Final = "closing"
MOST_BREAKS: Final = 12


def _as_minutes(typed: object) -> object:
    """A bare number is whole minutes."""
    if isinstance(typed, int | str) and re.fullmatch(r"\s*[0-9]{1,3}\s*", str(typed)):
        return f"{int(typed)}:00"
    return typed


_WANTED: Final[dict[str, Any]] = {"wanted": 'minutes and seconds, such as "4:30"'}
Length = Annotated[
    str,
    StringConstraints(strip_whitespace=True, pattern=r"^[0-9]{1,3}:[0-5][0-9]$"),
    Field(json_schema_extra=_WANTED),
    BeforeValidator(_as_minutes),
]


def seconds_in(length: str) -> int:
    minutes, _, seconds = length.partition(":")
    return int(minutes) * 60 + int(seconds)


def length_text(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class Break(Settings):
    after: Slug = Field(title="After", json_schema_extra={"wanted": 'a segment’s id, such as "round1"'})
    length: Length = Field("2:00", title="Length")


class PlacedBreak(NamedTuple):
    id: str
    title: str
    seconds: int


class Plan(Settings):
    length: Length | None = Field(None, title="Length", description="Of the programme, without its breaks.")
    times: dict[str, Length] = Field(default_factory=dict, max_length=20, title="Segments")
    breaks: tuple[Break, ...] = Field((), max_length=MOST_BREAKS, title="Breaks")


def summary(plan: Plan) -> str:
    """What a plan adds up to."""
    segments, breaks = sum(map(seconds_in, plan.times.values())), sum(seconds_in(each.length) for each in plan.breaks)
    length = seconds_in(plan.length) if plan.length else segments
    said = []
    if segments:
        gap = f", which is {length_text(abs(segments - length))} {'over' if segments > length else 'under'}"
        said.append(f"The segments add up to {length_text(segments)}{'' if segments == length else gap}.")
    if breaks and length:
        said.append(f"With {length_text(breaks)} of breaks, the show takes {length_text(length + breaks)}.")
    return " ".join(said)
