"""When the graphics that are tied to a segment come up."""

from collections.abc import Iterable
from typing import NamedTuple

from games.graphics.showing import place_of
from games.graphics.types import COVERS, Content


class Due(NamedTuple):
    after: int  # seconds into the segment
    graphic: Content


def in_turn(tied: Iterable[Due]) -> list[Due]:
    """Timed graphics that want the same place follow one another, so that no sponsor cuts another short."""
    free_from: dict[str, int] = {}
    found = []
    for after, graphic in sorted(tied, key=lambda due: (due.after, not due.graphic["seconds"])):
        place = place_of(graphic["type"])
        start = max(after, free_from.get(place, 0))
        free_from[place] = start + graphic["seconds"]
        found.append(Due(start, graphic))
    return sorted(found, key=lambda due: due.after)


def lasts_the_segment(graphic: Content) -> bool:
    """Only these come back when Undo returns to the middle of their segment."""
    return not graphic["seconds"] and graphic["type"] not in COVERS
