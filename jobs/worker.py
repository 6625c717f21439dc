"""The other end of `jobs.runner`: runs one job, reporting in lines of JSON."""

import os
import pkgutil
import sys
import threading
import time
from pathlib import Path
from typing import BinaryIO

import orjson

from games.refusal import NotSaved, Refusal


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
        try:
            self._reports.write(orjson.dumps(news, option=orjson.OPT_NON_STR_KEYS) + b"\n")
            self._reports.flush()
        except BrokenPipeError:  # The server has gone.
            os._exit(1)


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main() -> None:
    line = sys.stdin.buffer.readline()
    if not line.endswith(b"\n"):  # The server died before it had given the order.
        return
    order = orjson.loads(line)
    if hasattr(os, "nice") and not order["urgent"]:
        os.nice(10)
    task = Task(Path(order["folder"]), os.fdopen(os.dup(sys.stdout.fileno()), "wb"))
    # Whatever a library prints must not be taken for a report.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    try:
        try:
            result = pkgutil.resolve_name(order["target"])(task, **order["arguments"])
        except OSError as error:
            raise NotSaved("not_saved", f"A file could not be read or saved: {error.strerror}.") from error
    except Refusal as refusal:
        task.report(
            state="failed", refusal=type(refusal).__name__, error={"code": refusal.code, "message": refusal.message}
        )
    else:
        task.report(state="done", progress=1, result=result)


if __name__ == "__main__":
    main()
