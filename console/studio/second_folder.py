"""Keeping the second backup folder up to date, and warning when it is missing."""

from pathlib import Path
from typing import Final

from gevent.event import Event

from console.threads import in_thread
from models.backups.second_folder import catch_up, prepare
from models.computer import choices, remember
from models.database.file import Database
from models.database.settings import note_in_journal

_LOOK_EVERY: Final = 2


class SecondFolder:
    def __init__(self, database: Database) -> None:
        self._database, self._data = database, database.data
        self._chosen = Event()
        self._fault = ""
        self.folder = choices(self._data).second_folder

    def choose(self, typed: str, by: str) -> None:
        """An empty name turns it off. The copies that have been made stay where they are."""
        folder = str(in_thread(prepare, self._data, typed)) if typed.strip() else ""
        if folder != self.folder:
            what = f"Backups now also go to {folder}" if folder else "Backups no longer go to a second folder"
            with self._database.write() as connection:
                note_in_journal(connection, by, what)
                remember(self._data, second_folder=folder)
        self.folder, self._fault = folder, ""
        self._chosen.set()

    def warnings(self) -> list[str]:
        return [self._fault] if self._fault else []

    def keep_up(self) -> None:
        while True:
            self._chosen.clear()
            if folder := self.folder:
                fault = in_thread(self._look, Path(folder))
                self._fault = fault if folder == self.folder else ""
            self._chosen.wait(_LOOK_EVERY if folder else None)

    def _look(self, folder: Path) -> str:
        try:
            if not folder.is_dir():
                return f"The second backup folder, {folder}, is missing. Plug its drive in."
            catch_up(self._data, folder)
        except FileNotFoundError:  # A backup was rotated away, or the drive pulled out. The next look tells which.
            return self._fault
        except OSError as error:
            return f"Backups are not reaching the second folder, {folder}: {error.strerror}."
        return ""
