"""Which poster the operator has put on the board, and what it holds now."""

from typing import Any, NamedTuple

from sqlalchemy import Connection

from console.reader.records import records
from games.refusal import Refusal
from games.views.posters import PosterMode
from models.database.settings import save_setting
from models.office.fame import cut_off_on_air
from models.office.history import show_on_record
from models.seasons.spans import find_season
from models.seasons.standings import standings_poster
from models.tournaments.covering import coverage_of
from models.tournaments.stored import as_aired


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
        show, season = (
            show_on_record(connection, records.shows, self.show),
            find_season(connection, self.show, self.season),
        )
        poster = standings_poster(connection, self.show, show, season, cut_off, self.page)
        if not poster["rows"]:
            raise Refusal("no_fame", "Nobody is in the standings yet. They leave out episodes that have yet to air.")
        return {"poster": poster}
