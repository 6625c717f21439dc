"""Plays views through the live renderer at the frame rate, and records what it shows."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Final, NamedTuple

import pygame

from display.renderer import Renderer
from games.graphics.types import COVERS
from games.views.types import State

# How long a tight cut lets a settled picture be read, in seconds.
_READING = {"title": 2.5, "meet": 3.0, "opening": 4.0, "over": 1.0, "result": 3.0, "winner": 2.0}
_READING |= {"break": 2.0, "recap": 4.0}
_GLANCE: Final = 0.6
_GRAPHIC: Final = 4.0


class Take(NamedTuple):
    frame: int
    view: State


class Frame(NamedTuple):
    picture: pygame.Surface
    changed: list[pygame.Rect]  # where it differs from the frame before


def tight_times(renderer: Renderer, before: State, views: Iterable[State]) -> list[int]:
    """When each view comes, in milliseconds, if it waits only until the last has settled and been read."""
    renderer.show(before, 0, settled=True)
    times, at = [], 0.0
    for view in views:
        times.append(round(at * 1000))
        renderer.show(view, at)
        at, before = _read_by(before, view, at, max(at, renderer.settles_at)), view
    return times


def _read_by(before: State, view: State, at: float, settled: float) -> float:
    """A sponsor's slate and the credits keep the whole of their time."""
    seen = {(graphic["type"], graphic["began"]) for graphic in before.get("graphics", ())}
    for graphic in view.get("graphics", ()):
        if (graphic["type"], graphic["began"]) not in seen:
            return at + ((graphic["type"] in COVERS and graphic["seconds"]) or _GRAPHIC)
    return settled + (_GLANCE if before["change"] == view["change"] and seen else _READING.get(view["stage"], _GLANCE))


def frames(renderer: Renderer, before: State, takes: Iterable[Take], fps: Fraction, span: range) -> Iterator[Frame]:
    """Takes from ahead of the span are played unseen, so it opens on whatever was moving then."""
    renderer.show(before, 0, settled=True)
    surface, coming = renderer.surface(), iter(takes)
    take = next(coming, None)
    for number in span:
        while take and take.frame <= number:
            renderer.show(take.view, float(take.frame / fps))
            take = next(coming, None)
        yield Frame(surface, renderer.update(surface, float(number / fps)))


def save_still(renderer: Renderer, view: State, path: Path) -> None:
    renderer.show(view, 0, settled=True)
    with path.open("wb") as file:
        pygame.image.save(renderer.still(), file, "png")


def counted(shot: Iterable[Frame], total: int, progress: Callable[[float], object]) -> Iterator[Frame]:
    for number, frame in enumerate(shot):
        progress(number / total)
        yield frame
