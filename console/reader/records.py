"""What a route can reach when the reader runs it."""

from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Final, NoReturn, cast

from cachetools import LRUCache
from flask import Flask, current_app
from sqlalchemy import Connection
from werkzeug.local import LocalProxy

from models.database.reading import ReadOnlyDatabase
from models.recordings.recording import Recording, recording_of
from models.shows.library import Shows

_KEPT: Final = 2  # the one being replayed, and the one being looked at


class Recordings:
    """Keeps the ones last looked at, so that scrubbing does not fold a log again and again."""

    def __init__(self, database: ReadOnlyDatabase) -> None:
        self._database = database
        self._known: LRUCache[int, Recording] = LRUCache(_KEPT)
        self._one_at_a_time = Lock()

    def of(self, episode_id: int) -> Recording:
        with self._database.read() as connection:
            return self.read(connection, episode_id)

    def read(self, connection: Connection, episode_id: int) -> Recording:
        with self._one_at_a_time:
            self._known[episode_id] = recording_of(connection, episode_id, self._known.get(episode_id))
            return self._known[episode_id]


@dataclass(frozen=True)
class Records:
    """In the reader, `services` is this too, so code that needs only these parts runs in either process."""

    data: Path
    database: ReadOnlyDatabase
    shows: Shows
    recordings: Recordings

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"The reader has no “{name}”. A route that needs it must be marked `from_memory`.")


records = cast(Records, LocalProxy(lambda: current_app.extensions["records"]))


def open_records(app: Flask, data: Path) -> None:
    database = ReadOnlyDatabase(data)
    app.extensions["services"] = app.extensions["records"] = Records(data, database, Shows(data), Recordings(database))
