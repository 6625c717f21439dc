"""The two things that Engine.IO has no public way to do. Its version is capped in pyproject.toml for their sake."""

import time
from math import inf
from typing import Any

from flask_socketio import SocketIO


def limit_messages(socketio: SocketIO, size: int) -> None:
    """Engine.IO's own limit applies only once the whole of a message is in memory."""
    eio = socketio.server.eio
    open_websocket = eio._async["websocket"]

    def limited_websocket(*arguments: Any) -> Any:
        websocket = open_websocket(*arguments)
        websocket.server_args["max_message_size"] = size
        return websocket

    eio._async = {**eio._async, "websocket": limited_websocket}


def ping_unanswered_for(socketio: SocketIO, sid: str) -> float:
    """In seconds. A ping queues behind the states sent before it, so its answer proves that they were read."""
    link = socketio.server.eio.sockets.get(socketio.server.manager.eio_sid_from_sid(sid, "/"))
    if link is None:
        return inf
    return time.time() - link.last_ping if link.last_ping else 0
