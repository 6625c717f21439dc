"""Flask and Socket.IO, set up as every feature expects them."""

import logging
import mimetypes
from collections.abc import Iterable, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from apiflask import APIBlueprint, APIFlask, HTTPError
from flask import Blueprint, Request, Response, request
from flask.json.provider import JSONProvider
from flask_socketio import SocketIO
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.routing import IntegerConverter

from console.web.connections import trust
from console.web.errors import answer_error
from console.web.library_internals import use_own_websockets
from console.web.once import revision
from console.web.routing import LARGEST_BODY
from games.refusal import BadInput
from games.views.directions import BEACON
from show_configs import SHIPPED

_CONSOLE: Final = Path(__file__).parents[1]
_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    f"connect-src 'self' http://*:*{BEACON}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Python asks the Windows registry for a file's type. Other programs change that, and a browser then refuses the file.
_FILE_TYPES: Final = {
    ".css": "text/css",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


class _Json(JSONProvider):
    def dumps(self, obj: Any, **_: Any) -> str:
        return orjson.dumps(obj).decode()

    def loads(self, s: str | bytes, **_: Any) -> Any:
        return orjson.loads(s)


class _Request(Request):
    def get_json(self, *arguments: Any, **options: Any) -> Any:
        """APIFlask would take null, 0 or [] for an empty object, and act on it."""
        if self.get_data().strip() and (body := super().get_json(force=True)) != {} and not body:
            raise BadInput("malformed", "The request must be a JSON object.")
        return super().get_json(*arguments, **options)

    def on_json_loading_failed(self, e: ValueError | None) -> Any:
        if self.get_data():
            raise BadInput("malformed", f"The request is not valid JSON: {e}.")
        return {}


class _StoredInteger(IntegerConverter):
    regex = r"[0-9]{1,15}"  # anything longer would overflow SQLite


class Application(APIFlask):
    """Each feature is a folder with its own `templates` and `static`, found under its name."""

    json_provider_class = _Json
    request_class = _Request

    def __init__(self, features: Mapping[str, Iterable[APIBlueprint]]) -> None:
        super().__init__("console", "Pay Cards", version("paycards"), spec_path=None, docs_path=None, json_errors=False)
        self.config.update(OPENAPI_VERSION="3.1.0", AUTO_OPERATION_ID=True, PROVIDE_AUTOMATIC_OPTIONS=False)
        for ending, kind in _FILE_TYPES.items():
            mimetypes.add_type(kind, ending)
        self.url_map.converters["int"] = _StoredInteger
        self.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
        own = PrefixLoader({name: FileSystemLoader(_CONSOLE / name / "templates") for name in features})
        self.jinja_loader = ChoiceLoader([FileSystemLoader(_CONSOLE / "templates"), own])
        self.jinja_env.globals["revision"] = revision
        self.register_blueprint(Blueprint("suits", __name__, SHIPPED / "suits", "/static/suits"))
        for name, blueprints in features.items():
            self.register_blueprint(Blueprint(f"{name}_files", __name__, _CONSOLE / name / "static", f"/static/{name}"))
            for blueprint in blueprints:
                self.register_blueprint(blueprint)
        for fault in (Exception, HTTPError):
            self.register_error_handler(fault, answer_error)
        self.after_request(_with_headers)

    def make_response(self, rv: Any) -> Any:
        """A route with nothing to tell returns None."""
        return super().make_response({} if rv is None else rv)


def open_sockets(app: Application, ping_every: int) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode="gevent",
        json=app.json,
        async_handlers=False,  # a connection's presses apply in the order that they were made
        manage_session=False,
        ping_interval=ping_every,
        ping_timeout=20,
        max_http_buffer_size=LARGEST_BODY,
        http_compression=False,
    )
    use_own_websockets(socketio, LARGEST_BODY)
    socketio.server.eio.logger.addFilter(_worth_printing)
    serve = app.wsgi_app

    def trusting(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A client that has signed in by polling goes on over other connections, which name its session."""
        session = Request(environ, populate_request=False).args.get("sid")
        if session and socketio.server.manager.sid_from_eio_sid(session, "/"):
            trust(environ)
        return serve(environ, start_response)

    app.wsgi_app = trusting  # type: ignore[method-assign]
    return socketio


def _worth_printing(record: logging.LogRecord) -> bool:
    """A packet that cannot be read is its sender's fault, and must not fill the server's window."""
    return not (record.exc_info and isinstance(record.exc_info[1], ValueError | RecursionError))


def _with_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if not request.path.startswith("/static/"):
        response.headers.setdefault("Cache-Control", "no-store")
    return response
