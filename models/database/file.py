"""The SQLite file in a data folder: made on first use, and durable at every commit."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Final

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError, OperationalError

from games.refusal import BadInput, NotFound, NotSaved
from models.backups.archive import DATABASE
from models.backups.swap import CAME_FROM, STAGING, swap_folders
from models.database import receipts
from models.database.settings import setting
from models.database.upgrade import REVISIONS, bring_up_to_date, revision_of
from models.folder import STANDBY, standing_by

USUAL_LOG_SIZE: Final = 4_200_000  # SQLite begins its write-ahead log again after 1,000 pages
# Damage that is not even text must get as far as the check of the hashes.
lenient_text: Final = partial(str, encoding="utf-8", errors="replace")


class Database:
    def __init__(self, data: Path, patience: float = 5) -> None:
        """`patience` is how many seconds a write waits for another program's."""
        self.data = data
        self.path = data / DATABASE
        self.stands_by = (data / STANDBY).exists()
        self._writer: Connection | None = None
        # The folder holds keys and face-down cards.
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        # This mark tells a file whose making was cut short from one that has lost its records.
        unmade = data / f"{DATABASE}.new"
        if not self.path.exists():
            unmade.touch()
            self.path.touch(mode=0o600)
        # Transactions are begun by hand below. The pool must never make a caller wait: that would stop every screen.
        self.engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            connect_args={"isolation_level": None, "timeout": patience},
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)
        try:
            revision = self._revision()
            if revision is None and not unmade.exists():
                raise self._damaged("it holds no Pay Cards records")
            if revision != REVISIONS[-1]:
                with self.engine.connect() as connection:
                    bring_up_to_date(connection, self.path)
                self.engine.dispose()
            unmade.unlink(missing_ok=True)
            self.finish_restore()
        except OperationalError as error:
            self.close()
            fix = "Check that the folder can be written to and the disk has room."
            raise NotSaved("not_saved", f"{self.path} cannot be opened: {error.orig}. {fix}") from error
        except DatabaseError as error:
            self.close()
            raise self._damaged(str(error.orig)) from error
        except BaseException:
            self.close()
            raise

    def _revision(self) -> str | None:
        if not self.path.stat().st_size:  # Merely opening an empty file would write to it.
            return None
        with self.read() as connection:
            return revision_of(connection)

    def _damaged(self, cause: str) -> BadInput:
        fix = f"“paycards restore FILE” brings back a backup, such as the newest in {self.data / 'backups'}."
        return BadInput("bad_database", f"{self.path} cannot be opened: {cause}. {fix}")

    def finish_restore(self) -> None:
        """Moves in the shows, themes and logos of restored records, if they are still waiting."""
        if (self.data / STAGING).exists():
            with self.read() as connection:
                swap_folders(self.data, setting(connection, CAME_FROM, ""))

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent picture of the records, whatever is written meanwhile."""
        with self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All of it is on the disk when the block ends, or none of it is."""
        if self.stands_by:
            raise standing_by()
        try:
            with (connection := self._writing()).begin():
                self._driver().execute("BEGIN IMMEDIATE")
                yield connection
                receipts.save_due(connection)
        except (OperationalError, sqlite3.OperationalError) as error:
            said = str(getattr(error, "orig", error))
            cause = "another program is writing to the records" if "locked" in said else said
            raise NotSaved("not_saved", f"That could not be saved, so it did not happen: {cause}.") from error

    def _writing(self) -> Connection:
        # One connection is kept for writing, since taking one from the pool is a sixth of a move's work.
        self._writer = self._writer or self.engine.connect()
        return self._writer

    def _driver(self) -> Any:
        return self._writing().connection.driver_connection

    def close(self) -> None:
        """Lets go of the file. Any later use opens it afresh."""
        if self._writer:
            self._writer.close()
            self._writer = None
        self.engine.dispose()


def existing(data: Path) -> AbstractContextManager[Database]:
    """Opens the records and makes none, so that a mistyped folder cannot pass for empty and sound ones."""
    if not (data / DATABASE).exists():
        raise NotFound("no_records", f"There are no Pay Cards records in {data}. Name their folder with --data.")
    return closing(Database(data))


def unreadable(error: DatabaseError) -> NotSaved:
    return NotSaved("not_read", f"The records cannot be read: {error.orig}.")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.text_factory = lenient_text
    # fullfsync is for macOS, whose plain fsync stops at the drive's cache. secure_delete is for erased people.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
