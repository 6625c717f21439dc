"""Serving the app on gevent."""

import errno
import gc
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

import gevent
from gevent.pywsgi import WSGIServer

from console.app import create_app
from console.services import Services
from console.web.connections import Connection, close_those_from_the_network
from console.web.network import Network, public_origin
from console.web.terminal import never_waiting
from games.refusal import Refusal
from jobs.priority import awake
from models.computer import choices
from models.folder import claimed, publish_port

_TIME_TO_ANSWER: Final = 0.2  # The request to shut the network out may itself have come from there.


class Serving(NamedTuple):
    services: Services
    url: str

    def link(self) -> str:
        """Signs a browser in as the operator for the next few minutes, without showing the key."""
        return f"{self.url}/signin?key={self.services.access.ticket()}"


def warm_up(services: Services) -> None:
    """The reader takes a second to start, which the first page should not have to wait for."""
    gevent.spawn(services.reader.start)


def _port_for(port: int, lan: bool) -> Any:
    try:
        return WSGIServer.get_listener(("0.0.0.0" if lan else "127.0.0.1", port), 1024, socket.AF_INET)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise Refusal("port_busy", f"Port {port} {why}. Choose another with --port.") from None


def _listen(server: WSGIServer, lan: bool) -> None:
    """Opens the same port to the network, or closes it. Connections from this computer carry on."""
    port = server.server_port
    server.stop_accepting()
    server.socket.close()  # Linux will not have both open at once.
    try:
        server.set_listener(_port_for(port, lan))
    except Refusal:
        server.set_listener(_port_for(port, not lan))
        raise
    finally:
        server.start_accepting()
    if not lan:
        gevent.spawn_later(_TIME_TO_ANSWER, close_those_from_the_network)


@contextmanager
def serving(
    data: Path,
    port: int,
    operator_key: str | None,
    lan: bool = False,
    public_url: str = "",
    public_operator: bool = False,
) -> Iterator[Serving]:
    """Answers requests whenever the block yields to gevent. What the pages have allowed is allowed again."""
    with claimed(data), never_waiting(), awake():
        chosen = choices(data)
        network = Network(lan or chosen.phones, public_origin(public_url or chosen.public_url), public_operator)
        server = WSGIServer(_port_for(port, network.lan), log=None, handler_class=Connection)
        server.init_socket()
        network.listen = partial(_listen, server)
        server.application = app = create_app(data, operator_key, network)
        services: Services = app.extensions["services"]
        publish_port(data, server.server_port)
        # Garbage collection skips what start-up made. Walking all of it would delay a move.
        gc.freeze()
        server.start()
        warm_up(services)
        try:
            yield Serving(services, f"http://127.0.0.1:{server.server_port}")
        finally:
            services.board.stop()
            server.close()
            services.reader.close()
            services.database.close()
