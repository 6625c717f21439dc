"""A job's own process: it runs one task, and reports to the server in lines of JSON."""

import os
import pickle
import sys
import threading
import time
from pathlib import Path
from typing import BinaryIO

import orjson

from games.refusal import NotSaved, Refusal
from jobs.priority import set_priority


class Task:
    def __init__(self, folder: Path, reports: BinaryIO) -> None:
        self.folder = folder  # for files to download; removed if the job fails or is cancelled
        self._reports = reports
        self._last = 0.0

    def progress(self, fraction: float, note: str = "") -> None:
        if time.monotonic() - self._last > 0.1:
            self._last = time.monotonic()
            self.report(progress=fraction, note=note)

    def report(self, **news: object) -> None:
        line = orjson.dumps(news, default=lambda named_tuple: named_tuple._asdict(), option=orjson.OPT_NON_STR_KEYS)
        try:
            self._reports.write(line + b"\n")
            self._reports.flush()
        except OSError:  # The server has gone.
            os._exit(1)


def _end_with_the_server(orders: BinaryIO) -> None:
    os.read(orders.fileno(), 1)
    os._exit(1)


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes from and to the server to other descriptors.

    What a library prints must not be taken for a report, and on Windows numpy never finishes loading while a thread
    reads standard input.
    """
    orders, reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    return orders, reports


def main(folder: str, priority: str) -> None:
    if priority == "low":
        set_priority("tasks")
    orders, reports = private_pipes()
    task = Task(Path(folder), reports)
    try:
        function, args, kwargs = pickle.load(orders)
    except (EOFError, pickle.UnpicklingError):  # The server died before it had given the order.
        return
    threading.Thread(target=_end_with_the_server, args=[orders], daemon=True).start()
    try:
        try:
            result = function(task, *args, **kwargs)
        except OSError as error:
            raise NotSaved("not_saved", f"A file could not be read or saved: {error.strerror}.") from error
    except Refusal as refusal:
        task.report(state="failed", refusal=type(refusal).__name__, error=refusal.error)
    else:
        task.report(state="done", progress=1, result=result)


if __name__ == "__main__":
    main(*sys.argv[1:])
