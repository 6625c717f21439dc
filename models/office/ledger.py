"""What each person has won, and what they have been paid."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, Final, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, case, exists, func, select, true

from games.refusal import NotFound
from games.wording.money import POINTS
from models.database.tables import contestants, episodes, payments, seats
from models.office.history import REAL, aired, during, named
from models.seasons.spans import Season, within

Filter = Literal["all", "open", "paid"]

_MONEY: Final = episodes.c.currency != POINTS  # points are won, and never owed
BALANCE: Final = case((_MONEY, seats.c.winnings - seats.c.paid), else_=0)
_OF_SEAT: Final = and_(payments.c.episode_id == seats.c.episode_id, payments.c.seat == seats.c.seat)
# A line that has ever had a payment stays for good, even if its episode is voided or reopened by an undo.
_HAS_PAYMENTS: Final = exists().where(_OF_SEAT).correlate(seats)
_LISTED: Final = and_(REAL, (episodes.c.status == "finished") | _HAS_PAYMENTS)
_FILTERS: Final = {"all": true(), "open": BALANCE != 0, "paid": and_(BALANCE == 0, _HAS_PAYMENTS)}


def lines(words: str = "", status: Filter = "all", aired_by: date | None = None) -> Select[Any]:
    """One for each person in each episode, latest first."""
    return (
        select(
            *episodes.c["id", "number", "show", "title", "status", "tape_date", "air_date", "currency", "winner"],
            episodes.c.started_at,
            *seats.c["seat", "contestant_id", "winnings", "paid", "place", "prize"],
            episodes.c.tournament_id,
            *contestants.c["name", "hometown"],
            seats.c.name.label("on_air_name"),
            BALANCE.label("balance"),
        )
        .select_from(seats.join(episodes).join(contestants))
        .where(_LISTED, _FILTERS[status], named(words), aired(aired_by))
        .order_by(seats.c.episode_id.desc(), seats.c.seat.desc())
    )


def sums(connection: Connection, season: Season | None = None) -> list[Row[Any]]:
    """By currency. What is owed to one person is not set against what another was overpaid."""
    rows = select(
        episodes.c.currency,
        func.sum(seats.c.winnings).label("won"),
        func.sum(seats.c.paid).label("paid"),
        func.sum(func.max(BALANCE, 0)).label("owed"),
        func.sum(func.max(-BALANCE, 0)).label("overpaid"),
    )
    counted = rows.select_from(seats.join(episodes)).where(REAL, _MONEY, seats.c.contestant_id.is_not(None))
    by_currency = connection.execute(counted.where(within(season)).group_by(episodes.c.currency))
    return [row for row in by_currency if row.won or row.paid]


def unsettled(connection: Connection, contestant: int) -> list[Row[Any]]:
    return list(connection.execute(lines(status="open").where(seats.c.contestant_id == contestant)))


def find_line(connection: Connection, episode_id: int, seat: int) -> Row[Any]:
    line = connection.execute(lines().where(seats.c.episode_id == episode_id, seats.c.seat == seat)).first()
    if line is None:
        raise NotFound("not_in_ledger", "The ledger has no line for that seat. Only a finished, real episode pays.")
    return line


class YearTotal(NamedTuple):
    contestant: int
    year: int
    currency: str
    episodes: int
    won: int  # in episodes taped that year
    balance: int  # still due on those
    paid: int  # during that year, whenever it was won


def years(connection: Connection) -> range:
    spans = [
        select(func.min(episodes.c.tape_date), func.max(episodes.c.tape_date)).where(REAL),
        select(func.min(payments.c.paid_on), func.max(payments.c.paid_on)),
    ]
    found = [int(day[:4]) for span in spans for day in connection.execute(span).one() if day] or [date.today().year]
    return range(max(found), min(found) - 1, -1)


def people_of_year(year: int, words: str) -> Select[Any]:
    won = select(seats.c.contestant_id).join(episodes).where(_LISTED, during(episodes.c.tape_date, year))
    paid = select(seats.c.contestant_id).join(payments, _OF_SEAT).where(during(payments.c.paid_on, year))
    people = select(contestants).where(named(words), contestants.c.id.in_(won.union_all(paid)))
    return people.order_by(contestants.c.search, contestants.c.id)


def year_totals(
    connection: Connection, people: Iterable[int] | None, aired_by: date | None = None, season: Season | None = None
) -> list[YearTotal]:
    """Of these people, or of everyone."""
    whose = seats.c.contestant_id.is_not(None) if people is None else seats.c.contestant_id.in_(list(people))

    def by_year(day: ColumnElement[str], *amounts: ColumnElement[int]) -> Select[Any]:
        key = seats.c.contestant_id, func.substr(day, 1, 4), episodes.c.currency
        counted = whose, aired(aired_by), within(season)
        return select(*key, *amounts).select_from(seats.join(episodes)).where(*counted).group_by(*key)

    played = func.count().filter(episodes.c.status == "finished")
    won = by_year(episodes.c.tape_date, played, func.sum(seats.c.winnings), func.sum(BALANCE)).where(_LISTED)
    paid = by_year(payments.c.paid_on, func.sum(payments.c.amount)).join(payments, _OF_SEAT)
    totals: dict[tuple[int, int, str], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for person, year, currency, *amounts in map(tuple, connection.execute(won)):
        totals[person, int(year), currency][:3] = amounts
    for person, year, currency, amount in map(tuple, connection.execute(paid)):
        totals[person, int(year), currency][3] = amount
    return [YearTotal(*key, *amounts) for key, amounts in sorted(totals.items())]
