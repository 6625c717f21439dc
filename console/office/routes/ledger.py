"""The ledger, and exports."""

from datetime import date
from typing import Any, Literal

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection, Row

from console.office import revisions
from console.office.pages import Search, money, office_page
from console.services import services
from console.web.bodies import Body, Day, Small
from console.web.once import check_revision
from console.web.routing import caller
from games.refusal import Refusal
from jobs import office
from jobs.runner import JobStatus
from models.episodes.seating import Id
from models.office import ledger, payments
from models.office.history import page_of
from models.office.people import Short
from models.seasons.spans import season_named, within

routes = APIBlueprint("ledger", __name__)


class OfStatus(Search):
    status: ledger.Filter = "all"
    season: Short = ""


@routes.get("/ledger")
@routes.input(OfStatus, "query", arg_name="query")
def ledger_page(query: OfStatus) -> str:
    with services.database.read() as connection:
        season = season_named(connection, query.season)
        lines = page_of(connection, ledger.lines(query.q, query.status).where(within(season)), query.page)
        paid = payments.payments_by_seat(connection, (line.id for line in lines.rows))
        return office_page("ledger", query=query, lines=lines, payments=paid, sums=ledger.sums(connection, season))


class OfYear(Search):
    year: int | None = Field(None, ge=1900, le=2999)


@routes.get("/ledger/totals")
@routes.input(OfYear, "query", arg_name="query")
def totals_page(query: OfYear) -> str:
    with services.database.read() as connection:
        years = ledger.years(connection)
        year = query.year or years[0]
        people = page_of(connection, ledger.people_of_year(year, query.q), query.page)
        found = [total for total in ledger.year_totals(connection, (p.id for p in people.rows)) if total.year == year]
        return office_page("totals", query=query, year=year, years=years, people=people, found=found)


class OfSeat(Body):
    episode: Id
    seat: Small


def _line_seen(connection: Connection, body: OfSeat) -> Row[Any]:
    line = ledger.find_line(connection, body.episode, body.seat)
    present = revisions.of_ledger_line(line, payments.payments_of(connection, line))
    now = f"{money(line.paid, line.currency)} of {money(line.winnings, line.currency)} is now paid"
    check_revision(present, f"This line has changed since the page was opened: {now}. Reload it.")
    return line


class NewPayment(OfSeat):
    amount: int = Field(description="All or part of the balance. It is below zero for money that comes back.")
    paid_on: Day | None = Field(None, description="From the tape date to today. Without it, today.")
    reference: Short = Field("", description="Such as a cheque number.")


@routes.post("/api/ledger/pay")
@routes.input(NewPayment, arg_name="body")
def mark_paid(body: NewPayment) -> None:
    """Record that all or part of a player's balance for an episode has been paid, or returned."""
    day = body.paid_on or date.today()
    with services.database.write() as connection:
        line = _line_seen(connection, body)
        payments.pay(connection, line, body.amount, day, body.reference, caller().by)


class Mistake(OfSeat):
    payment: Id | None = Field(None, description="Without it, the last that has not been reversed.")
    paid: int | None = Field(None, description="The sum paid so far. Refused if it has changed.")
    reason: Short = ""


@routes.post("/api/ledger/unpay")
@routes.input(Mistake, arg_name="body")
def mark_unpaid(body: Mistake) -> None:
    """Reverse a payment that was entered by mistake. Both it and its reversal stay in the ledger."""
    with services.database.write() as connection:
        line = _line_seen(connection, body)
        if body.paid not in (None, line.paid):
            raise Refusal("balance_changed", f"The sum paid is now {line.paid:,}. Check the ledger again.")
        payments.reverse(connection, line, body.payment, body.reason, caller().by)


class Export(Body):
    kind: Literal["contestants", "episodes", "winnings", "payments", "totals"]
    format: Literal["csv", "xlsx"] = "csv"
    aired_by: Day | None = Field(None, description="For publication: aired episodes only, and nothing private.")
    year: int | None = Field(None, ge=1900, le=2999, description="Only what was taped, or paid, in this year.")
    season: Short = Field("", description="Only one season of one show, such as “pay-cards:2”.")


@routes.post("/api/exports")
@routes.input(Export, arg_name="body")
def export(body: Export) -> JobStatus:
    """Make a CSV or XLSX file of the records."""
    return services.jobs.files.start(
        office.export, services.data, body.kind, body.format, body.aired_by, body.year, body.season
    ).status
