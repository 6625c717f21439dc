"""The running server's database. It never keeps the show waiting, and notices when its files are taken away."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from io import FileIO
from pathlib import Path
from typing import Final, Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

from games.refusal import NotSaved
from models.backups.kept import stamp
from models.database import receipts
from models.database.file import USUAL_LOG_SIZE, Database, unreadable
from models.database.settings import note_in_journal
from models.files import flush, replacing

PATIENCE: Final = 0.25  # seconds; the product's own imports hold the lock for much less
RESCUED: Final = "A file of the records was deleted or replaced. It has been written again, and nothing was lost."


class SpareLink(Protocol):
    @property
    def has_records(self) -> bool: ...

    def send(self) -> None: ...

    def confirm(self) -> None: ...


class GuardedDatabase(Database):
    """SQLite goes on writing to a file that has been deleted, and a restart would then lose all of it."""

    def __init__(self, data: Path) -> None:
        self._identity: list[int | None] = []
        self._locked = self._hurried = False
        self._handles: dict[str, FileIO] = {}
        self._flush_failed = False
        self.rescued = False
        self.spare: SpareLink | None = None  # gets each commit before anyone is told of it
        super().__init__(data, PATIENCE)
        self._hold_files()
        with suppress(NotSaved), self.write() as connection:
            receipts.forget_old(connection)
            self._make_room()

    def _make_room(self) -> None:
        """Gives SQLite's log its usual size now, under the write lock, so that no move waits for the file to grow."""
        with suppress(OSError), FileIO(self._files[1], "a") as log:
            log.write(bytes(max(0, USUAL_LOG_SIZE - log.tell())))
            flush(log)

    @cached_property
    def _files(self) -> list[str]:
        return [f"{self.path}{ending}" for ending in ("", "-wal", "-shm")]

    def _hold_files(self) -> None:
        self._driver().execute("PRAGMA schema_version")  # Reading opens all three.
        self._identity = list(map(_inode, self._files))

    def check_files(self) -> None:
        if not self._identity or self._identity == list(map(_inode, self._files)) or self._driver().in_transaction:
            return
        if not self.data.is_dir():
            raise NotSaved("not_saved", f"The data folder, {self.data}, has been moved or deleted. Put it back.")
        try:
            self._rescue()
        except (OSError, sqlite3.Error) as error:
            message = f"{self.path} was deleted or replaced, and cannot be written again: {error}. Keep Pay Cards open."
            raise NotSaved("not_saved", message) from error

    def _rescue(self) -> None:
        """The open connection still holds the whole of the records."""
        with replacing(self.path) as draft:
            with closing(sqlite3.connect(draft)) as copy:
                self._driver().backup(copy)
            replaced = _inode(self.path) not in (None, self._identity[0])
            self.close()
            if replaced:
                self.path.rename(self.data / f"replaced-{stamp()}.db")
            for file in self._files[1:]:
                Path(file).unlink(missing_ok=True)
        self._hold_files()
        self.rescued = True
        with super().write() as connection:
            note_in_journal(connection, "Pay Cards", RESCUED)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        self.check_files()
        try:
            with super().read() as connection:
                yield connection
        except DatabaseError as error:
            if not self._identity:  # It is being opened, which explains its own failures.
                raise
            raise unreadable(error) from error

    @contextmanager
    def write(self) -> Iterator[Connection]:
        self.check_files()
        if hurried := self._locked or self._hurried:
            self._driver().execute("PRAGMA busy_timeout=0")
        # Flushing is most of a commit's time. Done by hand, it goes on while the spare flushes its own disk.
        if by_hand := self.spare and self.spare.has_records and not self._flush_failed:
            self._driver().execute("PRAGMA synchronous=NORMAL")
        try:
            with super().write() as connection:
                self._locked = False
                yield connection
        except NotSaved:
            self._locked = True  # Only the first refusal waits.
            raise
        finally:
            if hurried:
                self._driver().execute(f"PRAGMA busy_timeout={PATIENCE * 1000:.0f}")
            if by_hand:
                self._driver().execute("PRAGMA synchronous=FULL")
        if self.spare:
            self.spare.send()
            if by_hand:
                self._flush()
            self.spare.confirm()
        with suppress(NotSaved):
            self.check_files()

    def _flush(self) -> None:
        try:
            flush(self.handle("-wal"))
        except OSError:
            self._flush_failed = True  # The spare has this commit. SQLite flushes the next, or refuses it.

    def handle(self, ending: str) -> FileIO:
        """The -wal or -shm file. It stays open until `close`, since closing it would drop SQLite's locks on it."""
        if ending not in self._handles:
            self._handles[ending] = FileIO(f"{self.path}{ending}", "r+")
        return self._handles[ending]

    def close(self) -> None:
        super().close()
        while self._handles:
            self._handles.popitem()[1].close()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Writes in this block do not wait for a lock at all."""
        self._hurried = True
        try:
            yield
        finally:
            self._hurried = False

    def warnings(self) -> list[str]:
        return [RESCUED] if self.rescued else []

    def receipt_for(self, key: str) -> str | None:
        """None also if the records cannot be read, since Hold and Blackout must work even then."""
        with suppress(NotSaved), self.read() as connection:
            return receipts.find(connection, key)
        return None


def _inode(file: Path | str) -> int | None:
    try:
        return os.stat(file).st_ino  # noqa: PTH116  # Each move asks six times, and pathlib is slower.
    except OSError:
        return None
