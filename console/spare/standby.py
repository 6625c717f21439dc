"""A computer that stands by: a spare, or a main server that has been replaced. It answers little but its own page."""

import logging
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final, Literal

import gevent
from gevent.lock import Semaphore
from typing_extensions import TypedDict
from werkzeug.sansio.request import Request

from console.spare.follower import Follower
from console.spare.pairing import pair
from console.spare.wire import Unreachable
from console.threads import in_thread
from console.web.access import ROLES, Caller, Gate, cookie_name
from console.web.network import Network
from games.refusal import Refusal
from games.wording.prose import counted
from jobs import office
from jobs.runner import Jobs
from models.backups.kept import folder_of, kept
from models.clock import steady_time
from models.keys import stored_key
from models.spare.handover import stop_standing_by
from models.spare.notes import StandbyNotes

# A key for this computer's own browser. It opens only this page, and lasts while the operator's is replaced.
DESK: Final = "desk"
DESK_KEY: Final = secrets.token_hex(16)
_ERASE_EVERY: Final = 1


class StandbyStatus(TypedDict):
    title: str
    tone: Literal["good", "gold", "bad"]
    text: str
    main: str
    can_take_over: bool
    warnings: list[str]
    doubtful: bool  # There is a known reason not to take over.
    needs: Literal["code", "press"] | None  # to become the spare
    kept: str  # what became of the records that were here


class Standby(Gate):
    def __init__(self, data: Path, chosen_key: str | None, network: Network, hello: dict[str, object]) -> None:
        super().__init__(network)
        self.data, self._chosen_key, self._hello = data, chosen_key, hello
        self.on_main: Callable[[], None] = lambda: None
        self._one_at_a_time, self._ended = Semaphore(), False
        self._follow()
        self._erasing = gevent.spawn(self._keep_erasing, Jobs(data))

    def _follow(self) -> None:
        notes = StandbyNotes.read(self.data)
        assert notes
        self.follower = Follower(self.data, notes, self._hello)

    def close(self) -> None:
        self._erasing.kill()
        self.follower.stop()

    # Keys

    def operator_key(self) -> str | None:
        """Once the main server's keys are here, they alone count, so that one revoked there is revoked here."""
        return (not self.follower.notes.copied and self._chosen_key) or stored_key(self.data, "operator")

    def current_keys(self) -> Iterator[tuple[str, Caller]]:
        yield DESK_KEY, Caller("operator", DESK, "")
        if key := self.operator_key():
            yield key, Caller("operator", "operator", "")

    def from_cookies(self, request: Request, roles: tuple[str, ...] = ROLES) -> list[str]:
        return [key for name in (DESK, "operator") if (key := request.cookies.get(cookie_name(request, name)))]

    # How it stands

    def status(self) -> StandbyStatus:
        follower, notes = self.follower, self.follower.notes
        title, tone, text = self._standing()
        unknown = follower.refusal is not None and follower.refusal.code == "not_paired"
        backup = notes.backup and f"What was on this computer is in {folder_of(self.data) / notes.backup}."
        return {
            "title": title,
            "tone": tone,
            "text": text,
            "main": notes.main,
            "can_take_over": notes.copied,
            "warnings": self._warnings() if notes.copied else [],
            "doubtful": follower.main_answers or not follower.in_step,
            "needs": "code" if unknown else None if notes.key else "press",
            "kept": notes.report or backup,
        }

    def _standing(self) -> tuple[str, Literal["good", "gold", "bad"], str]:
        follower = self.follower
        refusal = None if isinstance(follower.refusal, Unreachable) else follower.refusal
        if refusal:
            return "Not following", "bad", refusal.message
        if not follower.notes.key:
            return "This computer was replaced", "gold", "The spare took over, so this one takes no more moves."
        if not follower.main_answers:
            heard = follower.heard_at and f"It was last heard {counted(self._silence(), 'second')} ago."
            was = "This computer was in step then." if follower.in_step else ""
            return "The main server is not answering", "bad", f"{heard or 'It has not been heard yet.'} {was}".strip()
        if follower.in_step:
            return "In step", "good", "Each move is saved here before the audience sees it."
        return "Catching up", "gold", (follower.fetcher and follower.fetcher.trouble) or "The show goes on meanwhile."

    def _silence(self) -> int:
        return (steady_time() - (self.follower.heard_at or 0)) // 1000

    def _warnings(self) -> list[str]:
        follower = self.follower
        troubles = {
            "The main server is still answering.": follower.main_answers,
            "This computer was not in step, so the latest moves or files may be missing.": not follower.in_step,
            "If only the link failed, and the main server went on alone, those moves are missing.": (
                follower.in_step and not (follower.main_answers or follower.saw_it_end)
            ),
        }
        return [warning for warning, holds in troubles.items() if holds]

    # What a person decides

    def take_over(self, by: str) -> list[str]:
        """Returns the warnings that stood."""
        if not self.follower.notes.copied:
            raise Refusal("no_copy", "This computer has no copy of the main server’s records, so it cannot take over.")
        warnings = self._warnings()
        self._end(by, " ".join([f"This computer took over from {self.follower.notes.main}.", *warnings]), True)
        return warnings

    def leave(self, by: str) -> None:
        self._end(by, f"This computer stopped standing by for {self.follower.notes.main}", False)

    def _end(self, by: str, what: str, taking_over: bool) -> None:
        with self._one_at_a_time:
            if self._ended:
                return
            in_thread(self.follower.stop, taking_over)
            try:
                stop_standing_by(self.data, self.follower.notes, by, what, taking_over)
            except Exception:
                self._follow()
                raise
            self._erasing.kill()
            self.on_main()
            self._ended = True

    def pair_with(self, url: str, code: str, port: int) -> None:
        with self._one_at_a_time:
            if self._ended:
                raise Refusal("is_main", "This computer is now the main server. Reload the page.")
            in_thread(self.follower.stop)
            try:
                # A server that was replaced has its operator's key. A spare that was revoked needs a code.
                secret = code or ("" if self.follower.notes.key else self.operator_key() or "")
                in_thread(pair, self.data, url, secret, port).save(self.data)
            finally:
                self._follow()

    def _keep_erasing(self, jobs: Jobs) -> None:
        """Someone who is erased on the main server goes from this computer's own backups too."""
        done = 0
        while True:
            gevent.sleep(_ERASE_EVERY)
            if (erasures := self.follower.erasures) > done and kept(self.data):
                job = jobs.upkeep.start(office.erase_from_backups, self.data)
                try:
                    job.wait()
                except Refusal as refusal:
                    logging.getLogger(__name__).warning("An erasure has not reached the backups. %s", refusal.message)
                finally:
                    job.cancel()
                done = erasures
