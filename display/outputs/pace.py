"""What the live outputs do alike to keep their frames coming."""

import logging
import queue
from collections.abc import Callable
from contextlib import suppress

from display.outputs.feed import Feed
from display.renderer import Renderer
from games.views.types import State

log = logging.getLogger(__name__)


def show_waiting(feed: Feed, renderer: Renderer, clock: Callable[[], float], patience: float = 0) -> State | None:
    """Shows every view that has come, or comes within `patience` seconds. Returns the last that could be shown."""
    shown = None
    with suppress(queue.Empty):
        while True:
            view, first = feed.views.get(timeout=patience)
            patience = 0
            try:
                renderer.show(view, clock(), settled=first)
                shown = view
            except Exception:  # On air, the last good picture is better than none.
                log.exception("The board cannot show this state, and holds its picture.")
    return shown
