"""Serving on gevent: as the main server, or standing by. One process can change from either to the other."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Final
from weakref import WeakSet
from wsgiref.types import StartResponse, WSGIEnvironment

import gevent
from gevent.event import Event
from gevent.pywsgi import WSGIServer

from console.app import create_app, create_standby_app
from console.services import Services
from console.spare.beacon import beacon_of, look_for
from console.spare.pairing import hello, is_elsewhere
from console.spare.standby import Standby
from console.web.connections import TIME_TO_ANSWER, Connection, listen, port_for
from console.web.network import Network, public_origin
from console.web.terminal import never_waiting
from games.refusal import Refusal
from games.views.directions import BEACON
from jobs.priority import awake, set_priority, starting_up
from models.computer import Place, choices, remember
from models.folder import claimed, publish_port, standing_by
from models.spare.notes import MainNotes, StandbyNotes

_TIME_TO_END: Final = 2
# On Windows each pipe to a job holds a thread while it waits. With gevent's ten, jobs would shut the reader out.
_MOST_THREADS: Final = 100
# Without a name, gevent asks DNS for one, which takes many seconds at a venue with no internet.
_NAMED: Final = {"SERVER_NAME": "localhost"}


class Serving:
    def __init__(self, data: Path, port: int, operator_key: str | None, network: Network) -> None:
        self.data, self._operator_key, self._network = data, operator_key, network
        self._services: Services | None = None
        self.standby: Standby | None = None
        self._board: Place | None = None
        self._ready = Event()  # Requests wait while it changes.
        self._working: WeakSet[Any] = WeakSet()  # the greenlets of the main server and of its requests
        self._server = WSGIServer(
            port_for(port, network.lan), self._answer, log=None, handler_class=Connection, environ=_NAMED
        )
        self._server.start()
        self.port: int = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        network.listen = partial(listen, self._server)

    @property
    def services(self) -> Services:
        if not self._services:
            raise standing_by()
        return self._services

    def link(self) -> str:
        """Signs a browser in as the operator for the next few minutes, without showing the key."""
        return f"{self.url}/signin?key={(self.standby or self.services.access).ticket()}"

    def keep_board(self, place: Place) -> None:
        """Opens the board whenever this is, or becomes, the main server."""
        self._board = place
        if self._services:
            self._services.board.start(place)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        self._ready.wait()
        if environ["PATH_INFO"] == BEACON:
            return self._beacon(environ, start_response)
        if self.standby:
            return self._app(environ, start_response)
        self._working.add(request := gevent.getcurrent())
        try:
            return self._app(environ, start_response)
        finally:
            self._working.discard(request)

    def start(self) -> None:
        if notes := StandbyNotes.read(self.data):
            self._stand_by(notes)
        else:
            self._be_main()
        publish_port(self.data, self.port)

    def _be_main(self) -> None:
        # After a takeover the operator's key is the one that was copied.
        if self.standby and self.standby.operator_key() != self._operator_key:
            self._operator_key = None
        gevent.Greenlet.add_spawn_callback(self._note_greenlet)
        with starting_up():
            self._app = create_app(self.data, self._operator_key, self._network)
        services: Services = self._app.extensions["services"]
        services.spare.on_standing_by = self._step_down_soon
        warm_up(services)
        self._services, self.standby, self._beacon = services, None, beacon_of(self.data, None)
        if self._board:
            services.board.start(self._board)
        self._ready.set()

    def _note_greenlet(self, greenlet: gevent.Greenlet) -> None:
        """Whatever a feature starts ends with the main server. What the hub starts is a connection, and goes on."""
        if gevent.getcurrent() is not gevent.get_hub():
            self._working.add(greenlet)

    def _step_down_soon(self, notes: StandbyNotes) -> None:
        if self._ready.is_set():
            self._ready.clear()
            self._working.discard(gevent.spawn_later(TIME_TO_ANSWER, self._step_down, notes))

    def _step_down(self, notes: StandbyNotes) -> None:
        self.services.board.leave_open()  # It may be on air, and it moves over like any other.
        self._app.extensions["socketio"].server.shutdown()
        for _ in range(2):  # Ending one can start another.
            with suppress(gevent.Timeout):
                gevent.killall(list(self._working), timeout=_TIME_TO_END)
        self._close_main()
        self._stand_by(notes)

    def _close_main(self) -> None:
        gevent.Greenlet.remove_spawn_callback(self._note_greenlet)
        self.services.board.stop()
        self.services.reader.close()
        self.services.database.close()

    def _stand_by(self, notes: StandbyNotes) -> None:
        network = self._network
        # Screens that reach a main server on another computer must be able to reach its spare.
        if is_elsewhere(notes.main) and not network.lan:
            with suppress(Refusal, OSError):  # The main server warns of a spare that takes no calls.
                network.listen(True)
                network.lan = True
                remember(self.data, phones=True)
        self.standby = Standby(self.data, self._operator_key, network, hello(self.data, self.port, network.lan))
        self.standby.on_main = self._be_main
        self._app, self._services = create_standby_app(self.standby), None
        self._beacon = beacon_of(self.data, notes.main)
        self._ready.set()

    def close(self) -> None:
        self._server.close()
        if self.standby:
            self.standby.close()
        elif self._services:
            self._close_main()


def warm_up(services: Services) -> None:
    """The reader takes a second to start, which the first page should not have to wait for."""
    gevent.spawn(services.reader.start)


@contextmanager
def serving(
    data: Path,
    port: int,
    operator_key: str | None,
    lan: bool = False,
    public_url: str = "",
    public_operator: bool = False,
    first: Callable[[Serving], None] | None = None,
) -> Iterator[Serving]:
    """Answers requests whenever the block yields to gevent. What the pages have allowed is allowed again."""
    with claimed(data), never_waiting(), awake():
        set_priority("moves")
        gevent.get_hub().threadpool.maxsize = _MOST_THREADS
        warnings.filterwarnings("ignore", "libuv only supports")  # Windows cannot wait for less than a millisecond.
        chosen = choices(data)
        network = Network(lan or chosen.phones, public_origin(public_url or chosen.public_url), public_operator)
        with closing(Serving(data, port, operator_key, network)) as server:
            # A server that has been replaced must not show its old game, even for a moment.
            if not StandbyNotes.read(data) and (spare := MainNotes.of(data).spare) and (main := look_for(spare)[1]):
                StandbyNotes.for_former_main(data, main).save(data)
            if first:
                first(server)
            server.start()
            yield server
