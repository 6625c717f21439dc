"""The operator's private message to the host."""

from games.engine.episode import Episode
from games.engine.record import Entry


class Talkback:
    def __init__(self) -> None:
        self.message = ""

    def follow(self, entry: Entry, _: Episode) -> None:
        if entry["kind"] == "start":
            self.message = ""
