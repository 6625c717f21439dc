"""Episodes as they were recorded. Folding a log is slow, so this runs in the reader."""

from threading import Lock
from typing import Final

from cachetools import LRUCache
from sqlalchemy import Connection

from models.database.reading import ReadOnlyDatabase
from models.recordings.recording import Recording, recording_of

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
