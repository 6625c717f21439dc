"""A show's championship: its champions, seasons, hall of fame, standings and prize budget."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from console.live.fame_board import Choice, PosterChoice, chosen
from console.live.show import DEFAULT_SHOW
from console.office import revisions
from console.office.chart import Chart, chart
from console.office.pages import Number, Search, changing_people, office_page
from console.services import services
from console.web.bodies import Body, Day
from console.web.once import check_revision, revision
from console.web.routing import caller
from games.results.accounts import amount_text, pays_prizes
from games.results.champions import Run
from games.shows.settings import Amount, Slug
from games.shows.show import Show
from games.views.types import OutputView
from models.database.settings import note_in_journal
from models.episodes.champions import champion
from models.episodes.seating import Id
from models.office import championship, fame
from models.office.history import Page, page_of, show_on_record
from models.seasons import starting
from models.seasons.spans import Season, find_season, seasons_of
from models.seasons.standings import standings
from models.seasons.starting import has_begun, usual_first_number

routes = APIBlueprint("champions", __name__)

REIGNS_A_PAGE = 20


class AsAired(Search):
    show: Slug = DEFAULT_SHOW
    aired_by: Day | None = None
    places: int = Field(1, ge=1, le=1_000_000, description="The page of the standings.")
    season: int | None = Field(None, ge=0, le=10_000, description="0 is all time. Without it, the present season.")


def _recorded_show(name: str) -> Show:
    with services.database.read() as connection:
        return show_on_record(connection, services.shows, name)


def _charts(
    connection: Connection, query: AsAired, show: Show, season: Season | None
) -> dict[str, tuple[fame.Budget, Chart]]:
    """One for each currency in which there is, or can be, something to draw."""
    charts, own = {}, show.money.currency
    for currency in fame.currencies_of(connection, query.show, own, query.aired_by):
        budget = fame.budget_of(connection, season, currency) if season else fame.Budget()
        spent = fame.spending(connection, season or Season(query.show), currency, budget.since, query.aired_by)
        drawn = chart(spent, budget.amount)
        if drawn.spent or budget.amount or (currency == own and pays_prizes(show)):
            charts[currency] = budget, drawn
    return charts


@routes.get("/champions")
@routes.input(AsAired, "query", arg_name="query")
def champions_page(query: AsAired) -> str:
    show = _recorded_show(query.show)
    with services.database.read() as connection:
        cut_off = fame.cut_off_at(query.aired_by)
        seasons = seasons_of(connection, query.show)
        season = seasons[-1] if query.season is None else find_season(connection, query.show, query.season)
        listing = season if seasons[1:] else None
        whole_line = fame.line_of_champions(connection, query.show, show.win_limit, cut_off)
        reign = whole_line[-1] if whole_line and whole_line[-1].ended is None else None
        line = fame.runs_in(connection, whole_line, listing)
        start = (query.page - 1) * REIGNS_A_PAGE
        listed = line[::-1][start : start + REIGNS_A_PAGE]
        return office_page(
            "champions",
            query=query,
            show=show,
            shows=services.shows.playable() | {query.show: show},
            written=partial(amount_text, show),
            prizes=pays_prizes(show) or any(any(past.totals.values()) for past in listed),
            reign=reign,
            line=Page(listed, query.page, len(line) > start + REIGNS_A_PAGE),
            names=fame.names_of(connection, (past.contestant for past in (*listed, *whole_line[-1:]))),
            ends=[fame.first_and_last(connection, past) for past in listed],
            fame=fame.hall_of_fame(connection, query.show, show, line, cut_off, listing),
            charts=_charts(connection, query, show, season),
            seasons=seasons,
            season_choices=[(each.number, f"Season {each.number}") for each in reversed(seasons)],
            season=season,
            season_begun=has_begun(connection, seasons[-1]),
            first_number=usual_first_number(len(seasons) + 1),
            standings=page_of(connection, standings(query.show, show.money.currency, listing, cut_off), query.places),
            on_board=chosen(connection),
            last_change=championship.last_change(connection, query.show),
        )


class OfShow(Body):
    show: Slug = DEFAULT_SHOW


class Fame(Body):
    show: Slug | None = Field(None, description="Without it, the show on air.")
    season: int = Field(0, ge=0, le=10_000, description="0 is all time.")
    aired_by: Day | Literal["on_air"] | None = Field(
        None,
        description="A date leaves out episodes that air later, or have no air date. “on_air”, which is the first "
        "choice, leaves out whatever airs after the episode on air. Null shows everything, until the next episode "
        "starts. Without it, the last choice stands.",
    )


@routes.post("/api/output/hall-of-fame")
@routes.input(Fame, arg_name="body")
def show_hall_of_fame(body: Fame) -> OutputView:
    """Put a show's hall of fame on the board."""
    log = services.on_air.log
    name = body.show or (log.info.show_name if log else DEFAULT_SHOW)
    if "aired_by" not in body.model_fields_set:
        with services.database.read() as connection:
            choice = chosen(connection)._replace(show=name)
    elif body.aired_by == "on_air":
        choice = Choice(name, None, follows_air=True)
    else:
        choice = Choice(name, body.aired_by, follows_air=False)
    services.fame_board.show(choice._replace(season=body.season), caller().by)
    return services.live.output


@contextmanager
def _changing(name: str) -> Iterator[tuple[Connection, Show]]:
    show = _recorded_show(name)
    with changing_people() as connection:
        reign, last_change = champion(connection, name, show.win_limit), championship.last_change(connection, name)
        present = revisions.of_championship(reign, last_change, seasons_of(connection, name))
        check_revision(present, "The championship has changed since this page was opened. Reload it.")
        yield connection, show


class Withdrawal(OfShow):
    contestant: Id


class Arrival(Withdrawal):
    wins: int = Field(ge=1, le=10_000)
    total: Amount


@routes.post("/api/champion/arrive")
@routes.input(Arrival, arg_name="body")
def install_champion(body: Arrival) -> None:
    """Give the championship to a champion who arrives with a run under way."""
    with _changing(body.show) as (connection, show):
        championship.install(connection, body.show, show, body.contestant, Run(body.wins, body.total), caller().by)


@routes.post("/api/champion/withdraw")
@routes.input(Withdrawal, arg_name="body")
def withdraw_champion(body: Withdrawal) -> None:
    """End the champion's run and leave the championship vacant."""
    with _changing(body.show) as (connection, show):
        championship.withdraw(connection, body.show, body.contestant, caller().by, show.win_limit)


class TakeBack(OfShow):
    change: Id


@routes.post("/api/champion/take-back")
@routes.input(TakeBack, arg_name="body")
def take_back_change(body: TakeBack) -> None:
    """Take back the last arrival or withdrawal, before the next episode."""
    with _changing(body.show) as (connection, _):
        championship.take_back(connection, body.show, body.change, caller().by)


class NewBudget(OfShow):
    amount: Amount | None = Field(description="In the show's currency. Null or 0 is no budget.")
    since: Day | None = Field(None, description="The first tape date that counts against it.")


@routes.post("/api/prize-budget")
@routes.input(NewBudget, arg_name="body")
def set_prize_budget(body: NewBudget) -> None:
    """Set the prize budget that a show's winnings this season are charted against."""
    currency = _recorded_show(body.show).money.currency
    budget = fame.Budget(body.amount or 0, body.since.isoformat() if body.since else None)
    with services.database.write() as connection:
        season = seasons_of(connection, body.show)[-1]
        present = revision(currency, season.number, fame.budget_of(connection, season, currency))
        check_revision(present, "The budget or its currency has been changed since this page was opened. Reload it.")
        fame.save_budget(connection, season, currency, budget)
        note_in_journal(connection, caller().by, f"Set the prize budget of {body.show} to {budget.amount} {currency}")


class NewSeason(OfShow):
    champion_retires: bool = Field(False, description="Otherwise the champion carries their run over.")
    first_number: Number = Field("", description="Without it, season 2 starts at S2-01.")


class Started(TypedDict):
    season: int


@routes.post("/api/seasons")
@routes.input(NewSeason, arg_name="body")
def start_season(body: NewSeason) -> Started:
    """Start a show's next season. Its numbering and its prize budget start afresh."""
    with _changing(body.show) as (connection, show):
        by = caller().by
        season = starting.start_season(connection, body.show, show, body.champion_retires, body.first_number, by)
    return {"season": season}


@routes.post("/api/seasons/take-back")
@routes.input(OfShow, arg_name="body")
def take_season_back(body: OfShow) -> None:
    """Go back to the season before, if the new one has no episode yet."""
    with _changing(body.show) as (connection, _):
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
