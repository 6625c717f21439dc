"""Named cues, sent by OSC over UDP to lighting and sound desks."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from itertools import product
from typing import Annotated, Final, NamedTuple

import gevent
from gevent.socket import getaddrinfo
from pydantic import AfterValidator, Field, ValidationError
from pythonosc.osc_message_builder import OscMessageBuilder
from typing_extensions import TypedDict

from console.web.bodies import Body
from games.engine.cues import CUES
from games.engine.entries import Entry
from games.engine.episode import Episode
from games.engine.suspense import FLIP, HELD, holds_next_pick
from models.database.file import Database
from models.database.settings import note_in_journal, save_setting, setting
from models.text import Name

MOST_RECEIVERS: Final = 8
ALL_CUES: Final = CUES | {
    "one_away": "One card would complete a royal flush (timed desks only)",
    "pick_held": "That pick is chosen, and its build-up begins (timed desks only)",
    "hold": "The show is held",
    "blackout": "The board is blacked out",
    "standby": "The board goes to standby",
    "back_to_live": "The board goes back to the game",
    "test": "The test button is pressed",
}
_OUTPUT_CUES: Final = {"hold": "hold", "blackout": "blackout", "standby": "standby", "live": "back_to_live"}
_PAYING: Final = ("round_won", "bonus_result", "royal_flush", "stop", "out_of_picks")
_LOOK_UP_EVERY: Final = 15
_PATIENCE: Final = 2


def _a_cue(name: str) -> str:
    if name not in ALL_CUES:
        raise ValueError("is not the name of a cue")
    return name


def _an_address(text: str) -> str:
    printable = all("!" <= character <= "~" for character in text)
    if text and not (text.startswith("/") and printable and set("#,{}").isdisjoint(text.replace("{cue}", ""))):
        raise ValueError("must start with / and have no spaces, accents, commas or #, as in /cue/12/start")
    return text


def _a_host(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*", text, re.ASCII):
        raise ValueError("must be an IPv4 address or a computer’s name, with no port, as in 192.168.1.20")
    return text


Cue = Annotated[str, AfterValidator(_a_cue), Field(json_schema_extra={"enum": [*ALL_CUES]})]
Address = Annotated[str, Field(max_length=200), AfterValidator(_an_address)]


class Receiver(Body):
    name: Name
    host: Annotated[str, Field(max_length=253), AfterValidator(_a_host)]
    port: int = Field(ge=1, le=65535)
    enabled: bool = True
    address: Address = Field("/paycards/{cue}", description="For every cue. Empty sends only those in `cues`.")
    cues: dict[Cue, Address] = Field({}, description="Addresses for single cues, in place of `address`.")
    timed: bool = Field(False, description="A card’s cues wait until the audience sees its face.")
    arguments: bool = Field(False, description="Each cue carries two integers: the seat, or -1, and the amount, or 0.")


class OscSettings(Body):
    receivers: list[Receiver] = Field(max_length=MOST_RECEIVERS)


class Sent(TypedDict):
    name: str
    address: str  # empty if this receiver takes no such cue
    fault: str | None  # UDP has no receipt, so None means only that it left this computer


class Call(NamedTuple):
    """A cue, with whom and how much it is about."""

    cue: str
    seat: int = -1
    amount: int = 0


def _call(cue: str, episode: Episode) -> Call:
    game, before = episode.game, episode.step.before
    if cue in ("match_won", "episode_end") and game.winner is not None:
        return Call(cue, game.winner, game.scores[game.winner])
    if not (before and game.round and game.round.table):
        return Call(cue)
    current = game.round
    seat = before.game.turn
    if cue in ("round_won", "bonus_result"):
        winners = current.rules.winners(current.table)
        seat = winners[0] if len(winners) == 1 else None
    if seat is None:
        return Call(cue)
    if cue in ("one_away", "pick_held"):
        at_stake = current if cue == "one_away" else before.game.rounds[-1]
        return Call(cue, seat, at_stake.rules.hangs_on_next_pick(at_stake.table))
    awards = (current.awards or current.earned()) if cue in _PAYING else ()
    return Call(cue, seat, sum(award.amount for award in awards if award.seat == seat))


class _Sender:
    """Sends cues to one desk. Its name is looked up ahead, on a thread, so that sending never waits."""

    def __init__(self, receiver: Receiver) -> None:
        self.receiver = receiver
        self.fault: str | None = None
        self._place: tuple[str, int] | None = None
        with suppress(ValueError):  # An address needs no looking up, so not even the first cue is missed.
            self._place = str(IPv4Address(receiver.host)), receiver.port
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        self.first_look = gevent.spawn(self._look_up)
        self._looking = gevent.spawn(self._keep_looking)

    def _look_up(self) -> None:
        host = self.receiver.host
        try:
            place = getaddrinfo(host, self.receiver.port, socket.AF_INET, socket.SOCK_DGRAM)[0][4]
        except OSError:
            # The last known place is a better bet than none.
            if self._place is None:
                self.fault = f"no computer called {host} can be found"
        else:
            if place != self._place:
                self._place, self.fault = place, None

    def _keep_looking(self) -> None:
        self.first_look.join()
        while True:
            gevent.sleep(_LOOK_UP_EVERY)
            self._look_up()

    def send(self, call: Call) -> Sent:
        address = (self.receiver.cues.get(call.cue) or self.receiver.address).replace("{cue}", call.cue)
        if self._place is None:
            # Dropped, not queued: a cue that comes late is worse than none.
            self.fault = self.fault or f"{self.receiver.host} has not been found yet"
        elif address:
            message = OscMessageBuilder(address)
            for number in (call.seat, call.amount) if self.receiver.arguments else ():
                message.add_arg(number)
            try:
                self._socket.sendto(message.build().dgram, self._place)
                self.fault = None
            except OSError as error:
                self.fault = str(error.strerror).lower()
        return {"name": self.receiver.name, "address": address, "fault": self.fault}

    def close(self) -> None:
        gevent.killall([self.first_look, self._looking], block=False)
        self._socket.close()


class Osc:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._senders: list[_Sender] = []
        self._waiting: list[Call] = []  # for timed desks, until a card's face is seen
        self._timer: gevent.Greenlet | None = None
        self.reload()

    def reload(self) -> None:
        self._waiting = []
        with self._database.read() as connection:
            stored = setting(connection, "osc")
        try:
            self.receivers = OscSettings.model_validate(stored).receivers if stored else []
        except ValidationError:  # Cues are no reason for the server not to start.
            self.receivers = []
        for sender in self._senders:
            sender.close()
        self._senders = [_Sender(receiver) for receiver in self.receivers if receiver.enabled]

    def configure(self, receivers: list[Receiver], by: str) -> None:
        places = ", ".join(f"{each.name} ({each.host}:{each.port})" for each in receivers if each.enabled)
        with self._database.write() as connection:
            save_setting(connection, "osc", OscSettings(receivers=receivers).model_dump())
            note_in_journal(connection, by, f"OSC cues now go to {places}" if places else "OSC cues were turned off")
        self.reload()
        gevent.joinall([sender.first_look for sender in self._senders], timeout=_PATIENCE)

    def follow(self, entry: Entry, episode: Episode) -> None:
        """Sends cues only for new moves and outputs, never for an undo, a redo or a restart."""
        if not self._senders:
            return
        if entry["kind"] in ("start", "move") or (entry["kind"] == "ruling" and episode.change.cues):
            self._follow_move(episode)
        elif entry["kind"] == "reveal":
            self._release_after(FLIP)
        elif entry["kind"] == "undo":
            self._waiting = []
        elif entry["kind"] == "output" and entry["mode"] in _OUTPUT_CUES:
            self.send(_OUTPUT_CUES[entry["mode"]])

    def _follow_move(self, episode: Episode) -> None:
        self._release()  # A quick operator has cut the last card short.
        change = episode.change
        calls = [_call(cue, episode) for cue in change.cues]
        self._send(calls, timed=False)
        if change.held:
            self._send([_call("pick_held", episode)], timed=True)
        self._waiting = [*calls, _call("one_away", episode)] if holds_next_pick(episode.game) else calls
        if "card_turned" in change.cues:
            self._release_after(HELD if change.held else FLIP)
        else:
            self._release()

    def _release_after(self, milliseconds: int) -> None:
        def release() -> None:
            if self._timer is gevent.getcurrent():  # It has not been replaced since.
                self._release()

        self._timer = gevent.spawn_later(milliseconds / 1000, release)

    def _release(self) -> None:
        calls, self._waiting = self._waiting, []
        self._send(calls, timed=True)

    def _send(self, calls: list[Call], timed: bool) -> None:
        for call, sender in product(calls, self._senders):
            if sender.receiver.timed == timed:
                sender.send(call)

    def send(self, cue: str) -> list[Sent]:
        return [sender.send(Call(cue)) for sender in self._senders]

    def warnings(self) -> list[str]:
        return [
            f"Cues are not reaching {sender.receiver.name}: {sender.fault}." for sender in self._senders if sender.fault
        ]
