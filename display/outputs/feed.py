"""Receives views from the server, fetches the theme that each needs, and reconnects by itself."""

import logging
import queue
import threading
import urllib.error
import urllib.request
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple
from urllib.parse import quote

from cachetools import LRUCache

from display.outputs.client import InOrderClient
from display.outputs.whereabouts import Whereabouts
from display.scenes.rankings import FAME_ROWS
from display.sound import Levels, levels_of
from display.themes import Look, attempt, load_look, look_named, shipped
from games.shows.look import UPLOADS
from games.shows.theme import MOST_SOUND_BYTES
from games.views.layouts import LayoutName
from games.views.roles import as_shown
from games.views.types import State
from show_configs.pictures import MOST_BYTES

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
# The server counts wrong keys, so a refused one is not tried so often.
REFUSED_SECONDS = 4
PATIENCE = 3


class FeedError(Exception):
    """The server cannot be joined. The message is one line for the operator."""


class RefusedError(FeedError):
    pass


class Output(NamedTuple):
    """What the Screens page is told of this end. The console warns if an output drops out."""

    name: str = "Board"
    kind: Literal["window", "ndi"] = "window"
    layout: LayoutName = "full"
    seat: int = 0
    sound: bool = False  # Whether it can make any.


class Feed:
    """`address` and `key` are asked at each attempt, since a server that starts later may only then have them."""

    def __init__(self, address: Callable[[], str], key: Callable[[], str | None], output: Output | None = None) -> None:
        self._server = ""
        self._key = key
        self._output = output
        self._latest: State | None = None
        self.audible = False  # The server chooses, so that two outputs on one computer do not both sound.
        self.dismissed = False  # The Screens page has closed this window.
        self._stopped = threading.Event()
        self._whereabouts = Whereabouts(address, self._stopped)
        self._looks: dict[tuple[str, str | None, str], Look] = {}
        self._fetched_for: object = None
        self._pictures: LRUCache[str, bytes] = LRUCache(2 * MOST_BYTES, len)
        self._pictures_lock = threading.Lock()
        self._thread = threading.Thread(target=self._stay_joined, name="feed", daemon=True)
        # Each view, and whether it is the first of a connection.
        self.views: queue.SimpleQueue[tuple[State, bool]] = queue.SimpleQueue()

    def look(self, theme: str, logo: str | None, changes: str) -> Look:
        """Never waits: a view's look is fetched before the view is handed on."""
        return self._looks.get((theme, logo, changes)) or shipped()

    def picture(self, path: str) -> bytes:
        """Like a look, a view's pictures are fetched before the view is handed on."""
        with self._pictures_lock:
            return self._pictures[path]

    def levels(self, view: State | None, share: float) -> Levels:
        """How loud this output is to be, given its own `share` of the console's volume."""
        return levels_of(view["output"], share) if view and self.audible else Levels()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join(1)

    def one_view(self) -> State:
        client, inbox = self._join()
        try:
            view = inbox.get(timeout=PATIENCE)
        except queue.Empty:
            view = None
        finally:
            _hang_up(client)
        if view is None:
            raise FeedError(f"The server at {self._server} sent no picture.")
        self._fetch_look(view)
        self._fetch_pictures(view)
        return view

    def _join(self) -> tuple[InOrderClient, queue.SimpleQueue[State | None]]:
        self._server, key = self._whereabouts.server(), self._key()
        if not key:
            raise FeedError("There is no key: set PAYCARDS_KEY, or give --data the server's data folder.")
        inbox: queue.SimpleQueue[State | None] = queue.SimpleQueue()
        refusals: list[object] = []
        client = InOrderClient(
            reconnection=False,
            handle_sigint=False,
            request_timeout=1 if self._whereabouts.directions else PATIENCE,  # A takeover must not wait on this.
            websocket_extra_options={"http_no_proxy": ["*"]},
        )
        client.on("state", inbox.put)
        client.on("audible", partial(setattr, self, "audible"))
        client.on("close", partial(setattr, self, "dismissed"))
        client.on("spare", self._whereabouts.direct)
        client.on("disconnect", lambda *_: inbox.put(None))
        client.on("connect_error", lambda *reason: refusals.extend(r for r in reason if isinstance(r, dict)))
        auth = {"key": key, "role": "screen", **(self._output._asdict() if self._output else {"name": "Screenshot"})}
        self.audible = False
        try:
            client.connect(self._server, auth=auth, transports=["websocket"], wait_timeout=PATIENCE)
        except Exception as error:  # A peer that is not our server can make the client raise nearly anything.
            _hang_up(client)
            if refusals:
                raise RefusedError(f"The server at {self._server} refused the key. Check PAYCARDS_KEY.") from error
            raise FeedError(f"No Pay Cards server answers at {self._server}.") from error
        return client, inbox

    def _stay_joined(self) -> None:
        said = ""
        while not self._stopped.is_set():
            try:
                client, inbox = self._join()
            except FeedError as error:
                if not isinstance(error, RefusedError) and self._whereabouts.ask_the_way():
                    continue
                if said != str(error):
                    said = str(error)
                    log.warning("%s The board keeps trying.", said)
                if isinstance(error, RefusedError):
                    self._black_out()
                self._stopped.wait(REFUSED_SECONDS if isinstance(error, RefusedError) else RETRY_SECONDS)
                continue
            said = ""
            try:
                self._follow(inbox)
            except Exception:
                log.exception("The server sent something that the board cannot read.")
                self._stopped.wait(REFUSED_SECONDS)
            _hang_up(client)

    def _black_out(self) -> None:
        """With its key refused, the console can no longer take this picture off the air, so it goes by itself."""
        if view := self._latest:
            self.views.put(({**view, "output": {**view["output"], "mode": "blackout"}}, True))
            self._latest = None

    def _follow(self, inbox: queue.SimpleQueue[State | None]) -> None:
        first, self._fetched_for = True, None
        self._whereabouts.on_move = partial(inbox.put, None)
        while not self._stopped.is_set():
            try:
                view = inbox.get(timeout=0.25)
            except queue.Empty:
                continue
            if view is None:
                return
            self._fetch_look(view)
            self._fetch_pictures(view)
            self.views.put((view, first))
            first, self._latest = False, view

    def _fetch_look(self, view: State) -> None:
        """Afresh for each connection and episode, so that an edited theme shows without a restart."""
        episode = view["episode"]
        theme, logo, changes = name = look_named(as_shown(view)["show"])
        occasion = (name, episode and episode["id"])
        if occasion == self._fetched_for:
            return
        self._fetched_for = occasion
        lost = []

        def get(folder: str, file: str) -> bytes:
            try:
                return self._get(f"/api/{folder}/{quote(file, safe='')}")
            except OSError as error:
                if not isinstance(error, urllib.error.HTTPError):
                    lost.append(file)
                raise

        read, read_upload = (partial(get, f"themes/{quote(folder, safe='')}") for folder in (theme, UPLOADS))
        look = load_look(read, partial(get, "logos", logo) if logo else None, changes, read_upload)
        if lost:
            self._fetched_for = None
        known = self._looks.get(name)
        if look != known and not (lost and known):
            # The one before stays too: views that need it may still be waiting to be drawn.
            self._looks = dict([*list(self._looks.items())[-1:], (name, look)])

    def _fetch_pictures(self, view: State) -> None:
        for path in _pictures_in(view):
            if path not in self._pictures and (picture := attempt(path, self._get, f"/api/{quote(path)}")):
                with self._pictures_lock:
                    self._pictures[path] = picture

    def _get(self, path: str) -> bytes:
        request = urllib.request.Request(self._server + path)
        request.add_unredirected_header("Authorization", f"Bearer {self._key()}")
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=PATIENCE) as answer:
            return bytes(answer.read(MOST_SOUND_BYTES + 1))


def _pictures_in(view: State) -> set[str]:
    famous = [row for table in view["output"].get("fame", ()) for row in table["rows"][:FAME_ROWS]]
    photos = [*(player.get("photo") for player in view["players"]), *(row.get("photo") for row in famous)]
    logos = [graphic["picture"] for graphic in view.get("graphics", ())]
    return {f"{folder}/{name}" for folder, names in (("photos", photos), ("logos", logos)) for name in names if name}


def _hang_up(client: InOrderClient) -> None:
    """Without waiting: a polite close on a dead line would hold up the next attempt."""
    threading.Thread(target=client.disconnect, name="hang-up", daemon=True).start()
