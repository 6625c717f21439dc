"""This computer's monitors, which only a process with a connection to the desktop can list."""

from typing import Any

from jobs.worker import Task


def monitors(_: Task) -> dict[str, Any]:
    import pygame

    from display.outputs.monitors import ScreenError, start_video

    try:
        start_video()
    except ScreenError:
        return {"monitors": []}
    return {"monitors": [{"width": width, "height": height} for width, height in pygame.display.get_desktop_sizes()]}
