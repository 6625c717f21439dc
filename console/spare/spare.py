"""The main server's side: pairing, saying whether the spare is in step, and noticing that it has taken over."""

import secrets
import socket
from collections.abc import Callable
from typing import Final, Literal

import gevent
from flask import Response, request
from sqlalchemy import select
from typing_extensions import TypedDict

from console.live.screens import Screen
from console.live.show import LiveShow
from console.spare.beacon import look_for
from console.spare.link import Link
from console.web.access import Access, SignInNeeded, same_key
from games.refusal import Refusal
from games.views.directions import Directions
from models.backups.restore import put_on_record
from models.clock import Clock, steady_time
from models.database.settings import note_in_journal
from models.database.tables import journal
from models.spare.notes import MainNotes, Pairing, StandbyNotes, proof_of

_CODE_LIFE: Final = 10 * 60_000
_WRONG_CODES: Final = 5
_ASK_EVERY: Final = 0.25
_ASK_IN_STEP_EVERY: Final = 3000

Standing = Literal["in_step", "files", "copying", "behind", "away"]

_ALONE: Final = "Moves are saved on this computer alone"
WORDS: Final[dict[Standing, str]] = {
    "in_step": "The spare is in step. Each move is on both disks before it is shown.",
    "files": "The spare has every move, and is still copying files.",
    "copying": f"The spare is taking a copy. {_ALONE} until it has finished.",
    "behind": f"The spare is not keeping up. {_ALONE} until it has caught up.",
    "away": f"The spare is not connected. {_ALONE}.",
}
_WALLED_OFF: Final = "Screens could not move to the spare: it takes no calls. Allow Pay Cards in its firewall."


class SpareStatus(TypedDict):
    in_step: bool


class Spare:
    def __init__(self, live: LiveShow, access: Access) -> None:
        self._live, self._access, self._database = live, access, live.database
        self._link: Link | None = None
        self._code, self._code_ends, self._wrong_codes = "", 0, 0
        self._unanswered_calls = 0
        self.notes = MainNotes.of(self._database.data)
        self.report = ""  # from the server that this one replaced, until it is dismissed
        self.on_standing_by: Callable[[StandbyNotes], None] = lambda notes: None
        on_air, log = live.on_air, live.on_air.log
        if self.notes.clock_episode == (log.first.hash if log else ""):
            on_air.clock = Clock(log.last.at if log else 0, self.notes.clock_ahead)

    # How it stands

    def standing(self) -> Standing | None:
        if not self.notes.spare:
            return None
        if not (link := self._link) or link.ended:
            return "away"
        if link.has_records:
            return "in_step" if link.in_step else "files"
        return "copying" if link.copying else "behind"

    def status(self) -> SpareStatus | None:
        if self._link:
            self._link.settle()  # Another program may just have written.
        return {"in_step": self.standing() == "in_step"} if self.notes.spare else None

    def fault(self) -> str:
        standing = self.standing()
        if standing in ("in_step", "files"):
            return _WALLED_OFF if self._unanswered_calls > 1 else ""
        return WORDS[standing] if standing else ""

    def warnings(self) -> list[str]:
        return [warning for warning in (self.fault(), self.report) if warning]

    # Pairing

    def new_code(self) -> str:
        self._code, self._wrong_codes = f"{secrets.randbelow(10**6):06}", 0
        self._code_ends = steady_time() + _CODE_LIFE
        return self._code

    def check_code(self, code: str) -> None:
        if not (steady_time() < self._code_ends and self._wrong_codes < _WRONG_CODES and same_key(code, self._code)):
            self._wrong_codes += 1
            raise SignInNeeded("wrong_code", "That code is wrong, used or too old. Get another on the Studio page.")

    def pair(self, urls: list[str]) -> str:
        """Returns the spare's key. Any earlier spare is dropped."""
        instead = f", in the place of the one at {self.notes.spare.urls[0]}" if self.notes.spare else ""
        self.hang_up()
        put_on_record(self._live.on_air, "operator", f"A spare was paired at {urls[0]}{instead}", self._live.enter)
        pairing, self._code_ends = Pairing(key=secrets.token_hex(16), urls=urls), 0
        self._change_to(pairing)
        return pairing.key

    def revoke(self, by: str) -> None:
        if not (spare := self.notes.spare):
            raise Refusal("no_spare", "No spare is paired.")
        self._change_to(None)
        with self._database.write() as connection:
            note_in_journal(connection, by, f"The spare at {spare.urls[0]} was revoked")

    def _change_to(self, pairing: Pairing | None) -> None:
        notes = self.notes.model_copy(update={"spare": pairing})
        notes.save(self._database.data)
        self.notes = notes
        self.hang_up()
        self.direct_all()

    def check_key(self, key: str) -> Pairing:
        if not (self.notes.spare and same_key(key, self.notes.spare.key)):
            raise SignInNeeded("not_paired", "The main server no longer knows this spare. Pair it again.")
        return self.notes.spare

    def direct_all(self) -> None:
        for sid, screen in list(self._live.screens.connected.items()):
            self.direct(sid, screen)

    def direct(self, sid: str, screen: Screen) -> None:
        """Tells one of the product's own screens where to go if the spare takes over."""
        remote = screen.caller.address == self._access.network.public_host != ""  # It has only the tunnel's address.
        if remote or (not screen.beats and screen.sound is None):
            return
        directions: Directions | None = None
        if spare := self.notes.spare:
            # The operator's key would turn a host's page or a source into a console.
            name = screen.caller.role if screen.caller.key_name == "operator" else screen.caller.key_name
            keys = {holder.key_name: key for key, holder in self._access.current_keys()}
            directions = {"urls": spare.urls, "sign": proof_of(spare.key)[:8], "key": keys.get(name, "")}
        self._live.screens.send("spare", directions, sid)

    # Following

    def serve(self, pairing: Pairing, urls: list[str], line: socket.socket) -> None:
        """Feeds the spare until its line ends."""
        if urls != pairing.urls:
            self._change_to(Pairing(key=pairing.key, urls=urls))
        self.hang_up()
        self._link = link = Link(self._database, line, lambda: self._live.on_air.clock.now())
        self._database.spare, self._unanswered_calls = link, 0
        try:
            link.serve()
        finally:
            if self._link is link:
                self.hang_up()
        if link.taking_over:
            self._give_way(urls[0])

    def hang_up(self) -> None:
        if self._link:
            self._link.end()
        self._link = self._database.spare = None

    def after_request(self, response: Response) -> Response:
        """Any write but a move may have changed a file."""
        by_a_person = request.path.startswith("/api/") and request.path != "/api/moves"
        if self._link and by_a_person and request.method not in ("GET", "HEAD") and response.status_code == 200:
            self._link.settle()
        return response

    # Being replaced

    def watch(self) -> None:
        """A spare that is not heard from may have taken over. One that is heard from may still be walled off."""
        asked = 0
        while True:
            gevent.sleep(_ASK_EVERY)
            heard = self.standing() in ("in_step", "files")
            if not (spare := self.notes.spare) or (heard and steady_time() - asked < _ASK_IN_STEP_EVERY):
                continue
            asked, (answers, main) = steady_time(), look_for(spare)
            self._unanswered_calls = 0 if answers or not heard else self._unanswered_calls + 1
            if main and spare is self.notes.spare:
                self._give_way(main)
                return

    def _give_way(self, main: str) -> None:
        self._database.stands_by = True  # even if the disk will not take the notes
        self.stand_by(StandbyNotes.for_former_main(self._database.data, main))

    def stand_by(self, notes: StandbyNotes) -> None:
        notes.save(self._database.data)
        self._database.stands_by = True
        self.on_standing_by(notes)

    def hear_report(self, report: str, by: str, warn: bool) -> None:
        with self._database.write() as connection:
            # It comes again if its answer was lost.
            if not connection.scalar(select(journal.c.id).where(journal.c.what == report)):
                note_in_journal(connection, by, report)
        self.report = report if warn else self.report
