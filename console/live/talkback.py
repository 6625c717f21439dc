"""The operator's private message to the host. It stays up until the operator takes it down."""

from models.database.file import Database
from models.database.settings import save_setting, setting


class Talkback:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.reload()

    def reload(self) -> None:
        with self._database.read() as connection:
            self.message: str = setting(connection, "message", "")

    def say(self, message: str) -> None:
        with self._database.write() as connection:
            save_setting(connection, "message", message)
        self.message = message
