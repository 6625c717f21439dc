"""Which show the standby screen announces between episodes."""

from datetime import date
from typing import Final, NamedTuple

from flask import Response, request
from sqlalchemy import Connection

from console.live.show import DEFAULT_SHOW, LiveShow
from games.refusal import Refusal
from games.views.roles import show_view
from games.views.types import ShowView, State
from models.database.settings import save_setting, setting
from models.office.tape_day import next_booking
from models.shows.library import Shows

_SETTING: Final = "walk_in"


class LastEpisode(NamedTuple):
    hash: str = ""
    show: str = ""


def coming_show(connection: Connection, shows: Shows, last: LastEpisode) -> str:
    """The one chosen on the console, or else the next in the queue, or else the last that was played."""
    chosen, after = setting(connection, _SETTING, ["", None])
    booking = next_booking(connection, date.today())
    wanted = (chosen if after == last.hash else "", booking.show if booking else "", last.show)
    return next((name for name in wanted if name in shows.names()), DEFAULT_SHOW)


class WalkIn:
    def __init__(self, live: LiveShow) -> None:
        self._live = live
        self._shown: ShowView | None = None

    @property
    def last(self) -> LastEpisode:
        log = self._live.on_air.log
        return LastEpisode(log.first.hash, log.info.show_name) if log else LastEpisode()

    def choose(self, name: str) -> None:
        """It lasts until the next episode starts."""
        self._live.shows.load(name)
        with self._live.database.write() as connection:
            save_setting(connection, _SETTING, [name, self.last.hash])

    def name(self) -> str:
        with self._live.database.read() as connection:
            return coming_show(connection, self._live.shows, self.last)

    def _view(self) -> ShowView | None:
        try:
            return show_view(self._live.shows.load(self.name()))
        except Refusal:  # The screen keeps the show that it has.
            return None

    def add_to(self, state: State) -> State:
        episode, output = state["episode"], state["output"]
        standing_by = output["mode"] == "standby" or (output["mode"] == "live" and state["stage"] == "standby")
        if output["replay"] or (episode and not (episode["finished"] and standing_by)):
            return state
        self._shown = self._view()
        if self._shown is None:
            return state
        return {**state, "walk_in": self._shown} if episode else {**state, "show": self._shown}

    def after_request(self, response: Response) -> Response:
        """A change to the queue, a show's file or the choice can change it."""
        log = self._live.on_air.log
        if log and not log.episode.game.finished:
            self._shown = None
        elif self._shown and request.method != "GET" and response.status_code == 200 and self._shown != self._view():
            self._shown = None
            self._live.publish()
        return response
