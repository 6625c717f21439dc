"""The records, for a process that only reads them."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from models.backups.archive import DATABASE
from models.database.file import lenient_text, unreadable


class ReadOnlyDatabase:
    """It holds the file open only while it reads, so the server can replace the file at any other time."""

    def __init__(self, data: Path) -> None:
        self.data = data
        self._engine = create_engine("sqlite://", creator=self._open, poolclass=NullPool)

    def _open(self) -> sqlite3.Connection:
        # Unlike a plain connection, this never makes an empty file in the place of one that has been deleted.
        connection = sqlite3.connect(f"file:{quote(str(self.data / DATABASE))}?mode=ro", uri=True, isolation_level=None)
        connection.text_factory = lenient_text
        return connection

    @contextmanager
    def read(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                connection.exec_driver_sql("BEGIN")
                yield connection
        except DatabaseError as error:
            raise unreadable(error) from error
