"""A show's seasons, and its standings on the board."""

from apiflask import APIBlueprint
from pydantic import Field
from typing_extensions import TypedDict

from console.live.posters import PosterChoice
from console.office.pages import Number
from console.office.routes.champions import OfShow, changing_championship
from console.services import services
from console.web.routing import caller
from games.views.types import OutputView
from models.seasons import starting

routes = APIBlueprint("seasons", __name__)


class NewSeason(OfShow):
    champion_retires: bool = Field(False, description="Otherwise the champion carries their run over.")
    first_number: Number = Field("", description="Without it, season 2 starts at S2-01.")


class Started(TypedDict):
    season: int


@routes.post("/api/seasons")
@routes.input(NewSeason, arg_name="body")
def start_season(body: NewSeason) -> Started:
    """Start a show's next season. Its numbering and its prize budget start afresh."""
    with changing_championship(body.show) as (connection, show):
        by = caller().by
        season = starting.start_season(connection, body.show, show, body.champion_retires, body.first_number, by)
    return {"season": season}


@routes.post("/api/seasons/take-back")
@routes.input(OfShow, arg_name="body")
def take_season_back(body: OfShow) -> None:
    """Go back to the season before, if the new one has no episode yet."""
    with changing_championship(body.show) as (connection, _):
        starting.take_season_back(connection, body.show, caller().by)


class Standings(OfShow):
    season: int = Field(0, ge=0, le=10_000, description="0 is all time.")
    page: int = Field(1, ge=1, le=1000, description="There are 24 to a page.")


@routes.post("/api/output/standings")
@routes.input(Standings, arg_name="body")
def show_standings(body: Standings) -> OutputView:
    """Put a show's standings on the board, without what airs after the episode on air."""
    services.fame_board.show(PosterChoice("leaderboard", body.page, 0, body.show, body.season), caller().by)
    return services.live.output
