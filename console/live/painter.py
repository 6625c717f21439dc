"""The server's end of the painter, the process that draws for browser sources and previews.

It starts when a page first wants a picture, and is given nothing but the public view. The server only passes its
messages on, a small part at a time and when there is nothing else to do.
"""

import logging
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Final

import gevent
import orjson
from flask_socketio import SocketIO
from gevent import subprocess
from gevent.event import Event
from pydantic import ConfigDict, Field, RootModel

from console.web.bodies import Body
from games.refusal import TooLarge
from games.views.layouts import SEATS, LayoutName
from jobs import painter

MOST_PICTURES: Final = 64  # that differ in layout, seat or size. Any number of pages can show each.
MOST_PIXELS: Final = 32 * 1920 * 1080
_LONGEST_SILENCE: Final = 10 * painter.PULSE_EVERY
_LONGEST_START: Final = 60
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.1, 10.0
_MOST_VIEWS_WAITING: Final = 16

Side = Annotated[int, Field(ge=90, le=3840)]


class Watch(Body):
    """What one canvas of a page wants to show."""

    id: int = Field(ge=0, le=10**9)
    layout: LayoutName
    seat: int = Field(ge=0, le=SEATS[-1])
    width: Side
    height: Side
    preview: bool  # A preview has fewer frames, and gives way to what is on air.


class Watches(RootModel[Annotated[list[Watch], Field(max_length=MOST_PICTURES)]]):
    model_config = ConfigDict(defer_build=True)


class Painter:
    def __init__(self, socketio: SocketIO, data: Path) -> None:
        self._socketio, self._data = socketio, data
        self.watches: dict[str, list[Watch]] = {}  # by connection
        self._audible: set[str] = set()
        self._refused: set[str] = set()
        self._view: object = None
        self._views: deque[object] = deque(maxlen=_MOST_VIEWS_WAITING)
        self._watches_changed = False
        self._news = Event()
        self._keeper: gevent.Greenlet | None = None
        self._stopped = False

    def show(self, view: object) -> None:
        """This is on the path of a move, so it only takes note."""
        self._view = view
        self._views.append(view)
        self._news.set()

    def watch(self, sid: str, watches: list[Watch], view: object) -> None:
        """Takes the whole of what a connection wants, and the public view of this moment."""
        others = [watch for other, listed in self.watches.items() if other != sid for watch in listed]
        pictures = {(each.width, each.height, each.layout, each.seat, each.preview) for each in [*others, *watches]}
        if len(pictures) > MOST_PICTURES or sum(width * height for width, height, *_ in pictures) > MOST_PIXELS:
            self._refused.add(sid)
            raise TooLarge("too_many_pictures", "Too many different pictures are being drawn. Close some sources.")
        if not self.watches:
            self.show(view)
        self.leave(sid)
        if watches:
            self.watches[sid] = watches
            self._tell_watches()
            self._keeper = self._keeper or gevent.spawn(self._keep_up)

    def leave(self, sid: str) -> None:
        self._refused.discard(sid)
        if self.watches.pop(sid, None):
            self._tell_watches()

    def set_audible(self, sids: set[str]) -> None:
        """Only these connections are sent the sounds."""
        self._audible = sids
        self._tell_watches()

    def warnings(self) -> list[str]:
        on_air = any(not watch.preview for watches in self.watches.values() for watch in watches)
        troubles = {
            "The browser sources are holding their last picture while Pay Cards starts drawing them again.": (
                self._stopped and on_air
            ),
            "A browser source or preview has no picture, because too many different ones are open.": self._refused,
        }
        return [warning for warning, holds in troubles.items() if holds]

    def _tell_watches(self) -> None:
        self._watches_changed = True
        self._news.set()

    def _keep_up(self) -> None:
        pause = _SHORTEST_PAUSE
        while self.watches:
            try:
                drew = self._run()
            except OSError as error:
                drew = False
                logging.getLogger(__name__).warning("The painter of the browser sources cannot start: %s", error)
            self._stopped = True
            # One that cannot start at all is tried less and less often.
            pause = _SHORTEST_PAUSE if drew else min(pause * 2, _LONGEST_PAUSE)
            gevent.sleep(pause)
        self._stopped = False

    def _run(self) -> bool:
        """Lasts as long as one process does. Returns whether it drew anything."""
        # -P keeps a folder that happens to be called "display" or "games" from standing in for ours.
        command = [sys.executable, "-P", "-m", painter.__name__, str(self._data)]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._views.clear()
        self.show(self._view)
        self._tell_watches()
        writer, drew = gevent.spawn(self._give_orders, process.stdin), False
        try:
            # It may die in the middle of a line, or hang.
            with suppress(TimeoutError, orjson.JSONDecodeError):
                while line := _line_from(process.stdout, _LONGEST_SILENCE if drew else _LONGEST_START):
                    if line.strip():
                        self._pass_on(process.stdout, *orjson.loads(line))
                        drew, self._stopped = True, False
        finally:
            process.kill()
            process.wait()
            writer.kill()
            for pipe in (process.stdin, process.stdout):
                with suppress(OSError):
                    pipe.close()
        return drew

    def _pass_on(self, answers: Any, page: str, index: int, count: int, length: int) -> None:
        with gevent.Timeout(_LONGEST_SILENCE, TimeoutError):
            part = answers.read(length)
        gevent.idle()
        sid, _, watch = page.partition(" ")
        if sid in self.watches and len(part) == length:
            self._socketio.emit("picture", (int(watch), index, count, part), to=sid)

    def _give_orders(self, orders: Any) -> None:
        with suppress(OSError):
            while self._news.wait():
                gevent.idle()  # The move's own screens and its answer go first.
                self._news.clear()
                lines: list[object] = [{"view": view} for view in self._views]
                if self._watches_changed:
                    lines.append({"watches": self._listed()})
                self._views.clear()
                self._watches_changed = False
                orders.write(b"".join(orjson.dumps(line) + b"\n" for line in lines))
                orders.flush()

    def _listed(self) -> list[dict[str, Any]]:
        return [
            {**watch.model_dump(), "page": f"{sid} {watch.id}", "audible": sid in self._audible}
            for sid, watches in self.watches.items()
            for watch in watches
        ]


def _line_from(pipe: Any, patience: float) -> bytes:
    with gevent.Timeout(patience, TimeoutError):
        return bytes(pipe.readline())
