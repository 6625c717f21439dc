"""Copying the records through SQLite's write-ahead log, which every write of every process goes through.

The main server reads what is added to its log, and the spare writes the same bytes to its own. SQLite does the rest,
checksums included. The layout is a documented one: https://sqlite.org/walformat.html
"""

import sqlite3
import struct
from contextlib import closing
from io import FileIO
from pathlib import Path
from typing import Final, NamedTuple

from models.database.file import USUAL_LOG_SIZE
from models.files import flush

_HEADER: Final = 32  # bytes at the start of the log
_FRAME_HEADER: Final = 24  # bytes before each page
_INDEX_HEADER: Final = 48  # bytes at the start of the -shm file, which holds them twice
_INDEX: Final = struct.Struct("=14xHI12x8s8x")  # the page size, the frames committed and the salt
MOST_AT_ONCE: Final = 64 * 2**20


class Gap(Exception):
    """Some writes cannot be passed on, so the spare needs a whole copy again."""


class Frames(NamedTuple):
    offset: int  # in the log; 0 when it has begun again
    data: bytes


def beside(database: Path, ending: str) -> Path:
    return database.with_name(database.name + ending)


def _read(file: FileIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


class Tail:
    """Reads each commit once, starting with all that the log holds."""

    def __init__(self, database: Path, index: FileIO) -> None:
        self._log, self._index = FileIO(beside(database, "-wal")), index
        self._salt = b""  # It changes each time that the log begins again.
        self._end = 0

    def close(self) -> None:
        self._log.close()

    def _committed(self) -> tuple[int, int, bytes]:
        """A frame's size, where the last commit ends, and the salt."""
        for _ in range(1000):
            if self._index.closed:
                break
            both = _read(self._index, 0, 2 * _INDEX_HEADER)
            if both[:_INDEX_HEADER] == both[_INDEX_HEADER:]:  # They differ while another process commits.
                page, frames, salt = _INDEX.unpack_from(both)
                return _FRAME_HEADER + page, frames and _HEADER + frames * (_FRAME_HEADER + page), salt
        raise Gap

    def read(self) -> list[Frames]:
        found = []
        while True:
            frame, end, salt = self._committed()
            if salt != self._salt:
                if self._salt and (rest := self._rest_of_the_old_log(frame, salt)):
                    found.append(Frames(self._end, rest))
                self._salt, self._end = salt, 0
            if end == self._end:
                return found
            if not 0 < end - self._end <= MOST_AT_ONCE:
                raise Gap
            data = _read(self._log, self._end, end - self._end)
            if self._committed()[2] == salt:  # Otherwise another process may have written over it meanwhile.
                found.append(Frames(self._end, data))
                self._end = end
                return found

    def _rest_of_the_old_log(self, frame: int, new_salt: bytes) -> bytes:
        """Another process may have committed more before the log began again. That stays until it is written over."""
        # The first half of the salt counts the beginnings.
        if not self._end or int.from_bytes(new_salt[:4]) != (int.from_bytes(self._salt[:4]) + 1) % 2**32:
            raise Gap
        at = end = self._end
        while (header := _read(self._log, at, _FRAME_HEADER))[8:16] == self._salt:
            at += frame
            if any(header[4:8]):  # the last frame of a commit
                end = at
        rest = _read(self._log, self._end, end - self._end)
        # The log is written from its start, so if the last frame that was read is still there, so is all after it.
        if _read(self._log, self._end - frame + 8, 8) != self._salt:
            raise Gap
        return rest


class Mirror:
    """The spare's records. Wherever this is stopped, they open as they stood at one of the main server's commits."""

    def __init__(self, database: Path, copy: Path) -> None:
        """Begins by putting the copy in the place of what is there, in one transaction."""
        database.touch(mode=0o600)
        # While this is open, a program that reads the records does not delete the log when it has finished.
        self._connection = sqlite3.connect(database, isolation_level=None)
        self._files: list[FileIO] = []
        try:
            self._connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
            with closing(sqlite3.connect(copy)) as whole:
                whole.backup(self._connection)
            if self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise Gap
            self._frame = _FRAME_HEADER + self._connection.execute("PRAGMA page_size").fetchone()[0]
            self._log, self._index = self._files = [FileIO(beside(database, end), "r+") for end in ("-wal", "-shm")]
            self._save(0, bytes(USUAL_LOG_SIZE))  # Writing over a file is quicker than making it longer.
        except BaseException:
            self.close()
            raise
        self._end = 0

    def add(self, frames: Frames) -> None:
        """They are on the disk when this returns."""
        if frames.offset == 0:
            self._fold_in()
            # The header goes last. Until then the log counts as empty, so no part of it is applied alone.
            self._save(0, bytes(_HEADER))
            self._save(_HEADER, frames.data[_HEADER:])
            self._save(0, frames.data[:_HEADER])
        elif frames.offset == self._end:
            self._save(*frames)
        else:
            raise Gap
        self._end = frames.offset + len(frames.data)
        self._clear_index()

    def _fold_in(self) -> None:
        """Moves the log into the database, and checks that SQLite accepted every frame."""
        self._clear_index()
        busy, frames, _ = self._connection.execute("PRAGMA wal_checkpoint(RESTART)").fetchone()
        if busy or frames != self._end // self._frame:
            raise Gap

    def _clear_index(self) -> None:
        """Whoever reads next then builds the index again from the log, as after a crash."""
        self._index.seek(0)
        self._index.write(bytes(2 * _INDEX_HEADER))

    def _save(self, offset: int, data: bytes) -> None:
        self._log.seek(offset)
        while data:
            data = data[self._log.write(data) :]
        flush(self._log)

    def close(self) -> None:
        # The connection goes first: closing any handle of a file drops every lock that this process has on it.
        try:
            if self._files:
                self._clear_index()
        finally:
            self._connection.close()
            for file in self._files:
                file.close()
