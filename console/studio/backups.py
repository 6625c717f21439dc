"""Backing up and restoring while the server runs. The copying is done in another process."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Final, cast

import gevent
from gevent.lock import Semaphore
from typing_extensions import TypedDict

from console.live.show import LiveShow
from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode
from games.refusal import Refusal
from jobs import backups as tasks
from jobs.runner import Jobs
from models.backups.kept import Backup, Why, kept_file
from models.backups.restore import TAKEN, clear_staging, put_on_record, staging, take_over
from models.database.settings import note_in_journal

_AFTER_THE_MOVE: Final = 0.2
_TRY_AGAIN: Final = 30


class Restored(TypedDict):
    seq: int
    before: Backup  # what was there until now


class Backups:
    def __init__(self, live: LiveShow, jobs: Jobs) -> None:
        self.after_restore: list[Callable[[], None]] = []
        self._jobs = jobs
        self._data = live.database.data
        self._live = live
        self._one_at_a_time = Semaphore()
        self._due: gevent.Greenlet | None = None
        self._failure = ""
        clear_staging(live.database)

    def warnings(self) -> list[str]:
        return [f"The automatic backup failed. {self._failure}"] if self._failure else []

    def take(self, by: str) -> Backup:
        with self._one_at_a_time:
            made = self._keep("manual")
            try:
                self._put_on_record(by, TAKEN)
            except Refusal:
                kept_file(self._data, made["name"]).unlink()  # No copy of the face-down cards is kept off the record.
                raise
            return made

    def hand_out(self, name: str, by: str) -> Path:
        file = kept_file(self._data, name)
        self._put_on_record(by, f"The backup {name} was downloaded")
        return file

    def _put_on_record(self, by: str, what: str) -> None:
        put_on_record(self._live.on_air, by, what, self._live.enter)

    def _keep(self, why: Why) -> Backup:
        self._live.database.check_files()
        lane = self._jobs.urgent if why == "restore" else self._jobs.upkeep
        made = lane.start(tasks.keep, self._data, why).wait()
        self._failure = ""
        return cast(Backup, made)

    # After each episode

    def follow(self, entry: Entry, episode: Episode) -> None:
        if episode.game.finished and not episode.rehearsal and entry["kind"] in GAME_KINDS:
            self._back_up_in(_AFTER_THE_MOVE)

    def _back_up_in(self, seconds: float) -> None:
        if self._due is None:
            self._due = gevent.spawn_later(seconds, self._back_up_by_itself)

    def _back_up_by_itself(self) -> None:
        with self._one_at_a_time:
            self._due = None
            try:
                made = self._keep("episode")
                with self._live.database.write() as connection:
                    note_in_journal(connection, "Pay Cards", f"The automatic backup {made['name']} was made")
            except (Refusal, OSError) as error:
                self._failure = error.message if isinstance(error, Refusal) else f"{error.strerror}."
                logging.getLogger(__name__).warning(*self.warnings())
                gevent.spawn_later(_TRY_AGAIN, self._try_again)

    def _try_again(self) -> None:
        if self._failure:
            self._back_up_in(0)

    # Restoring

    def restore(self, file: Path, by: str, force: bool) -> Restored:
        live = self._live
        with self._one_at_a_time:
            staged = staging(self._data)
            try:
                made_at = self._jobs.urgent.start(tasks.stage, file, staged).wait()["at"]
                before = self._keep_everything(force)
                # Nothing yields from here on, so no move can land between the two sets of records.
                take_over(self._data, staged, made_at, live.on_air.seq, by)
                self._take_up_the_new_records()
            finally:
                clear_staging(live.database)
        return {"seq": live.on_air.seq, "before": before}

    def _take_up_the_new_records(self) -> None:
        live = self._live
        live.on_air.reload()
        try:
            live.database.finish_restore()
        finally:
            live.reload()
            for follow in self.after_restore:
                follow()

    def _keep_everything(self, force: bool) -> Backup:
        self._live.check(None)
        if not force and self._live.on_air.busy:
            raise Refusal(
                "episode_on_air",
                "A real episode is on air, and a restore would take it off. Finish it first, or restore with “force”.",
            )
        with closing(sqlite3.connect(self._live.database.path)) as watch:
            version = watch.execute("PRAGMA data_version").fetchone()
            before = self._keep("restore")
            if watch.execute("PRAGMA data_version").fetchone() != version:
                raise Refusal(
                    "records_changed",
                    "The records changed meanwhile, so nothing was restored. Stop play, and try again.",
                )
        return before
