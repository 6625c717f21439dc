"""A long command's progress bar, and the points at which it can be cancelled."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

import click

_STEPS: Final = 1000
_STOPS: Final = ("SIGINT", "SIGTERM", "SIGBREAK" if sys.platform == "win32" else "SIGHUP")


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and nothing in a pipe. After Ctrl+C, or being closed, its next step ends the command."""
    hidden = not sys.stderr.isatty()
    with _stops() as stops, click.progressbar(length=_STEPS, label=label, file=sys.stderr, hidden=hidden) as bar:

        def reached(fraction: float) -> None:
            if stops:
                raise click.Abort
            if steps := int(fraction * _STEPS) - bar.pos:
                bar.update(steps)

        yield reached
        bar.update(_STEPS - bar.pos)  # What is finished is too late to cancel.


@contextmanager
def _stops() -> Iterator[list[int]]:
    """Signals are noted, because an exception raised by a handler can be lost inside a library: PyAV drops some."""
    heard: list[int] = []

    def hear(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) > 1:  # The work is stuck between steps.
            raise KeyboardInterrupt

    # What the command was started to ignore, as under nohup, stays ignored.
    numbers = [signal.Signals[name] for name in _STOPS if signal.getsignal(signal.Signals[name]) != signal.SIG_IGN]
    before = {number: signal.signal(number, hear) for number in numbers}
    try:
        yield heard
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
