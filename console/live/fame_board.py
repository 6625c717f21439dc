"""The hall of fame on the board, updated for as long as it is showing."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from flask import Response, request

from console.live.show import LiveShow
from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode
from games.refusal import NotSaved, Refusal
from games.views.types import FameTable
from models.database.settings import save_setting, setting
from models.office.fame import CutOff, cut_off_at, cut_off_on_air, hall_of_fame, line_of_champions
from models.office.history import show_on_record


class Choice(NamedTuple):
    show: str
    aired_by: date | None
    follows_air: bool  # also leaves out whatever airs after the episode on air


class FameBoard:
    def __init__(self, live: LiveShow) -> None:
        self._live = live

    def chosen(self) -> Choice:
        """What was last put on the board."""
        with self._live.database.read() as connection:
            name, aired_by, *made_during = setting(connection, "fame", ["", None])
        # A choice that shows unaired results lasts only for the episode that it was made in.
        follows_air = made_during != [self._episode_id()]
        return Choice(name, date.fromisoformat(aired_by) if aired_by else None, follows_air)

    def show(self, choice: Choice, by: str) -> None:
        tables = self._tables(choice)
        if not any(table["rows"] for table in tables):
            why = "It fills as episodes are finished, and leaves out those that have yet to air."
            raise Refusal("no_fame", f"Nobody is in the hall of fame yet. {why}")
        made_during = [] if choice.follows_air else [self._episode_id()]
        with self._live.database.write() as connection:
            save_setting(connection, "fame", [choice.show, choice.aired_by, *made_during])
        self._live.set_output({"mode": "hall_of_fame", "fame": tables}, by)

    def _episode_id(self) -> int | None:
        log = self._live.on_air.log
        return log.id if log else None

    def refresh(self) -> None:
        output = self._live.output
        if output["mode"] != "hall_of_fame":
            return
        try:
            tables = self._tables(self.chosen())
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

    def _tables(self, choice: Choice) -> list[FameTable]:
        with self._live.database.read() as connection:
            cut_off = cut_off_at(choice.aired_by)
            if choice.follows_air:
                on_air = cut_off_on_air(connection)
                cut_off = CutOff(cut_off.aired & on_air.aired) if cut_off else on_air
            show = show_on_record(connection, self._live.shows, choice.show)
            line = line_of_champions(connection, choice.show, show.win_limit, cut_off)
            return hall_of_fame(connection, choice.show, show, line, cut_off)[:4]
