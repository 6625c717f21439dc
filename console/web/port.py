"""The server's port, which can be opened to the network or closed while it runs."""

import errno
import socket
from typing import Any, Final

import gevent
from gevent.pywsgi import WSGIServer

from console.web.connections import close_those_from_the_network
from games.refusal import Refusal

TIME_TO_ANSWER: Final = 0.2  # for a request whose own connection is about to be closed


def port_for(port: int, lan: bool) -> Any:
    try:
        return WSGIServer.get_listener(("0.0.0.0" if lan else "127.0.0.1", port), 1024, socket.AF_INET)
    except OSError as error:
        why = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise Refusal("port_busy", f"Port {port} {why}. Choose another with --port.") from None


def listen(server: WSGIServer, lan: bool) -> None:
    """Opens the same port to the network, or closes it. Connections from this computer carry on."""
    port = server.server_port
    server.stop_accepting()
    server.socket.close()  # Linux will not have both open at once.
    try:
        server.set_listener(port_for(port, lan))
    except Refusal:
        server.set_listener(port_for(port, not lan))
        raise
    finally:
        server.start_accepting()
    if not lan:
        gevent.spawn_later(TIME_TO_ANSWER, close_those_from_the_network)
