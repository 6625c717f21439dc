"""Serving the app on gevent."""

import errno
import gc
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, NamedTuple

from gevent.pywsgi import WSGIHandler, WSGIServer

from console.app import create_app
from console.services import Services
from games.refusal import Refusal
from models.folder import claimed, publish_port

# Seconds before a silent connection is closed. A working screen answers a ping every second.
_LONGEST_STALL: Final = 30


class _Handler(WSGIHandler):  # type: ignore[misc]
    def handle(self) -> None:
        # Without this, an acknowledgement waits some 40 ms behind the state that went before it.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(_LONGEST_STALL)
        super().handle()

    def handle_one_response(self) -> None:
        super().handle_one_response()
        # Kept alive after its WebSocket has ended, a connection would leave its client waiting for the close.
        if "HTTP_UPGRADE" in self.environ:
            self.close_connection = True

    def log_error(self, *_: object) -> None:
        """Prints nothing, because a malformed request line may hold a key."""

    def handle_error(self, kind: Any, error: BaseException, traceback: Any) -> None:
        if isinstance(error, OSError):  # The other end has gone, which is not worth printing.
            self.close_connection = True
        else:
            super().handle_error(kind, error, traceback)


class Serving(NamedTuple):
    services: Services
    url: str

    def link(self) -> str:
        """Signs a browser in as the operator for the next few minutes, without showing the key."""
        return f"{self.url}/signin?key={self.services.access.ticket()}"


@contextmanager
def serving(data: Path, port: int, operator_key: str | None, lan: bool = False) -> Iterator[Serving]:
    """Answers requests whenever the block yields to gevent."""
    with claimed(data):
        server = WSGIServer(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024, log=None, handler_class=_Handler)
        try:
            server.init_socket()
        except OSError as error:
            why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise Refusal("port_busy", f"Port {port} {why}. Choose another with --port.") from None
        server.application = app = create_app(data, operator_key, lan)
        services: Services = app.extensions["services"]
        publish_port(data, server.server_port)
        # Garbage collection skips what start-up made. Walking all of it would delay a move.
        gc.freeze()
        server.start()
        try:
            yield Serving(services, f"http://127.0.0.1:{server.server_port}")
        finally:
            server.close()
            services.database.close()
