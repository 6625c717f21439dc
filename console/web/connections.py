"""The server's port and its connections: who can reach it, how many may, and whether they are still there."""

import errno
import socket
import sys
from contextlib import suppress
from functools import cache
from ipaddress import IPv4Address
from typing import IO, Any, ClassVar, Final
from wsgiref.types import WSGIEnvironment

import gevent
from gevent.pywsgi import WSGIHandler, WSGIServer
from werkzeug.wsgi import FileWrapper

from games.refusal import Refusal

CONNECTION: Final = "paycards.connection"  # a request's `Connection`, in its environment
MOST_CONNECTIONS: Final = 2000
TIME_TO_ANSWER: Final = 0.2  # for a request whose own connection is about to be closed
# Seconds before a silent connection is closed. A working screen answers a ping every second.
_LONGEST_STALL: Final = 30
_OTHER_FILES: Final = 100
_PIECE: Final = 256 * 1024


@cache
def _room() -> int:
    """How many connections fit, at two open files each. macOS allows only 256 files unless it is asked for more."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted, (soft, hard) = 2 * MOST_CONNECTIONS + _OTHER_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if 0 <= soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return (allowed - _OTHER_FILES) // 2


def trust(environ: WSGIEnvironment) -> None:
    """The request's connection has shown a key, so it is never closed to make room."""
    Connection.keyless.pop(environ.get(CONNECTION), None)


def other_computer(environ: WSGIEnvironment) -> str:
    """The sender's address, or "" if it is this computer, which a link for the network also reaches."""
    address, connection = environ.get("REMOTE_ADDR", ""), environ.get(CONNECTION)
    with suppress(OSError):  # A client that polls may have closed that connection already.
        if connection and connection.socket and address == connection.socket.getsockname()[0]:
            return ""
    return "" if address.startswith("127.") else str(address)


def shared_addresses() -> dict[str, str]:
    """Where other computers may reach this one, the likeliest first, with each address's adapter."""
    import ifaddr

    found = {
        ip.ip: adapter.nice_name for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }
    shared = (ip for ip in found if not IPv4Address(ip).is_loopback)
    return {ip: found[ip] for ip in sorted(shared, key=lambda ip: IPv4Address(ip).is_link_local)}


def _close_those_from_the_network() -> None:
    for connection in list(Connection.open):
        with suppress(OSError):
            if connection.socket and not connection.socket.getsockname()[0].startswith("127."):
                connection.socket.shutdown(socket.SHUT_RDWR)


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
        gevent.spawn_later(TIME_TO_ANSWER, _close_those_from_the_network)


class _InTurns(FileWrapper):
    """A long answer, sent a piece at a time with the moves going first."""

    def __init__(self, file: IO[bytes], _: int) -> None:
        super().__init__(file, _PIECE)

    def __next__(self) -> bytes:
        gevent.idle()
        return super().__next__()


class Connection(WSGIHandler):  # type: ignore[misc]
    open: ClassVar[set["Connection"]] = set()
    keyless: ClassVar[dict[Any, None]] = {}  # oldest first

    def handle(self) -> None:
        # Without this, an acknowledgement waits some 40 ms behind the state that went before it.
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.settimeout(_LONGEST_STALL)
        if len(self.open) >= _room() and self.keyless:
            next(iter(self.keyless)).make_room()
        self.open.add(self)
        self.keyless[self] = None
        try:
            super().handle()
        finally:
            self.open.discard(self)
            self.keyless.pop(self, None)

    def make_room(self) -> None:
        del self.keyless[self]
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)

    def hung_up(self) -> bool:
        self.socket.settimeout(0)
        try:
            return not self.socket.recv(1, socket.MSG_PEEK)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        finally:
            self.socket.settimeout(_LONGEST_STALL)

    def get_environ(self) -> WSGIEnvironment:
        environ: WSGIEnvironment = super().get_environ()
        environ[CONNECTION] = self
        environ["wsgi.file_wrapper"] = _InTurns
        return environ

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
