"""The line of champions, the hall of fame and the money given away, whole or as far as has been aired."""

from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, and_, exists, select

from games.results.accounts import amount_text, pays_prizes
from games.results.champions import ChampionshipEvent, Reign, reigns
from games.results.fame import PLACES, biggest_runs, longest_runs
from games.shows.show import Show
from games.views.types import FameRow, FameTable
from models.database.settings import note_in_journal, save_setting, setting
from models.database.tables import contestants, episodes, seats, settings
from models.episodes.champions import ON_AIR_NAME, RecordedSeatings, championship_events, is_erased
from models.office.history import COUNTS, aired


def line_of_champions(connection: Connection, show: str, win_limit: int, aired_by: date | None) -> list[Reign]:
    """Earliest first."""
    events: Iterable[ChampionshipEvent] = list(championship_events(connection, show))[::-1]
    if aired_by is not None:
        events = _public(events, set(connection.scalars(select(episodes.c.id).where(aired(aired_by))).all()))
    line = list(reigns(events, RecordedSeatings(connection), win_limit))
    if line and line[-1].ended is None and is_erased(connection, line[-1].contestant):
        line[-1] = line[-1].ending("vacated")
    return line


def _public(events: Iterable[ChampionshipEvent], shown: set[int]) -> Iterator[ChampionshipEvent]:
    """An arrival or a withdrawal is secret until the episodes on both sides of it have aired."""
    between: list[ChampionshipEvent] = []
    public = True
    for event in events:
        if event.episode is None:
            between += [event] if public else []
            continue
        if public := event.episode in shown:
            yield from (*between, event)
        between = []


def names_of(connection: Connection, people: Iterable[int]) -> dict[int, str]:
    rows = connection.execute(select(contestants.c.id, ON_AIR_NAME).where(contestants.c.id.in_(list(people))))
    return {row[0]: row[1] for row in rows}


def hall_of_fame(
    connection: Connection, name: str, show: Show, line: list[Reign], aired_by: date | None
) -> list[FameTable]:
    """Money is ranked within a currency. The tables in the show's present one come first. Nobody erased is listed."""
    voice, own = show.voice(), show.money.currency
    erased = set(connection.scalars(select(contestants.c.id).where(contestants.c.erased)))
    line = [reign for reign in line if reign.contestant not in erased]
    counted = and_(episodes.c.show == name, COUNTS, aired(aired_by))
    nameable = exists().where(contestants.c.id == seats.c.contestant_id, ~contestants.c.erased)

    def table(key: str, places: Iterable[tuple[int, str]], currency: str = own) -> FameTable:
        places = list(places)
        names = names_of(connection, (person for person, _ in places))
        rows: list[FameRow] = [{"name": names[person], "text": text} for person, text in places]
        title = voice.say(f"fame_{key}")
        return {"title": title if currency == own else f"{title} ({currency})", "rows": rows}

    def best(ranked: Select[Any]) -> list[Any]:
        return list(connection.execute(ranked.where(nameable).limit(PLACES)))

    def money_tables(currency: str) -> list[FameTable]:
        def text(amount: int) -> str:
            return amount_text(show, amount, currency)

        in_currency = exists().where(episodes.c.id == seats.c.episode_id, episodes.c.currency == currency, counted)
        days = select(seats.c.contestant_id, seats.c.winnings).where(seats.c.winnings > 0, in_currency)
        days = days.order_by(seats.c.winnings.desc(), seats.c.episode_id)
        runs = biggest_runs(line, currency)
        tables = [
            table("biggest_run", ((run.contestant, text(run.totals[currency])) for run in runs), currency),
            table("biggest_day", ((who, text(won)) for who, won in best(days)), currency),
        ]
        return [ranked for ranked in tables if ranked["rows"] or pays_prizes(show)]

    royals = (
        select(seats.c.contestant_id, episodes.c.royal_pick)
        .join(episodes, and_(seats.c.episode_id == episodes.c.id, seats.c.seat == episodes.c.winner))
        .where(counted, episodes.c.royal_pick > 0)
        .order_by(episodes.c.royal_pick, episodes.c.id)
    )
    others = sorted({currency for reign in line for currency in reign.totals} - {own})
    return [
        table("longest_run", ((run.contestant, wins_text(run.wins, show)) for run in longest_runs(line))),
        *money_tables(own),
        table("fastest_royal_flush", ((who, voice.say("fame_picks", picks=picks)) for who, picks in best(royals))),
        *(other for currency in others for other in money_tables(currency)),
    ]


def wins_text(wins: int, show: Show) -> str:
    return show.voice().say("run_win" if wins == 1 else "run_wins", wins=wins)


class Budget(NamedTuple):
    amount: int = 0  # none is set
    since: str | None = None  # the season's first tape date


def budget_of(connection: Connection, show: str, currency: str) -> Budget:
    return Budget(*setting(connection, f"budget {show} {currency}", ()))


def set_budget(connection: Connection, show: str, currency: str, budget: Budget, by: str) -> None:
    save_setting(connection, f"budget {show} {currency}", list(budget))
    note_in_journal(connection, by, f"Set the prize budget of {show} to {budget.amount} {currency}")


def currencies_of(connection: Connection, show: str, own: str, aired_by: date | None) -> list[str]:
    """The show's present currency, then any other that it has played for or had a budget in."""
    played = select(episodes.c.currency).where(episodes.c.show == show, COUNTS, aired(aired_by)).distinct()
    budgets = select(settings.c.key).where(settings.c.key.startswith(f"budget {show} ", autoescape=True))
    found = {*connection.scalars(played), *(key.split()[-1] for key in connection.scalars(budgets))}
    return [own, *sorted(found - {own})]


def spending(connection: Connection, show: str, currency: str, since: str | None, aired_by: date | None) -> list[Any]:
    """Each episode's tape date, what it gave away and its number, earliest first."""
    rows = select(*episodes.c["tape_date", "paid_out", "id", "number"]).where(episodes.c.tape_date >= (since or ""))
    rows = rows.where(episodes.c.show == show, episodes.c.currency == currency, COUNTS, aired(aired_by))
    return list(connection.execute(rows.order_by(episodes.c.tape_date, episodes.c.id)))
