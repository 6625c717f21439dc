"""The live server's end of the pipe to the reader."""

import io
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import ParamSpec, TypeVar, cast

import gevent
from flask import Response, current_app, request
from gevent import subprocess
from gevent.event import AsyncResult
from gevent.lock import Semaphore
from werkzeug.wsgi import wrap_file

from console.reader.questions import LENGTH_BYTES, ask
from console.web.routing import answered_by_reader
from games.refusal import NotSaved, Refusal
from models.database.guarded import GuardedDatabase

P = ParamSpec("P")
T = TypeVar("T")


class Reader:
    def __init__(self, database: GuardedDatabase) -> None:
        self._database = database
        self._process: subprocess.Popen | None = None
        self._waiting: dict[int, AsyncResult] = {}
        self._numbers = count()
        self._pipe = Semaphore()

    def start(self) -> subprocess.Popen:
        """Starts the reader, unless it is running. It ends when the server does."""
        with self._pipe:
            if self._process is None:
                command = [sys.executable, "-P", "-m", __package__, str(self._database.data.resolve())]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                gevent.spawn(self._listen, self._process)
            return self._process

    def close(self) -> None:
        if self._process:
            self._process.kill()

    def call(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a function in the reader. Moves go on meanwhile, so never call this inside a transaction."""
        self._database.check_files()
        answer = pickle.loads(self.exchange(ask(partial(function, *args, **kwargs))))
        if isinstance(answer, Refusal):
            raise answer
        return cast(T, answer)

    def exchange(self, question: bytes) -> bytes:
        process, number = self.start(), next(self._numbers)
        self._waiting[number] = answer = AsyncResult()
        # A greenlet of its own, since a caller that is killed must not leave half a question in the pipe.
        gevent.spawn(self._send, process, pickle.dumps((number, question)))
        return cast(bytes, answer.get())

    def _send(self, process: subprocess.Popen, question: bytes) -> None:
        with self._pipe, suppress(OSError, ValueError):  # If it has died, `_listen` tells the caller.
            process.stdin.write(question)
            process.stdin.flush()

    def _listen(self, process: subprocess.Popen) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            while True:
                # Not `pickle.load`, which peeks. On Windows a peek at an empty pipe stops the whole server.
                length = int.from_bytes(process.stdout.read(LENGTH_BYTES))
                number, answer = pickle.loads(process.stdout.read(length))
                self._waiting.pop(number).set(answer)
        self._process, unanswered, self._waiting = None, self._waiting, {}
        for caller in unanswered.values():
            caller.set_exception(NotSaved("not_read", "The records could not be read just now. Try again."))
        with suppress(OSError), process:
            process.kill()

    def before_request(self) -> Response | None:
        """Has the reader answer a request that has been admitted, if it only reads."""
        if not answered_by_reader():
            return None
        body, status, headers = self.call(_answer_request)
        return Response(wrap_file(request.environ, io.BytesIO(body)), status, headers, direct_passthrough=True)


def _answer_request() -> tuple[bytes, int, list[tuple[str, str]]]:
    response = current_app.full_dispatch_request()
    response.direct_passthrough = False
    return response.get_data(), response.status_code, list(response.headers)
