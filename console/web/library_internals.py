"""The three things that Engine.IO has no public way to do. Its version is capped in pyproject.toml for their sake."""

import time
from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import Any, Final

import orjson
from engineio.packet import MESSAGE, NOOP, Packet
from flask_socketio import SocketIO
from wsproto.frame_protocol import FrameProtocol

_FRAMES: Final = FrameProtocol(client=False, extensions=[])


def use_own_websockets(socketio: SocketIO, largest_message: int) -> None:
    """Engine.IO's own limit on a message applies only once the whole of it is in memory."""
    eio = socketio.server.eio

    class WebSocket(eio._async["websocket"]):  # type: ignore[misc,name-defined]
        def __init__(self, handler: Any, server: Any) -> None:
            super().__init__(handler, server)
            self.server_args["max_message_size"] = largest_message
            self.link = handler.__self__
            self.link.websocket = self
            self.sending = False
            self.unsent = b""  # the end of a frame that `send_now` could not finish
            self.enqueue, self.link.send = self.link.send, self.send_soon

        def send_soon(self, packet: Packet) -> None:
            """Text, such as the answer to a move, joins the link's queue only if it cannot go at once."""
            is_text = packet.packet_type == MESSAGE and not packet.binary
            if not (is_text and self.send_now(_FRAMES.send_data(packet.encode()))):
                self.enqueue(packet)

        def send(self, message: str | bytes) -> None:
            self.sending = True
            try:
                if self.unsent:
                    self.ws.sock.sendall(self.unsent)
                    self.unsent = b""
                super().send(message)
            finally:
                self.sending = False

        def send_now(self, frame: bytes | bytearray) -> bool:
            """False if it would have to wait, or would overtake something."""
            link, sent = self.link, 0
            if link.upgraded and not (link.closing or self.sending or self.unsent or link.queue.qsize()):
                with suppress(OSError):  # Its writer then waits for room, or finds that it has gone.
                    sent = self.ws.sock.send(frame, timeout=0)
            if 0 < sent < len(frame):
                self.unsent = bytes(frame[sent:])
                self.enqueue(Packet(NOOP))  # This wakes its writer.
            return sent > 0

    eio._async = {**eio._async, "websocket": WebSocket}


def emit_at_once(socketio: SocketIO, event: str, payload: object, sids: Iterable[str]) -> None:
    """Frames an event once, and writes it straight to each idle WebSocket. The rest get it by their queues, as usual.

    `emit` alone would frame it again for every screen, and send nothing until the move's handler had returned.
    """
    server, waiting = socketio.server, []
    encoded = orjson.Fragment(orjson.dumps(payload))  # opaque to Socket.IO, which would walk it looking for bytes
    frame = _FRAMES.send_data("42" + orjson.dumps([event, encoded]).decode())
    for sid in sids:
        link = server.eio.sockets.get(server.manager.eio_sid_from_sid(sid, "/"))
        if not ((websocket := getattr(link, "websocket", None)) and websocket.send_now(frame)):
            waiting.append(sid)
    if waiting:
        socketio.emit(event, encoded, to=waiting)


def ping_unanswered_for(socketio: SocketIO, sid: str) -> float:
    """In seconds. A ping queues behind the states sent before it, so its answer proves that they were read."""
    link = socketio.server.eio.sockets.get(socketio.server.manager.eio_sid_from_sid(sid, "/"))
    if link is None:
        return inf
    return time.time() - link.last_ping if link.last_ping else 0
