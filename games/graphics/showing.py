"""Which graphics are on the board. They follow from the log, like the game."""

from collections.abc import Iterable
from typing import cast

from games.engine.entries import Entry, GraphicEntry
from games.graphics.types import COVERS, WHOLE_EPISODE, Content, GraphicType, GraphicView
from games.views.types import State

Showing = tuple[GraphicView, ...]


def graphic_entry(graphic: Content, began: int) -> GraphicEntry:
    return cast(GraphicEntry, {"kind": "graphic", **graphic, "began": began})


def place_of(kind: GraphicType) -> str:
    """Each place holds one graphic at a time."""
    return "cover" if kind in COVERS else kind


def cover_among(graphics: Iterable[GraphicView]) -> GraphicView | None:
    return next((graphic for graphic in graphics if graphic["type"] in COVERS), None)


def after_entry(showing: Showing, entry: Entry) -> Showing:
    """For an entry that leaves the game alone. Hold and the like take down all but a bug and a QR code."""
    if entry["kind"] == "graphic":
        new = cast(GraphicView, {key: value for key, value in entry.items() if key != "kind"})
        return (*(each for each in showing if place_of(each["type"]) != place_of(new["type"])), new)
    if entry["kind"] == "graphic_off":
        return tuple(each for each in showing if each["type"] != entry["type"])
    if entry["kind"] == "output":
        return tuple(each for each in showing if each["type"] in ("bug", "qr"))
    return showing


def after_step(showing: Showing, segment: str) -> Showing:
    """The game never goes on unseen behind a cover, and a segment's graphics end with it."""
    kept = ("", WHOLE_EPISODE, segment)
    return tuple(each for each in showing if each["type"] not in COVERS and each["segment"] in kept)


def aged(view: State, now: int) -> State:
    """The view as it stands at a later time. Only credits are any different."""
    graphics = view.get("graphics", [])
    if not any(each["type"] == "credits" for each in graphics):
        return view
    later: list[GraphicView] = [
        {**each, "age": max(0, now - each["began"])} if each["type"] == "credits" else each for each in graphics
    ]
    return {**view, "graphics": later}
