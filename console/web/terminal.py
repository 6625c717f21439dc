"""Printing that never holds up the show. A terminal can be paused by Ctrl+S, or on Windows by a click."""

import io
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Final, TextIO

_MOST_WAITING: Final = 5000  # pieces of text; later ones are dropped until the terminal moves again


class _Queued(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._waiting: queue.Queue[str | None] = queue.Queue(_MOST_WAITING)
        self._printer = threading.Thread(target=self._print, daemon=True)
        self._printer.start()

    def write(self, text: str) -> int:
        with suppress(queue.Full):
            self._waiting.put_nowait("" + text)  # Click tells a text stream by its refusal of bytes.
        return len(text)

    def _print(self) -> None:
        while (text := self._waiting.get()) is not None:
            with suppress(OSError):
                print(text, end="", file=self._stream, flush=True)

    def finish(self) -> None:
        self._waiting.put(None)
        self._printer.join()


@contextmanager
def never_waiting() -> Iterator[None]:
    out, errors = _Queued(sys.stdout), _Queued(sys.stderr)
    try:
        with redirect_stdout(out), redirect_stderr(errors):
            yield
    finally:
        out.finish()
        errors.finish()
