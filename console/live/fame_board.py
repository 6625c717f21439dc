"""The hall of fame on the board, updated for as long as it is showing."""

from datetime import date
from typing import NamedTuple

from flask import Response, request
from gevent.lock import Semaphore
from gevent.pool import Group
from sqlalchemy import Connection

from console.live.show import LiveShow
from console.reader.link import Reader
from console.reader.records import records
from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode
from games.refusal import Refusal
from games.views.types import FameTable
from models.database.settings import save_setting, setting
from models.office.fame import CutOff, cut_off_at, cut_off_on_air, hall_of_fame, line_of_champions
from models.office.history import latest_episode, show_on_record


class Choice(NamedTuple):
    show: str
    aired_by: date | None
    follows_air: bool  # also leaves out whatever airs after the episode on air


def chosen(connection: Connection) -> Choice:
    """What was last put on the board."""
    name, aired_by, *made_during = setting(connection, "fame", ["", None])
    latest = latest_episode(connection)
    # A choice that shows unaired results lasts only for the episode that it was made in.
    follows_air = made_during != [latest.id if latest else None]
    return Choice(name, date.fromisoformat(aired_by) if aired_by else None, follows_air)


def _tables(choice: Choice | None) -> list[FameTable]:
    with records.database.read() as connection:
        choice = choice or chosen(connection)
        cut_off = cut_off_at(choice.aired_by)
        if choice.follows_air:
            on_air = cut_off_on_air(connection)
            cut_off = CutOff(cut_off.aired & on_air.aired) if cut_off else on_air
        show = show_on_record(connection, records.shows, choice.show)
        line = line_of_champions(connection, choice.show, show.win_limit, cut_off)
        return hall_of_fame(connection, choice.show, show, line, cut_off)[:4]


class FameBoard:
    def __init__(self, live: LiveShow, reader: Reader) -> None:
        self._live = live
        self._reader = reader
        self._in_order = Semaphore()  # An older answer of the reader's must not replace a newer one.
        self._refreshing = Group()

    def show(self, choice: Choice, by: str) -> None:
        before = self._live.output["mode"], self._episode_id()
        with self._in_order:
            tables = self._reader.call(_tables, choice)
            if before != (self._live.output["mode"], self._episode_id()):
                raise Refusal("stale", "Something else went on the board before the hall of fame was ready.")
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

    @property
    def _showing(self) -> bool:
        return self._live.output["mode"] == "hall_of_fame"

    def refresh(self) -> None:
        if not self._showing:
            return
        with self._in_order:
            try:
                tables = self._reader.call(_tables, None)
            except Refusal:
                tables = []  # Its show is broken, and an empty hall is better than a false one.
            if self._showing and tables != self._live.output.get("fame"):
                self._live.set_output({"fame": tables}, "the records")

    def follow(self, entry: Entry, episode: Episode) -> None:
        if self._showing and entry["kind"] in GAME_KINDS and (episode.game.finished or entry["kind"] != "move"):
            self._refreshing.spawn(self.refresh)  # The path of a move must not wait.

    def after_request(self, response: Response) -> Response:
        """Rulings on old episodes, names, merges, erasures and dates can all change it. Moves come by `follow`."""
        if request.path.startswith("/api/moves"):
            self._refreshing.join()
        elif request.method != "GET" and response.status_code == 200:
            self.refresh()
        return response
