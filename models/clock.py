"""The log's time, in milliseconds since 1970."""

import time
from functools import partial

# These go on counting while a laptop sleeps, as the cameras do. On Windows `monotonic` does.
_STEADY = getattr(time, "CLOCK_BOOTTIME", getattr(time, "CLOCK_MONOTONIC", None))
_seconds = time.monotonic if _STEADY is None else partial(time.clock_gettime, _STEADY)


def wall_time() -> int:
    return round(time.time() * 1000)


def steady_time() -> int:
    """Milliseconds from an arbitrary start. Changing the computer's clock does not affect it."""
    return round(_seconds() * 1000)


class Clock:
    """Starts `ahead` of the time of day, or at `not_before` if that is later, and then only counts."""

    def __init__(self, not_before: int = 0, ahead: int = 0) -> None:
        self._offset = max(wall_time() + ahead, not_before) - steady_time()

    def now(self) -> int:
        return steady_time() + self._offset
