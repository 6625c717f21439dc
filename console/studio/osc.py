"""Named cues, sent by OSC over UDP to lighting and sound desks."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from typing import Annotated, Final

import gevent
from gevent.socket import getaddrinfo
from pydantic import AfterValidator, Field, ValidationError
from pythonosc.osc_message_builder import OscMessageBuilder
from typing_extensions import TypedDict

from console.web.bodies import Body
from games.engine.cues import CUES
from games.engine.entries import Entry
from games.engine.episode import Episode
from models.database.file import Database
from models.database.settings import note_in_journal, save_setting, setting
from models.text import Name

MOST_RECEIVERS: Final = 8
ALL_CUES: Final = CUES | {
    "hold": "The show is held",
    "blackout": "The board is blacked out",
    "standby": "The board goes to standby",
    "back_to_live": "The board goes back to the game",
    "test": "The test button is pressed",
}
_OUTPUT_CUES: Final = {"hold": "hold", "blackout": "blackout", "standby": "standby", "live": "back_to_live"}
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


class OscSettings(Body):
    receivers: list[Receiver] = Field(max_length=MOST_RECEIVERS)


class Sent(TypedDict):
    name: str
    address: str  # empty if this receiver takes no such cue
    fault: str | None  # UDP has no receipt, so None means only that it left this computer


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

    def send(self, cue: str) -> Sent:
        address = (self.receiver.cues.get(cue) or self.receiver.address).replace("{cue}", cue)
        if self._place is None:
            # Dropped, not queued: a cue that comes late is worse than none.
            self.fault = self.fault or f"{self.receiver.host} has not been found yet"
        elif address:
            try:
                self._socket.sendto(OscMessageBuilder(address).build().dgram, self._place)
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
        self._lines: list[_Sender] = []
        self.reload()

    def reload(self) -> None:
        with self._database.read() as connection:
            stored = setting(connection, "osc")
        try:
            self.receivers = OscSettings.model_validate(stored).receivers if stored else []
        except ValidationError:  # Cues are no reason for the server not to start.
            self.receivers = []
        for line in self._lines:
            line.close()
        self._lines = [_Sender(receiver) for receiver in self.receivers if receiver.enabled]

    def configure(self, receivers: list[Receiver], by: str) -> None:
        places = ", ".join(f"{each.name} ({each.host}:{each.port})" for each in receivers if each.enabled)
        with self._database.write() as connection:
            save_setting(connection, "osc", OscSettings(receivers=receivers).model_dump())
            note_in_journal(connection, by, f"OSC cues now go to {places}" if places else "OSC cues were turned off")
        self.reload()
        gevent.joinall([line.first_look for line in self._lines], timeout=_PATIENCE)

    def follow(self, entry: Entry, episode: Episode) -> None:
        """Sends cues only for new moves and outputs, never for an undo, a redo or a restart."""
        if not self._lines:
            return
        if entry["kind"] in ("start", "move"):
            for cue in episode.change.cues:
                self.send(cue)
        elif entry["kind"] == "output" and entry["mode"] in _OUTPUT_CUES:
            self.send(_OUTPUT_CUES[entry["mode"]])

    def send(self, cue: str) -> list[Sent]:
        return [line.send(cue) for line in self._lines]

    def warnings(self) -> list[str]:
        return [f"Cues are not reaching {line.receiver.name}: {line.fault}." for line in self._lines if line.fault]
