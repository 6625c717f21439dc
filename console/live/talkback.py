"""The operator's private message to the host."""

from games.engine.entries import Entry
from games.engine.episode import Episode


class Talkback:
    def __init__(self) -> None:
        self.message = ""

    def follow(self, entry: Entry, _: Episode) -> None:
        if entry["kind"] == "start":
            self.message = ""
