"""Putting the Flask app together."""

import logging
from functools import partial
from pathlib import Path
from typing import Any, Final

import orjson
from flask import Blueprint, Flask, Response, request
from flask_socketio import SocketIO
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.routing import IntegerConverter

from console.edit_suite.routes import markers, replay, timecode, video
from console.editor import routes as editor
from console.live.routes import controls, game, lineup, pages, screens
from console.live.screens import PING_EVERY, Screens
from console.live.show import Studio
from console.live.sockets import Sockets
from console.office.routes import champions, contestants, day, episodes, ledger
from console.studio.routes import backups, osc, preshow
from console.web.dispatch import answer_error, dispatch
from console.web.guard import guarded
from console.web.routes import assets, jobs, openapi, signin
from console.web.routing import LARGEST_BODY, Routes
from show_configs import SHIPPED

_HEADERS: Final = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Json:
    """orjson, as Socket.IO expects a JSON module to be."""

    loads = staticmethod(orjson.loads)

    @staticmethod
    def dumps(value: object, **_: object) -> str:
        return orjson.dumps(value).decode()


class _StoredInteger(IntegerConverter):
    regex = r"[0-9]{1,15}"  # anything longer would overflow SQLite


def subjects() -> dict[str, Routes]:
    modules = (assets, backups, champions, contestants, controls, day, editor, episodes, game, jobs, ledger, lineup)
    others = (markers, openapi, osc, pages, preshow, replay, screens, signin, timecode, video)
    return {module.__name__.rpartition(".")[2]: module.routes for module in (*modules, *others)}


def create_app(data: Path, operator_key: str | None = None, lan: bool = False) -> Flask:
    app = Flask(__name__)
    app.url_map.converters["int"] = _StoredInteger
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    here, features = Path(__file__).parent, ("live", "office", "editor", "studio", "edit_suite")
    own = PrefixLoader({name: FileSystemLoader(here / name / "templates") for name in features})
    app.jinja_loader = ChoiceLoader([FileSystemLoader(here / "templates"), own])
    for name, folder in {"suits": SHIPPED / "suits", **{name: here / name / "static" for name in features}}.items():
        app.register_blueprint(Blueprint(f"{name}_files", __name__, folder, f"/static/{name}"))
    socketio = _sockets(app)
    studio = Studio(data, Screens(socketio), operator_key, lan)
    Sockets(socketio.server, studio)
    app.extensions |= {"studio": studio, "endpoints": []}
    for subject, found in subjects().items():
        for endpoint in found.endpoints:
            name = f"{subject}.{endpoint.view.__name__}"
            app.add_url_rule(endpoint.path, name, partial(dispatch, endpoint), methods=[endpoint.method])
        app.extensions["endpoints"] += found.endpoints
        for starter in found.starters:
            starter(studio)
    app.register_error_handler(Exception, answer_error)
    app.after_request(_with_headers)
    app.wsgi_app = guarded(app.wsgi_app, lan)  # type: ignore[method-assign,assignment]
    return app


def _sockets(app: Flask) -> SocketIO:
    socketio = SocketIO(
        app,
        async_mode="gevent",
        json=_Json,
        async_handlers=False,  # a connection's presses apply in the order that they were made
        ping_interval=PING_EVERY,
        ping_timeout=20,
        max_http_buffer_size=LARGEST_BODY,
        http_compression=False,
    )
    eio = socketio.server.eio
    eio.logger.addFilter(_worth_printing)
    open_websocket = eio._async["websocket"]

    def limited_websocket(*arguments: Any) -> Any:
        # Engine.IO measures a message only once it has all of it in memory.
        websocket = open_websocket(*arguments)
        websocket.server_args["max_message_size"] = LARGEST_BODY
        return websocket

    eio._async = {**eio._async, "websocket": limited_websocket}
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
