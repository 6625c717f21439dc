"""The records as tables. With an air date they are for publication: aired episodes only, and nothing private."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Final

from sqlalchemy import Connection, select

from exports.spreadsheets.writing import Cell, Sheet
from games.results.accounts import standing
from models.database.tables import contestants, episodes, seats
from models.episodes.champions import ON_AIR_NAME
from models.office import ledger
from models.office.history import COUNTS, REAL, aired
from models.office.people import FIELDS, LISTED
from models.office.roster import careers

_PRIVATE: Final = frozenset(
    {"on_air_name", "pronunciation", "introduction", "notes", "paid", "balance", "payment", "paid_on", "reference"}
)


def _sheet(title: str, head: Sequence[str], rows: Sequence[Sequence[Cell]], aired_by: date | None) -> Sheet:
    if aired_by is None:
        return Sheet(title, head, rows)
    public = [at for at, heading in enumerate(head) if heading not in _PRIVATE]
    return Sheet(title, [head[at] for at in public], [[row[at] for at in public] for row in rows])


def _date(day: str | None) -> date | None:
    return date.fromisoformat(day) if day else None


def contestants_sheet(connection: Connection, aired_by: date | None) -> Sheet:
    played = careers(connection, None, aired_by)
    currencies = sorted({currency for career in played.values() for currency in career.totals})
    name = ON_AIR_NAME if aired_by else contestants.c.name
    people = select(contestants.c.id, name, *contestants.c[FIELDS[1:]]).where(LISTED).order_by(contestants.c.id)
    rows = []
    for person in connection.execute(people):
        appearances, wins, totals = played[person.id]
        if appearances or not aired_by:
            rows.append([*person, appearances, wins, *(totals.get(currency, 0) for currency in currencies)])
    head = ["id", *FIELDS, "appearances", "wins", *(f"winnings_{currency}" for currency in currencies)]
    return _sheet("Contestants", head, rows, aired_by)


def episodes_sheet(connection: Connection, aired_by: date | None) -> Sheet:
    players: dict[int, list[tuple[str, int]]] = {}
    seated = select(seats.c.episode_id, seats.c.name, seats.c.winnings).order_by(seats.c.episode_id, seats.c.seat)
    for episode_id, name, winnings in connection.execute(seated):
        players.setdefault(episode_id, []).append((name, winnings))
    # An episode that was abandoned or voided never airs, whatever date it was given.
    listed = connection.execute(
        select(episodes).where(COUNTS if aired_by else REAL, aired(aired_by)).order_by(episodes.c.id)
    ).all()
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


def winnings_sheet(connection: Connection, aired_by: date | None) -> Sheet:
    rows: list[list[Cell]] = [
        [
            *(line.id, line.number, line.show, _date(line.tape_date), _date(line.air_date), line.contestant_id),
            *(line.on_air_name if aired_by else line.name, line.hometown),
            ("won" if line.winner == line.seat else "lost") if line.status == "finished" else line.status,
            *(line.currency, line.winnings, line.paid, line.balance, standing(line.winnings, line.paid, line.currency)),
            *(_date(line.paid_on), line.reference),
        ]
        for line in reversed(connection.execute(ledger.lines(aired_by=aired_by)).all())
        if line.status == "finished" or not aired_by
    ]
    head = ["episode", "number", "show", "tape_date", "air_date", "contestant", "name", "hometown", "result"]
    head += ["currency", "winnings", "paid", "balance", "payment", "paid_on", "reference"]
    return _sheet("Winnings", head, rows, aired_by)


def totals_sheet(connection: Connection, aired_by: date | None) -> Sheet:
    named = select(contestants.c.id, ON_AIR_NAME if aired_by else contestants.c.name, contestants.c.hometown)
    people = {person[0]: person for person in connection.execute(named)}
    rows = [
        [total.year, *people[total.contestant], total.currency, total.episodes, total.won, total.balance, total.paid]
        for total in sorted(ledger.year_totals(connection, None, aired_by), key=lambda total: total.year)
        if total.episodes or not aired_by
    ]
    head = ["year", "contestant", "name", "hometown", "currency", "episodes", "winnings", "balance", "paid"]
    return _sheet("Totals", head, rows, aired_by)


EXPORTS: Final[dict[str, Callable[[Connection, date | None], Sheet]]] = {
    "contestants": contestants_sheet,
    "episodes": episodes_sheet,
    "winnings": winnings_sheet,
    "totals": totals_sheet,
}
