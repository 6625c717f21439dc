"""What the live server asks the reader, and how the reader answers."""

import io
import pickle
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from flask import Flask, g, has_request_context, request
from werkzeug.test import create_environ

from console.web.errors import refusal_for

LENGTH_BYTES: Final = 8  # Each answer in the pipe follows its length.


class Question(NamedTuple):
    function: Callable[[], Any]
    # The request that asks, if one does, so that the function can read it as a route would.
    environ: dict[str, str]
    body: bytes = b""
    caller: object = None


def ask(function: Callable[[], Any]) -> bytes:
    if not has_request_context():
        return pickle.dumps(Question(function, {}))
    environ = {name: value for name, value in request.environ.items() if isinstance(value, str)}
    return pickle.dumps(Question(function, environ, g.get("body", b""), g.get("caller")))


def answer(app: Flask, asked: bytes) -> bytes:
    """The function's result, or else a refusal."""
    question: Question = pickle.loads(asked)
    with app.request_context(create_environ() | question.environ | {"wsgi.input": io.BytesIO(question.body)}):
        g.caller = question.caller
        try:
            return pickle.dumps(question.function())
        except Exception as error:
            return pickle.dumps(refusal_for(error)[0])
