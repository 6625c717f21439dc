"""The hall of fame or a poster on the board, updated for as long as it is showing."""

from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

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
from games.views.posters import POSTER_TITLES, PosterMode
from games.views.types import Mode
from models.database.settings import save_setting, setting
from models.office.fame import CutOff, cut_off_at, cut_off_on_air, hall_of_fame, line_of_champions
from models.office.history import latest_episode, show_on_record
from models.seasons.spans import find_season
from models.seasons.standings import standings_poster
from models.tournaments.stored import as_aired, coverage_of


class Choice(NamedTuple):
    show: str
    aired_by: date | None
    follows_air: bool  # also leaves out whatever airs after the episode on air
    season: int = 0

    @property
    def mode(self) -> Mode:
        return "hall_of_fame"

    def save(self, connection: Connection, on_air: int | None) -> None:
        save_setting(connection, "fame", [self.show, self.aired_by, *([] if self.follows_air else [on_air])])
        save_setting(connection, "fame season", self.season)

    def contents(self, connection: Connection) -> dict[str, Any]:
        cut_off = cut_off_at(self.aired_by)
        if self.follows_air:
            on_air = cut_off_on_air(connection)
            cut_off = CutOff(cut_off.aired & on_air.aired) if cut_off else on_air
        show = show_on_record(connection, records.shows, self.show)
        season = find_season(connection, self.show, self.season)
        line = line_of_champions(connection, self.show, show.win_limit, cut_off)
        tables = hall_of_fame(connection, self.show, show, line, cut_off, season)
        return {"fame": ([table for table in tables if table["rows"]] if tables[4:] else tables)[:4]}


class PosterChoice(NamedTuple):
    mode: PosterMode
    page: int
    tournament: int  # or 0, for a show's standings
    show: str = ""
    season: int = 0

    def save(self, connection: Connection, on_air: int | None) -> None:
        save_setting(connection, "poster", list(self))

    def contents(self, connection: Connection) -> dict[str, Any]:
        """It leaves out whatever airs after the episode on air."""
        cut_off = cut_off_on_air(connection)
        if self.tournament:
            tournament = as_aired(connection, self.tournament, cut_off.aired)
            return {"poster": coverage_of(connection, records.shows, tournament).poster(self.mode, self.page)}
        show = show_on_record(connection, records.shows, self.show)
        season = find_season(connection, self.show, self.season)
        poster = standings_poster(connection, self.show, show, season, cut_off, self.page)
        if not poster["rows"]:
            raise Refusal("no_fame", "Nobody is in the standings yet. They leave out episodes that have yet to air.")
        return {"poster": poster}


def chosen(connection: Connection) -> Choice:
    """The hall of fame that was last put on the board."""
    name, aired_by, *made_during = setting(connection, "fame", ["", None])
    latest = latest_episode(connection)
    # A choice that shows unaired results lasts only for the episode that it was made in.
    follows_air = made_during != [latest.id if latest else None]
    day = date.fromisoformat(aired_by) if aired_by else None
    return Choice(name, day, follows_air, setting(connection, "fame season", 0))


def _contents(choice: Choice | PosterChoice) -> dict[str, Any]:
    with records.database.read() as connection:
        contents = choice.contents(connection)
    if "fame" in contents and not any(table["rows"] for table in contents["fame"]):
        why = "It fills as episodes are finished, and leaves out those that have yet to air."
        raise Refusal("no_fame", f"Nobody is in the hall of fame yet. {why}")
    return contents


def _fresh_contents(mode: Mode) -> dict[str, Any]:
    """What can no longer be shown gives way to an empty hall, or to standby. Either is better than a false picture."""
    is_hall = mode == "hall_of_fame"
    try:
        with records.database.read() as connection:
            choice = chosen(connection) if is_hall else PosterChoice(*setting(connection, "poster"))
            return choice.contents(connection)
    except Refusal:
        return {"fame": []} if is_hall else {"mode": "standby"}


class FameBoard:
    def __init__(self, live: LiveShow, reader: Reader) -> None:
        self._live = live
        self._reader = reader
        self._in_order = Semaphore()  # An older answer of the reader's must not replace a newer one.
        self._refreshing = Group()

    def show(self, choice: Choice | PosterChoice, by: str) -> None:
        with self._in_order:
            before = self._live.output["mode"], self._episode_id()
            contents = self._reader.call(_contents, choice)
            if before != (self._live.output["mode"], self._episode_id()):
                raise Refusal("stale", "Something else went on the board before that was ready.")
            with self._live.database.write() as connection:
                choice.save(connection, self._episode_id())
            self._live.set_output({"mode": choice.mode, **contents}, by)

    def _episode_id(self) -> int | None:
        log = self._live.on_air.log
        return log.id if log else None

    @property
    def _showing(self) -> bool:
        return self._live.output["mode"] in ("hall_of_fame", *POSTER_TITLES)

    def refresh(self) -> None:
        if not self._showing:
            return
        with self._in_order, suppress(Refusal):
            if not self._showing:
                return
            mode = self._live.output["mode"]
            contents = self._reader.call(_fresh_contents, mode)
            if self._live.output["mode"] == mode and {**self._live.output, **contents} != self._live.output:
                self._live.set_output(contents, "the records")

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
