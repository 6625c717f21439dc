"""How slow work reports the share that it has done."""

from collections.abc import Callable

Progress = Callable[[float], object]


def no_progress(_done: float) -> None:
    """For work that nobody is watching."""
