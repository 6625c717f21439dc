"""What has to follow an erasure in a running server: its downloads go, and a job goes through the backups."""

import logging
import shutil
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import Final

import gevent

from games.refusal import Refusal
from jobs import office
from jobs.runner import Job, Jobs
from models.backups.erasing import carried, is_pending
from models.database.file import Database
from models.office.erasure import flush_old_pages

_TRY_AGAIN: Final = 30


class Erasing:
    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database = database
        self._jobs = jobs
        self._worker: gevent.Greenlet | None = None

    def discard_downloads(self, but: Collection[Job]) -> None:
        """Those that are still being made are stopped, since they read the records before the erasure."""
        shutil.rmtree(self._jobs.uploads, ignore_errors=True)  # Lists that were previewed may hold the name too.
        for lane in (self._jobs.files, self._jobs.video):
            for job in list(lane.jobs.values()):
                if job not in but:
                    lane.discard(job)

    def resume(self) -> None:
        """Call this after an erasure, a start or a restore. Backups that were missed get another try."""
        if is_pending(self._database) or carried(self._database.data).missed:
            self._flush()
            self._worker = self._worker or gevent.spawn(self._work)

    def _flush(self) -> None:
        with suppress(sqlite3.Error):  # The records' own guard reports a file that cannot be used.
            if not flush_old_pages(self._database):
                gevent.spawn_later(1, self._flush)

    def wait(self, seconds: float) -> bool:
        """Whether it has been through the backups by then."""
        if self._worker:
            self._worker.join(seconds)
        return not self._worker

    def _work(self) -> None:
        while True:
            try:
                self._jobs.upkeep.start(office.erase_from_backups, self._database.data).wait()
                if not is_pending(self._database):  # Someone else may have been erased meanwhile.
                    return
            except Refusal as refusal:
                logging.getLogger(__name__).warning("An erasure has not reached the backups yet. %s", refusal.message)
                gevent.sleep(_TRY_AGAIN)
