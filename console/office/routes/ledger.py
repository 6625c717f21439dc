"""The ledger, and exports."""

from datetime import date
from typing import Any, Literal

from pydantic import Field

from console.live.bodies import Body, Small
from console.office.pages import Day, Search, office_page
from console.web.routing import Routes, caller, studio
from jobs.runner import Jobs, JobStatus
from models.episodes.seating import Id
from models.office import ledger
from models.office.history import page_of
from models.office.people import Short

routes = Routes()


class OfStatus(Search):
    status: ledger.Filter = "all"


@routes.page("/ledger")
def ledger_page(query: OfStatus) -> str:
    with studio().database.read() as connection:
        lines = page_of(connection, ledger.lines(query.q, query.status), query.page)
        return office_page("ledger", query=query, lines=lines, sums=ledger.sums(connection))


class OfYear(Search):
    year: int | None = Field(None, ge=1900, le=2999)


@routes.page("/ledger/totals")
def totals_page(query: OfYear) -> str:
    with studio().database.read() as connection:
        years = ledger.years(connection)
        year = query.year or years[0]
        people = page_of(connection, ledger.people_of_year(year, query.q), query.page)
        found = [total for total in ledger.year_totals(connection, (p.id for p in people.rows)) if total.year == year]
        return office_page("totals", query=query, year=year, years=years, people=people, found=found)


class Place(Body):
    episode: Id
    seat: Small


class Payment(Place):
    amount: int = Field(description="The balance, which is below zero for money returned. Refused if it has changed.")
    paid_on: Day | None = Field(None, description="Without it, today.")
    reference: Short = Field("", description="Such as a cheque number.")


@routes.api("POST", "/api/ledger/pay")
def mark_paid(body: Payment) -> None:
    """Record that a player's balance for an episode has been paid, or returned."""
    day = body.paid_on or date.today()
    with studio().database.write() as connection:
        ledger.settle(connection, (body.episode, body.seat), body.amount, day, body.reference, caller().by)


class Mistake(Place):
    paid: int = Field(description="The sum paid so far. Refused if it has changed.")


@routes.api("POST", "/api/ledger/unpay")
def mark_unpaid(body: Mistake) -> None:
    """Take back the last payment recorded for a player's episode."""
    with studio().database.write() as connection:
        ledger.unpay(connection, body.episode, body.seat, body.paid, caller().by)


class Export(Body):
    kind: Literal["contestants", "episodes", "winnings", "totals"]
    format: Literal["csv", "xlsx"] = "csv"
    aired_by: Day | None = Field(None, description="For publication: aired episodes only, and nothing private.")


@routes.api("POST", "/api/exports")
def export(body: Export) -> JobStatus:
    """Make a CSV or XLSX file of the records."""
    order: dict[str, Any] = {"kind": body.kind, "suffix": body.format, "aired_by": body.aired_by}
    return studio().service(Jobs).start("jobs.office:export", data=studio().data, **order).status
