"""Everything that is connected, and sending each its own view."""

from collections.abc import Callable
from typing import Final, NamedTuple

import orjson
from flask_socketio import SocketIO, join_room
from typing_extensions import TypedDict

from console.web.access import Caller
from console.web.library_internals import ping_unanswered_for
from games.wording.prose import listed

# Pings go out each second, so a link that has stalled shows within three.
PING_EVERY: Final = 1
SLOW_ANSWER: Final = 1.25
_MOST_LISTED: Final = 60


class Screen(NamedTuple):
    caller: Caller
    name: str
    beats: bool  # the product's own pages also get the studio's status, twice a second
    sound: bool | None  # whether it can play sound; only a board says
    since: int

    @property
    def label(self) -> str:
        """The same when it rejoins."""
        seat = "" if self.caller.seat is None else f" for seat {self.caller.seat + 1}"
        return (
            f"{self.name}{seat}"
            if self.caller.address.startswith("127.")
            else f"{self.name}{seat} at {self.caller.address}"
        )

    @property
    def is_relied_on(self) -> bool:
        """A board, a source or the host's page, as against a script or a phone that the console can play for."""
        return self.caller.role in ("screen", "host") and (self.beats or self.sound is not None)

    @property
    def room(self) -> str:
        return self.caller.role if self.caller.seat is None else self.caller.key_name


class ScreenStatus(TypedDict):
    name: str
    role: str
    seat: int | None
    address: str
    since: int
    keeping_up: bool
    sound: bool | None


class Screens:
    def __init__(self, socketio: SocketIO) -> None:
        self._socketio = socketio
        self.connected: dict[str, Screen] = {}
        self.lost: set[str] = set()  # labels, until they rejoin or the warning is dismissed
        self._rooms: dict[tuple[str, str], Caller] = {}  # event and room, with someone who is in it

    def join(self, sid: str, screen: Screen) -> None:
        self.connected[sid] = screen
        self.lost.discard(screen.label)
        for event in ("state", "beat") if screen.beats else ("state",):
            join_room(f"{event} {screen.room}", sid)
            self._rooms[event, screen.room] = screen.caller

    def leave(self, sid: str) -> None:
        gone = self.connected.pop(sid, None)
        if gone and gone.is_relied_on and not any(screen.label == gone.label for screen in self.connected.values()):
            self.lost.add(gone.label)
        if gone and not any(screen.room == gone.room for screen in self.connected.values()):
            self._rooms = {key: caller for key, caller in self._rooms.items() if key[1] != gone.room}

    def drop(self, whose: Callable[[Caller], bool]) -> None:
        for sid, screen in list(self.connected.items()):
            if whose(screen.caller):
                self._socketio.server.disconnect(sid)

    def send(self, event: str, payload: object, to: str) -> None:
        # Encoded here, once, and opaque to Socket.IO, which would otherwise walk all of it looking for bytes.
        self._socketio.emit(event, orjson.Fragment(orjson.dumps(payload)), to=to)

    def broadcast(self, event: str, payload_for: Callable[[Caller], object]) -> None:
        """Builds a payload only for the roles that are connected."""
        for (heard, room), caller in list(self._rooms.items()):
            if heard == event:
                self.send(event, payload_for(caller), f"{event} {room}")

    def status(self) -> list[ScreenStatus]:
        return [
            {
                "name": screen.name,
                "role": screen.caller.role,
                "seat": screen.caller.seat,
                "address": screen.caller.address,
                "since": screen.since,
                "keeping_up": self._keeping_up(sid),
                "sound": screen.sound,
            }
            for sid, screen in self.connected.items()
        ]

    def most_troubled(self) -> list[ScreenStatus]:
        return sorted(self.status(), key=lambda screen: (screen["keeping_up"], screen["sound"] is None))[:_MOST_LISTED]

    def warnings(self) -> list[str]:
        slow = [screen.label for sid, screen in self.connected.items() if not self._keeping_up(sid)]
        troubles = {"Not keeping up": slow, "Dropped out": sorted(self.lost)}
        return [f"{trouble}: {_some(labels)}." for trouble, labels in troubles.items() if labels]

    def _keeping_up(self, sid: str) -> bool:
        return ping_unanswered_for(self._socketio, sid) < SLOW_ANSWER


def _some(labels: list[str]) -> str:
    return listed(labels if len(labels) <= 3 else [*labels[:2], f"{len(labels) - 2} more"])
