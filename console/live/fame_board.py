"""The hall of fame on the board, updated for as long as it is showing."""

from contextlib import suppress
from datetime import date

from flask import Response, request

from console.live.show import LiveShow
from games.engine.episode import GAME_KINDS, Episode
from games.engine.record import Entry
from games.refusal import NotSaved, Refusal
from games.views.types import FameTable
from models.database.settings import save_setting, setting
from models.office.fame import hall_of_fame, line_of_champions
from models.office.history import show_on_record


class FameBoard:
    def __init__(self, live: LiveShow) -> None:
        self._live = live

    def chosen(self) -> tuple[str, date | None]:
        """The show and the air-date cut-off that were last put on the board."""
        with self._live.database.read() as connection:
            name, aired_by = setting(connection, "fame", ["", None])
        return name, date.fromisoformat(aired_by) if aired_by else None

    def show(self, name: str, aired_by: date | None, by: str) -> None:
        tables = self._tables(name, aired_by)
        if not any(table["rows"] for table in tables):
            raise Refusal("no_fame", "Nobody is in the hall of fame yet. It fills as episodes are finished and aired.")
        with self._live.database.write() as connection:
            save_setting(connection, "fame", [name, aired_by])
        self._live.set_output({"mode": "hall_of_fame", "fame": tables}, by)

    def refresh(self) -> None:
        output = self._live.output
        if output["mode"] != "hall_of_fame":
            return
        try:
            tables = self._tables(*self.chosen())
        except Refusal:
            tables = []  # its show is broken, and an empty hall is better than a false one
        if tables != output.get("fame"):
            self._live.set_output({"fame": tables}, "the records")

    def follow(self, entry: Entry, episode: Episode) -> None:
        if entry["kind"] in GAME_KINDS and (episode.game.finished or entry["kind"] != "move"):
            self.refresh()

    def after_request(self, response: Response) -> Response:
        """Rulings on old episodes, names, merges, erasures and dates can all change it. Moves come by `follow`."""
        if request.method != "GET" and response.status_code == 200 and not request.path.startswith("/api/moves"):
            # The request's own change is saved, so a full disk now must not report it as refused.
            with suppress(NotSaved):
                self.refresh()
        return response

    def _tables(self, name: str, aired_by: date | None) -> list[FameTable]:
        with self._live.database.read() as connection:
            show = show_on_record(connection, self._live.shows, name)
            line = line_of_champions(connection, name, show.win_limit, aired_by)
            return hall_of_fame(connection, name, show, line, aired_by)[:4]
