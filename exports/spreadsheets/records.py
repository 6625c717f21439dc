"""The records as tables. With an air date they are for publication: aired episodes only, and nothing private."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Final, NamedTuple

from sqlalchemy import Connection, select

from exports.spreadsheets.writing import Cell, Sheet
from games.refusal import BadInput
from games.results.accounts import standing
from models.database.tables import contestants, episodes, seats
from models.office import ledger
from models.office.history import REAL, aired, during
from models.office.payments import Payment, payments_by_seat
from models.office.people import FIELDS, LISTED, ON_AIR_NAME
from models.office.roster import careers
from models.seasons.spans import Season, within

_PRIVATE: Final = frozenset(
    {"on_air_name", "pronunciation", "introduction", "notes", "paid", "balance", "payment", "paid_on", "reference"}
)


class Scope(NamedTuple):
    """Which records an export holds."""

    aired_by: date | None = None
    year: int | None = None  # of taping, or for a payment the year in which it was made
    season: Season | None = None


def _sheet(title: str, head: Sequence[str], rows: Sequence[Sequence[Cell]], aired_by: date | None) -> Sheet:
    if aired_by is None:
        return Sheet(title, head, rows)
    public = [at for at, heading in enumerate(head) if heading not in _PRIVATE]
    return Sheet(title, [head[at] for at in public], [[row[at] for at in public] for row in rows])


def _date(day: str | None) -> date | None:
    return date.fromisoformat(day) if day else None


def contestants_sheet(connection: Connection, scope: Scope) -> Sheet:
    if scope.year:
        raise BadInput("no_years", "The contestants export is not by year. Export the totals for that.")
    aired_by = scope.aired_by
    played = careers(connection, None, aired_by, scope.season)
    currencies = sorted({currency for career in played.values() for currency in career.totals})
    name = ON_AIR_NAME if aired_by else contestants.c.name
    people = select(contestants.c.id, name, *contestants.c[FIELDS[1:]]).where(LISTED).order_by(contestants.c.id)
    rows = []
    for person in connection.execute(people):
        appearances, wins, totals = played[person.id]
        if appearances or not (aired_by or scope.season):
            rows.append([*person, appearances, wins, *(totals.get(currency, 0) for currency in currencies)])
    head = ["id", *FIELDS, "appearances", "wins", *(f"winnings_{currency}" for currency in currencies)]
    return _sheet("Contestants", head, rows, aired_by)


def episodes_sheet(connection: Connection, scope: Scope) -> Sheet:
    players: dict[int, list[tuple[str, int]]] = {}
    seated = select(seats.c.episode_id, seats.c.name, seats.c.winnings).order_by(seats.c.episode_id, seats.c.seat)
    for episode_id, name, winnings in connection.execute(seated):
        players.setdefault(episode_id, []).append((name, winnings))
    # An episode that was abandoned or voided never airs, whatever date it was given.
    airs = REAL & episodes.c.status.in_(("finished", "continued"))
    wanted = airs if scope.aired_by else REAL, aired(scope.aired_by), during(episodes.c.tape_date, scope.year)
    listed = connection.execute(select(episodes).where(*wanted, within(scope.season)).order_by(episodes.c.id)).all()
    most = max((len(players[episode.id]) for episode in listed), default=0)
    rows: list[list[Cell]] = []
    for episode in listed:
        own = players[episode.id]
        rows.append(
            [
                *(episode.id, episode.number, episode.show, _date(episode.tape_date), _date(episode.air_date)),
                *(episode.status, "yes" if episode.exhibition else "no"),
                *(None if episode.winner is None else own[episode.winner][0], episode.currency, episode.paid_out),
                *(cell for player in own for cell in player),
                *[None, None] * (most - len(own)),
            ]
        )
    head = ["episode", "number", "show", "tape_date", "air_date", "status", "exhibition", "winner", "currency", "total"]
    head += [f"{what}_{seat + 1}" for seat in range(most) for what in ("player", "winnings")]
    return Sheet("Episodes", head, rows)


def winnings_sheet(connection: Connection, scope: Scope) -> Sheet:
    aired_by, paid = scope.aired_by, payments_by_seat(connection, None)
    lines = ledger.lines(aired_by=aired_by).where(during(episodes.c.tape_date, scope.year), within(scope.season))
    rows: list[list[Cell]] = [
        [
            *(line.id, line.number, line.show, _date(line.tape_date), _date(line.air_date), line.contestant_id),
            *(line.on_air_name if aired_by else line.name, line.hometown),
            ("won" if line.winner == line.seat else "lost") if line.status == "finished" else line.status,
            *(line.currency, line.winnings, line.paid, line.balance, standing(line.winnings, line.paid, line.currency)),
            *_last_day_and_references(paid[line.id, line.seat]),
            *(line.place, line.prize),
        ]
        for line in reversed(connection.execute(lines).all())
        if line.status == "finished" or not aired_by
    ]
    head = ["episode", "number", "show", "tape_date", "air_date", "contestant", "name", "hometown", "result"]
    head += ["currency", "winnings", "paid", "balance", "payment", "paid_on", "reference", "place", "place_prize"]
    return _sheet("Winnings", head, rows, aired_by)


def _last_day_and_references(payments: list[Payment]) -> tuple[date | None, str]:
    references = [
        made.reference + (" (reversed)" if made.reversed else " (returned)" if made.kind == "return" else "")
        for made in payments
        if made.reference and made.kind != "reversal"
    ]
    return _date(max((made.paid_on for made in payments if made.stands), default=None)), "; ".join(references)


def payments_sheet(connection: Connection, scope: Scope) -> Sheet:
    """Every payment, return and reversal, in the order that they were entered. Its amounts add up to what was paid."""
    if scope.aired_by:
        raise BadInput("not_for_publication", "Payments are private, so they cannot be exported by air date.")
    paid = payments_by_seat(connection, None)
    lines = connection.execute(ledger.lines().where(within(scope.season)))
    listed = [(made, line) for line in lines for made in paid[line.id, line.seat]]
    rows: list[list[Cell]] = [
        [
            *(made.id, _date(made.paid_on), made.kind, line.currency, made.amount, made.reference),
            *(line.contestant_id, line.name, line.hometown, line.id, line.number, line.show, _date(line.tape_date)),
            *("yes" if made.reversed else "no", made.reverses),
            datetime.fromtimestamp(made.entered_at / 1000).date() if made.entered_at else None,
        ]
        for made, line in sorted(listed, key=lambda pair: pair[0].id)
        if scope.year in (None, int(made.paid_on[:4]))
    ]
    head = ["payment", "paid_on", "kind", "currency", "amount", "reference", "contestant", "name", "hometown"]
    head += ["episode", "number", "show", "tape_date", "reversed", "reverses", "entered_on"]
    return Sheet("Payments", head, rows)


def totals_sheet(connection: Connection, scope: Scope) -> Sheet:
    aired_by = scope.aired_by
    named = select(contestants.c.id, ON_AIR_NAME if aired_by else contestants.c.name, contestants.c.hometown)
    people = {person[0]: person for person in connection.execute(named)}
    rows = [
        [total.year, *people[total.contestant], total.currency, total.episodes, total.won, total.balance, total.paid]
        for total in sorted(ledger.year_totals(connection, None, aired_by, scope.season), key=lambda total: total.year)
        if (total.episodes or not aired_by) and scope.year in (None, total.year)
    ]
    head = ["year", "contestant", "name", "hometown", "currency", "episodes", "winnings", "balance", "paid"]
    return _sheet("Totals", head, rows, aired_by)


EXPORTS: Final[dict[str, Callable[[Connection, Scope], Sheet]]] = {
    "contestants": contestants_sheet,
    "episodes": episodes_sheet,
    "winnings": winnings_sheet,
    "payments": payments_sheet,
    "totals": totals_sheet,
}
