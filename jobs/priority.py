"""Putting the show first on its computer."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

_BELOW_NORMAL: Final = 0x4000  # Windows' name for it


def give_way() -> None:
    """Lowers the priority of this process, and of those that it starts."""
    if sys.platform == "win32":
        from ctypes import windll, wintypes

        windll.kernel32.SetPriorityClass(wintypes.HANDLE(windll.kernel32.GetCurrentProcess()), _BELOW_NORMAL)
    else:
        os.nice(10)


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
