"""What each person has won, and what they have been paid."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, Final, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, case, func, select, true

from games.refusal import NotFound, Refusal
from games.wording.money import POINTS
from models.database.settings import note_in_journal
from models.database.tables import contestants, episodes, payments, seats
from models.office.history import REAL, aired, named

Filter = Literal["all", "open", "paid"]

_MONEY: Final = episodes.c.currency != POINTS  # points are won, and never owed
BALANCE: Final = case((_MONEY, seats.c.winnings - seats.c.paid), else_=0)
# An episode that is struck, or reopened by an undo, stays in the ledger only if money has been paid for it.
_LISTED: Final = and_(REAL, (episodes.c.status == "finished") | (seats.c.paid != 0))
_OF_SEAT: Final = and_(payments.c.episode_id == seats.c.episode_id, payments.c.seat == seats.c.seat)
_FILTERS: Final = {"all": true(), "open": BALANCE != 0, "paid": and_(BALANCE == 0, seats.c.paid != 0)}


def lines(words: str = "", status: Filter = "all", aired_by: date | None = None) -> Select[Any]:
    """One for each person in each episode, latest first."""
    last = select(payments.c.paid_on).where(_OF_SEAT).order_by(payments.c.id.desc()).limit(1)
    return (
        select(
            *episodes.c["id", "number", "show", "title", "status", "tape_date", "air_date", "currency", "winner"],
            *seats.c["seat", "contestant_id", "winnings", "paid"],
            *contestants.c["name", "hometown"],
            seats.c.name.label("on_air_name"),
            BALANCE.label("balance"),
            last.scalar_subquery().label("paid_on"),
            last.with_only_columns(payments.c.reference).scalar_subquery().label("reference"),
        )
        .select_from(seats.join(episodes).join(contestants))
        .where(_LISTED, _FILTERS[status], named(words), aired(aired_by))
        .order_by(seats.c.episode_id.desc(), seats.c.seat.desc())
    )


def sums(connection: Connection) -> list[Row[Any]]:
    """By currency. What is owed to one person is not set against what another was overpaid."""
    rows = select(
        episodes.c.currency,
        func.sum(seats.c.winnings).label("won"),
        func.sum(seats.c.paid).label("paid"),
        func.sum(func.max(BALANCE, 0)).label("owed"),
        func.sum(func.max(-BALANCE, 0)).label("overpaid"),
    )
    counted = rows.select_from(seats.join(episodes)).where(REAL, _MONEY, seats.c.contestant_id.is_not(None))
    return [row for row in connection.execute(counted.group_by(episodes.c.currency)) if row.won or row.paid]


def _line(connection: Connection, episode_id: int, seat: int) -> Row[Any]:
    line = connection.execute(lines().where(seats.c.episode_id == episode_id, seats.c.seat == seat)).first()
    if line is None:
        raise NotFound("not_in_ledger", "The ledger has no line for that seat. Only a finished, real episode pays.")
    return line


def settle(connection: Connection, place: tuple[int, int], amount: int, day: date, reference: str, by: str) -> None:
    """Records the payment, or return, of the balance. `amount` is the balance that the payer saw."""
    episode_id, seat = place
    line = _line(connection, episode_id, seat)
    if not line.balance:
        raise Refusal("nothing_due", "Nothing is due on that line. It may have been marked paid already.")
    if amount != line.balance:
        raise Refusal("balance_changed", f"The balance is now {line.balance:,}, not {amount:,}. Reload, and check it.")
    payment = {"amount": amount, "paid_on": day.isoformat(), "reference": reference}
    connection.execute(payments.insert().values(episode_id=episode_id, seat=seat, **payment))
    _add_up(connection, episode_id, seat)
    note_in_journal(connection, by, f"Paid {amount} {line.currency} for seat {seat} of episode #{episode_id}")


def unpay(connection: Connection, episode_id: int, seat: int, paid: int, by: str) -> None:
    """Takes back the last payment, which was recorded by mistake. `paid` is the sum that was seen."""
    line = _line(connection, episode_id, seat)
    made = select(payments).where(payments.c.episode_id == episode_id, payments.c.seat == seat)
    last = connection.execute(made.order_by(payments.c.id.desc())).first()
    if last is None or line.paid != paid:
        raise Refusal("balance_changed", "That payment is not the last one any more. Reload, and check it.")
    connection.execute(payments.delete().where(payments.c.id == last.id))
    _add_up(connection, episode_id, seat)
    what = f"Took back the payment of {last.amount} {line.currency} for seat {seat} of episode #{episode_id}"
    note_in_journal(connection, by, what)


def _add_up(connection: Connection, episode_id: int, seat: int) -> None:
    paid = select(func.coalesce(func.sum(payments.c.amount), 0)).where(_OF_SEAT).scalar_subquery()
    connection.execute(seats.update().where(seats.c.episode_id == episode_id, seats.c.seat == seat).values(paid=paid))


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
    won = select(seats.c.contestant_id).join(episodes).where(_LISTED, _during(episodes.c.tape_date, year))
    paid = select(seats.c.contestant_id).join(payments, _OF_SEAT).where(_during(payments.c.paid_on, year))
    people = select(contestants).where(named(words), contestants.c.id.in_(won.union_all(paid)))
    return people.order_by(contestants.c.search, contestants.c.id)


def _during(day: ColumnElement[str], year: int) -> ColumnElement[bool]:
    return day.between(f"{year}-01-01", f"{year}-12-31")


def year_totals(connection: Connection, people: Iterable[int] | None, aired_by: date | None = None) -> list[YearTotal]:
    """Of these people, or of everyone."""
    whose = seats.c.contestant_id.is_not(None) if people is None else seats.c.contestant_id.in_(list(people))

    def by_year(day: ColumnElement[str], *amounts: ColumnElement[int]) -> Select[Any]:
        key = seats.c.contestant_id, func.substr(day, 1, 4), episodes.c.currency
        return select(*key, *amounts).select_from(seats.join(episodes)).where(whose, aired(aired_by)).group_by(*key)

    played = func.count().filter(episodes.c.status == "finished")
    won = by_year(episodes.c.tape_date, played, func.sum(seats.c.winnings), func.sum(BALANCE)).where(_LISTED)
    paid = by_year(payments.c.paid_on, func.sum(payments.c.amount)).join(payments, _OF_SEAT)
    totals: dict[tuple[int, int, str], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
    for person, year, currency, *amounts in map(tuple, connection.execute(won)):
        totals[person, int(year), currency][:3] = amounts
    for person, year, currency, amount in map(tuple, connection.execute(paid)):
        totals[person, int(year), currency][3] = amount
    return [YearTotal(*key, *amounts) for key, amounts in sorted(totals.items())]
