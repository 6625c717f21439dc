"""The programme clock and its forecast, for the episode on air."""

from console.live.show import LiveShow
from games.engine.entries import Entry
from games.engine.episode import Episode
from games.programme.clock import ProgrammeView, programme_view
from games.programme.forecast import Pace
from models.episodes.pace import past_pace


class Programme:
    def __init__(self, live: LiveShow) -> None:
        self._live = live
        self._pace: tuple[str, Pace] = ("", {})  # with the first hash of the episode that it was read for

    def view(self) -> ProgrammeView | None:
        log, timing = self._live.on_air.log, self._live.timing()
        if log is None or timing is None:
            return None
        if self._pace[0] != log.first.hash:
            with self._live.database.read() as connection:
                self._pace = log.first.hash, past_pace(connection, log.info.show_name, log.id)
        return programme_view(log.episode, timing, self._pace[1])

    def follow(self, entry: Entry, _: Episode) -> None:
        """A show's first forecast plays its rounds through. That is done now, so that it cannot hold up a move."""
        if entry["kind"] == "start":
            self.view()
