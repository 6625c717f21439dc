"""The painter's own process, which lasts as long as the server's pipe to it. `console/live/painter.py` starts it.

The server sends lines of JSON: a public view, or the list of pages. Each answer is a line of JSON, which names a page
and a part of a message for it, and then that part's bytes. An empty line says only that the painter is alive.
"""

import logging
import os
import signal
import sys
import threading
import time
from pathlib import Path
from typing import BinaryIO, Final

import orjson

from jobs.priority import favour_frames, set_priority, starting_up
from jobs.worker import private_pipes

PART: Final = 64 * 1024  # The server passes on this much at a time, and between parts it can make a move.
PULSE_EVERY: Final = 1


class _Answers:
    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._lock = threading.Lock()

    def deliver(self, page: str, message: bytes) -> None:
        starts = range(0, len(message), PART)
        for index, start in enumerate(starts):
            part = message[start : start + PART]
            self._write(orjson.dumps([page, index, len(starts), len(part)]) + b"\n" + part)

    def keep_pulse(self) -> None:
        while True:
            self._write(b"\n")
            time.sleep(PULSE_EVERY)

    def _write(self, answer: bytes) -> None:
        try:
            with self._lock:
                self._pipe.write(answer)
                self._pipe.flush()
        except OSError:  # The server has gone.
            os._exit(0)


def main(data: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, whose end is this one's too.
    set_priority("pictures")  # Before any thread starts, since on Linux each has a priority of its own.
    logging.basicConfig(format="%(message)s")
    orders, pipe = private_pipes()
    answers = _Answers(pipe)
    threading.Thread(target=answers.keep_pulse, daemon=True).start()

    with starting_up():
        from display.outputs.browser.painter import Painter
        from jobs.pictures import pictures_in

        painter = Painter(Path(data), pictures_in(Path(data)), answers.deliver)
    favour_frames()
    for line in orders:
        if not line.endswith(b"\n"):  # The server was killed as it wrote.
            break
        order = orjson.loads(line)
        if "view" in order:
            painter.show(order["view"])
        else:
            painter.serve(order["watches"])
    os._exit(0)  # Without waiting for a picture that nobody will see.


if __name__ == "__main__":
    main(*sys.argv[1:])
