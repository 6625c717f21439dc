"""The lines of the credits, and how long they take to roll."""

import math
from typing import Final, NamedTuple

LINE_EVERY: Final = 0.8  # seconds
CROSSING: Final = 8  # A line takes this many seconds to cross the picture.
MOST_LINES: Final = 150


class Credit(NamedTuple):
    """With only a role it is a heading, and with neither it is a gap."""

    role: str
    name: str


def credits_in(text: str) -> list[Credit]:
    """A line is “Role: Name”, a “Heading:” or just a name. A tab, as pasted from a spreadsheet, does for the colon."""
    return [_credit(line.strip()) for line in text.split("\n")]


def _credit(line: str) -> Credit:
    # A colon with no space after it is part of the words, as in 7:30 or a web address.
    for mark in ("\t", ": ", "\uff1a"):
        role, found, name = f"{line} ".partition(mark)
        if found:
            return Credit(role.strip().removesuffix(":"), " ".join(name.split()))
    return Credit("", line)


def rolling_time(text: str) -> int:
    """In seconds."""
    return math.ceil(len(credits_in(text)) * LINE_EVERY + CROSSING)
