"""Champions, the hall of fame and the prize budget."""

from functools import partial
from typing import Literal

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection

from console.live.fame_board import Choice, chosen
from console.live.show import DEFAULT_SHOW
from console.office import revisions
from console.office.chart import Chart, chart
from console.office.pages import Search, changing_people, office_page, playable_shows
from console.services import services
from console.web.bodies import Body, Day
from console.web.once import check_revision, revision
from console.web.routing import caller
from games.results.accounts import amount_text, pays_prizes
from games.results.champions import Run
from games.shows.settings import Amount, Slug
from games.shows.show import Show
from games.views.types import OutputView
from models.episodes.champions import champion
from models.episodes.seating import Id
from models.office import championship, fame
from models.office.history import Page, show_on_record

routes = APIBlueprint("champions", __name__)

REIGNS_A_PAGE = 20


class AsAired(Search):
    show: Slug = DEFAULT_SHOW
    aired_by: Day | None = None


def _show(name: str) -> Show:
    with services.database.read() as connection:
        return show_on_record(connection, services.shows, name)


def _charts(connection: Connection, query: AsAired, show: Show) -> dict[str, tuple[fame.Budget, Chart]]:
    """One for each currency in which there is, or can be, something to draw."""
    charts, own = {}, show.money.currency
    for currency in fame.currencies_of(connection, query.show, own, query.aired_by):
        budget = fame.budget_of(connection, query.show, currency)
        drawn = chart(fame.spending(connection, query.show, currency, budget.since, query.aired_by), budget.amount)
        if drawn.spent or budget.amount or (currency == own and pays_prizes(show)):
            charts[currency] = budget, drawn
    return charts


@routes.get("/champions")
@routes.input(AsAired, "query", arg_name="query")
def champions_page(query: AsAired) -> str:
    show = _show(query.show)
    with services.database.read() as connection:
        cut_off = fame.cut_off_at(query.aired_by)
        line = fame.line_of_champions(connection, query.show, show.win_limit, cut_off)
        reign = line[-1] if line and line[-1].ended is None else None
        start = (query.page - 1) * REIGNS_A_PAGE
        listed = line[::-1][start : start + REIGNS_A_PAGE]
        return office_page(
            "champions",
            query=query,
            show=show,
            shows=playable_shows() | {query.show: show},
            written=partial(amount_text, show),
            prizes=pays_prizes(show) or any(any(past.totals.values()) for past in listed),
            reign=reign,
            line=Page(listed, query.page, len(line) > start + REIGNS_A_PAGE),
            names=fame.names_of(connection, (past.contestant for past in (*listed, *line[-1:]))),
            ends=[fame.first_and_last(connection, past) for past in listed],
            fame=fame.hall_of_fame(connection, query.show, show, line, cut_off),
            charts=_charts(connection, query, show),
            on_board=chosen(connection),
            last_change=championship.last_change(connection, query.show),
        )


class OfShow(Body):
    show: Slug = DEFAULT_SHOW


class Fame(Body):
    show: Slug | None = Field(None, description="Without it, the show on air.")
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
    services.fame_board.show(choice, caller().by)
    return services.live.output


def _check_seen(connection: Connection, name: str, show: Show) -> None:
    reign = champion(connection, name, show.win_limit)
    present = revisions.of_championship(reign, championship.last_change(connection, name))
    check_revision(present, "The championship has changed since this page was opened. Reload it.")


class Withdrawal(OfShow):
    contestant: Id


class Arrival(Withdrawal):
    wins: int = Field(ge=1, le=10_000)
    total: Amount


@routes.post("/api/champion/arrive")
@routes.input(Arrival, arg_name="body")
def install_champion(body: Arrival) -> None:
    """Give the championship to a champion who arrives with a run under way."""
    show = _show(body.show)
    with changing_people() as connection:
        _check_seen(connection, body.show, show)
        championship.install(connection, body.show, show, body.contestant, Run(body.wins, body.total), caller().by)


@routes.post("/api/champion/withdraw")
@routes.input(Withdrawal, arg_name="body")
def withdraw_champion(body: Withdrawal) -> None:
    """End the champion's run and leave the championship vacant."""
    show = _show(body.show)
    with changing_people() as connection:
        _check_seen(connection, body.show, show)
        championship.withdraw(connection, body.show, body.contestant, caller().by, show.win_limit)


class TakeBack(OfShow):
    change: Id


@routes.post("/api/champion/take-back")
@routes.input(TakeBack, arg_name="body")
def take_back_change(body: TakeBack) -> None:
    """Take back the last arrival or withdrawal, before the next episode."""
    show = _show(body.show)
    with changing_people() as connection:
        _check_seen(connection, body.show, show)
        championship.take_back(connection, body.show, body.change, caller().by)


class NewBudget(OfShow):
    amount: Amount | None = Field(description="In the show's currency. Null or 0 is no budget.")
    since: Day | None = Field(None, description="The first tape date that counts against it.")


@routes.post("/api/prize-budget")
@routes.input(NewBudget, arg_name="body")
def set_prize_budget(body: NewBudget) -> None:
    """Set the prize budget that a show's winnings are charted against."""
    currency = _show(body.show).money.currency
    budget = fame.Budget(body.amount or 0, body.since.isoformat() if body.since else None)
    with services.database.write() as connection:
        present = revision(currency, fame.budget_of(connection, body.show, currency))
        check_revision(present, "The budget or its currency has been changed since this page was opened. Reload it.")
        fame.set_budget(connection, body.show, currency, budget, caller().by)
