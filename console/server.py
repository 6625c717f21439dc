"""Serving the app on gevent."""

import errno
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import gevent
from gevent.pywsgi import WSGIServer

from console.app import create_app
from console.services import Services
from console.web.connections import Connection
from console.web.terminal import never_waiting
from games.refusal import Refusal
from models.folder import claimed, publish_port


class Serving(NamedTuple):
    services: Services
    url: str

    def link(self) -> str:
        """Signs a browser in as the operator for the next few minutes, without showing the key."""
        return f"{self.url}/signin?key={self.services.access.ticket()}"


def warm_up(services: Services) -> None:
    """The reader takes a second to start, which the first page should not have to wait for."""
    gevent.spawn(services.reader.start)


@contextmanager
def serving(data: Path, port: int, operator_key: str | None, lan: bool = False) -> Iterator[Serving]:
    """Answers requests whenever the block yields to gevent."""
    with claimed(data), never_waiting():
        server = WSGIServer(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024, log=None, handler_class=Connection)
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
        warm_up(services)
        try:
            yield Serving(services, f"http://127.0.0.1:{server.server_port}")
        finally:
            server.close()
            services.reader.close()
            services.database.close()
