"""The reader's own process. It has the server's routes and templates, and can read the records but not change them."""

import os
import pickle
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Final

from jobs.priority import set_priority, starting_up
from jobs.worker import private_pipes

AT_ONCE: Final = 8  # so that a slow page does not keep a quick one waiting


def main(data: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, whose end closes the pipe.
    set_priority("pictures")
    questions, answers = private_pipes()
    with starting_up():
        from console.app import create_reader_app
        from console.reader.questions import LENGTH_BYTES, answer

        app, one_at_a_time = create_reader_app(data), Lock()

    def reply(number: int, question: bytes) -> None:
        message = pickle.dumps((number, answer(app, question)))
        with one_at_a_time:
            answers.write(len(message).to_bytes(LENGTH_BYTES) + message)
            answers.flush()

    threads = ThreadPoolExecutor(AT_ONCE)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            threads.submit(reply, *pickle.load(questions))
    os._exit(0)  # without waiting for pages that nobody will see


if __name__ == "__main__":
    main(Path(sys.argv[1]))
