"""Everything that is connected, and sending each its own view."""

from collections.abc import Callable
from typing import Final, Literal, NamedTuple

from flask_socketio import SocketIO
from typing_extensions import TypedDict

from console.live.painter import Painter
from console.web.access import Caller
from console.web.library_internals import emit_at_once, ping_unanswered_for
from games.views.layouts import LayoutName
from games.wording.prose import listed

# Pings go out each second, so a link that has stalled shows within three.
PING_EVERY: Final = 1
SLOW_ANSWER: Final = 1.25
_MOST_LISTED: Final = 60
AUDIENCE: Final = Caller("screen", "screen", "")

OutputKind = Literal["window", "source", "ndi"]


class Output(NamedTuple):
    """What a screen that shows the board's picture says of itself."""

    kind: OutputKind = "window"
    layout: LayoutName = "full"
    seat: int = 0  # a podium's


class Screen(NamedTuple):
    caller: Caller
    name: str
    beats: bool  # the product's own pages also get the studio's status, twice a second
    sound: bool | None  # whether it can play sound; only an output says
    since: int
    output: Output | None = None
    computer: str = ""  # its address, or "" if it is the server's own by whatever address

    @property
    def label(self) -> str:
        """The same when it rejoins."""
        seat = "" if self.caller.seat is None else f" for seat {self.caller.seat + 1}"
        return f"{self.name}{seat} at {self.computer}" if self.computer else f"{self.name}{seat}"

    @property
    def is_relied_on(self) -> bool:
        """An output or the host's page, as against a script or a phone that the console can play for."""
        return self.caller.role in ("screen", "host") and (self.beats or self.output is not None)

    @property
    def events(self) -> list[str]:
        """A source is sent pictures, so a move has no need to wait while it is sent a state."""
        wanted = {"state": not (self.output and self.output.kind == "source"), "beat": self.beats}
        return [event for event, is_wanted in wanted.items() if is_wanted]

    @property
    def room(self) -> str:
        return self.caller.role if self.caller.seat is None else self.caller.key_name


class OutputStatus(TypedDict):
    kind: OutputKind
    layout: LayoutName
    seat: int
    audible: bool


class ScreenStatus(TypedDict):
    name: str
    label: str  # its name and, if that is another, its computer
    role: str
    seat: int | None
    address: str
    since: int
    keeping_up: bool
    sound: bool | None
    computer: str
    output: OutputStatus | None


class Screens:
    def __init__(self, socketio: SocketIO, painter: Painter) -> None:
        self._socketio = socketio
        self.painter = painter
        self.audible: set[str] = set()
        self.connected: dict[str, Screen] = {}
        self.greeters: list[Callable[[str, Screen], None]] = []  # told of each that joins, before its first state
        self.lost: set[str] = set()  # labels, until they rejoin or the warning is dismissed
        self._rooms: dict[tuple[str, str], list[str]] = {}  # those that get the same payload of an event

    def join(self, sid: str, screen: Screen) -> None:
        self.connected[sid] = screen
        self.lost.discard(screen.label)
        for event in screen.events:
            self._rooms.setdefault((event, screen.room), []).append(sid)

    def leave(self, sid: str) -> None:
        gone = self.connected.pop(sid, None)
        self.painter.leave(sid)
        if gone is None:
            return
        if gone.is_relied_on and not any(screen.label == gone.label for screen in self.connected.values()):
            self.lost.add(gone.label)
        for event in gone.events:
            self._rooms[event, gone.room].remove(sid)
            if not self._rooms[event, gone.room]:
                del self._rooms[event, gone.room]

    def set_audible(self, sids: set[str]) -> None:
        """An output is silent until it is told otherwise."""
        changed, self.audible = self.audible ^ sids, sids
        for sid in changed & self.connected.keys():
            self.send("audible", sid in sids, sid)
        if changed:
            self.painter.set_audible(sids)

    def drop(self, whose: Callable[[Caller], bool]) -> None:
        for sid, screen in list(self.connected.items()):
            if whose(screen.caller):
                self._socketio.server.disconnect(sid)

    def send(self, event: str, payload: object, to: str) -> None:
        emit_at_once(self._socketio, event, payload, [to])

    def broadcast(self, event: str, payload_for: Callable[[Caller], object]) -> None:
        """Builds a payload only for the roles that are connected. The audience's comes first."""
        for heard, room in sorted(self._rooms, key=lambda place: place[1] != "screen"):
            if heard == event and (sids := self._rooms.get((heard, room))):
                emit_at_once(self._socketio, event, payload_for(self.connected[sids[0]].caller), list(sids))
        if event == "state" and self.painter.watches:
            self.painter.show(payload_for(AUDIENCE))

    def status(self) -> list[ScreenStatus]:
        return [
            {
                "name": screen.name,
                "label": screen.label,
                "role": screen.caller.role,
                "seat": screen.caller.seat,
                "address": screen.caller.address,
                "since": screen.since,
                "keeping_up": self._keeping_up(sid),
                "sound": screen.sound,
                "computer": screen.computer,
                "output": self._output_status(sid, screen.output) if screen.output else None,
            }
            for sid, screen in self.connected.items()
        ]

    def most_troubled(self) -> list[ScreenStatus]:
        return sorted(self.status(), key=lambda screen: (screen["keeping_up"], screen["output"] is None))[:_MOST_LISTED]

    def warnings(self) -> list[str]:
        slow = [screen.label for sid, screen in self.connected.items() if not self._keeping_up(sid)]
        troubles = {"Not keeping up": slow, "Dropped out": sorted(self.lost)}
        return [f"{trouble}: {_some(labels)}." for trouble, labels in troubles.items() if labels]

    def _output_status(self, sid: str, output: Output) -> OutputStatus:
        return {"kind": output.kind, "layout": output.layout, "seat": output.seat, "audible": sid in self.audible}

    def _keeping_up(self, sid: str) -> bool:
        return ping_unanswered_for(self._socketio, sid) < SLOW_ANSWER


def _some(labels: list[str]) -> str:
    return listed(labels if len(labels) <= 3 else [*labels[:2], f"{len(labels) - 2} more"])
