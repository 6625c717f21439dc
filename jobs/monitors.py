"""This computer's monitors and sound devices, which only a process with a connection to the desktop can list."""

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


def sound_outputs(_: Task) -> dict[str, Any]:
    from display.sound import Speaker, sound_devices

    return {"devices": sound_devices() if Speaker().works else []}
