"""Putting the show first on its computer."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, Literal

Work = Literal["moves", "pictures", "tasks"]  # The most urgent is first. Pages count as pictures.
# Windows lets a process raise its own priority. Elsewhere only the others can step back.
_WINDOWS_CLASS: Final = {"moves": 0x8000, "pictures": 0x20, "tasks": 0x4000}  # above normal, normal and below
_NICENESS: Final = {"moves": 0, "pictures": 7, "tasks": 12}


def set_priority(work: Work) -> None:
    """Gives this process its place in the queue for the processor."""
    if sys.platform == "win32":
        from ctypes import windll, wintypes

        windll.kernel32.SetPriorityClass(wintypes.HANDLE(windll.kernel32.GetCurrentProcess()), _WINDOWS_CLASS[work])
    else:
        os.nice(_NICENESS[work])


@contextmanager
def starting_up() -> Iterator[None]:
    """What a process makes as it starts is there for good. Searching it for garbage would take longer than a frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def favour_frames() -> None:
    """A thread that is painting hands over promptly to the one that draws the frames."""
    sys.setswitchinterval(0.0002)


@contextmanager
def awake() -> Iterator[None]:
    """The computer does not go to sleep by itself during the block. One with no desktop has nothing to ask."""
    from wakepy import keep

    with keep.running(on_fail="pass"):
        yield
