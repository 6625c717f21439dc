"""The line of champions, the hall of fame and the money given away, whole or as far as has been aired."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, and_, exists, func, select, true

from games.results.accounts import amount_text, pays_prizes
from games.results.champions import ChampionshipEvent, Reign, reigns
from games.results.fame import PLACES, biggest_runs, longest_runs
from games.rounds.base.presentation import Feat
from games.rounds.registry import round_kinds
from games.shows.show import Show
from games.views.types import FameRow, FameTable
from models.database.settings import save_setting, setting
from models.database.tables import contestants, entrants, episodes, seasons, seats, settings, tournaments
from models.episodes.champions import RecordedSeatings, championship_events
from models.episodes.numbering import counting_order
from models.office.history import COUNTS, aired, latest_episode
from models.office.people import ON_AIR_NAME, erased_people, is_erased
from models.photos import photos_of
from models.seasons.spans import Season, within


class CutOff(NamedTuple):
    """What the audience may know."""

    aired: ColumnElement[bool]  # a condition on episodes
    latest_changes: bool = False  # arrivals and withdrawals that no finished episode has followed yet


def cut_off_at(aired_by: date | None) -> CutOff | None:
    return None if aired_by is None else CutOff(aired(aired_by))


def cut_off_on_air(connection: Connection) -> CutOff:
    """Leaves out whatever airs after the episode on air. A rehearsal, or an episode with no air date, is seen today."""
    on_air, air_date = latest_episode(connection), episodes.c.air_date
    if on_air is None or on_air.rehearsal:
        return CutOff(air_date.is_(None) | aired(date.today()), latest_changes=True)
    earlier = episodes.c.position <= on_air.position
    if on_air.air_date is None:
        return CutOff((air_date.is_(None) & earlier) | aired(date.today()), latest_changes=True)
    before = (air_date < on_air.air_date) | ((air_date == on_air.air_date) & earlier)
    return CutOff(before, latest_changes=on_air.status == "unfinished")


def line_of_champions(connection: Connection, show: str, win_limit: int, cut_off: CutOff | None) -> list[Reign]:
    """Earliest first."""
    events = list(championship_events(connection, show))[::-1]
    if cut_off:
        shown = select(episodes.c.id, episodes.c.air_date).where(episodes.c.show == show, cut_off.aired)
        events = _as_aired(events, {row.id: row.air_date for row in connection.execute(shown)}, cut_off.latest_changes)
    line = list(reigns(events, RecordedSeatings(connection), win_limit))
    if line and line[-1].ended is None and is_erased(connection, line[-1].contestant):
        line[-1] = line[-1].ending("vacated")
    return line


def _as_aired(
    events: Iterable[ChampionshipEvent], air_dates: Mapping[int, str | None], latest_changes: bool
) -> list[ChampionshipEvent]:
    """In the order of airing. An arrival or withdrawal is secret until the episodes on both sides have aired."""
    dated: list[tuple[str, ChampionshipEvent]] = []
    between: list[ChampionshipEvent] = []
    public, day = True, ""
    for event in events:
        if event.episode is None:
            between += [event] if public else []
            continue
        if public := event.episode in air_dates:
            day = air_dates[event.episode] or day
            dated += [(day, each) for each in (*between, event)]
        between = []
    return [event for _, event in sorted(dated, key=itemgetter(0))] + (between if latest_changes else [])


def runs_in(connection: Connection, line: list[Reign], season: Season | None) -> list[Reign]:
    """A run that crosses from one season to the next counts whole in each."""
    if season is None:
        return line
    held = set(connection.scalars(select(episodes.c.id).where(season.holds)))
    present = season.until_episode is None
    return [reign for reign in line if held.intersection(reign.episodes) or (present and reign.ended is None)]


def first_and_last(connection: Connection, reign: Reign) -> list[Any]:
    """The lowest and highest numbered episodes of a run, or its only one."""
    later = seasons.c.show == episodes.c.show, seasons.c.after_episode < episodes.c.position
    season = select(func.count()).where(*later).scalar_subquery().label("season")
    won = connection.execute(select(*episodes.c["id", "number"], season).where(episodes.c.id.in_(reign.episodes)))
    ordered = sorted(won, key=lambda episode: (episode.season, counting_order(episode.number)))
    return ordered[:1] + ordered[1:][-1:]


def names_of(connection: Connection, people: Iterable[int]) -> dict[int, str]:
    rows = connection.execute(select(contestants.c.id, ON_AIR_NAME).where(contestants.c.id.in_(list(people))))
    return {row[0]: row[1] for row in rows}


def hall_of_fame(
    connection: Connection,
    name: str,
    show: Show,
    line: list[Reign],
    cut_off: CutOff | None,
    season: Season | None = None,
) -> list[FameTable]:
    """Money is ranked within a currency. The tables in the show's present one come first. Nobody erased is listed."""
    voice, own = show.voice(), show.money.currency
    erased = erased_people(connection)
    line = [reign for reign in runs_in(connection, line, season) if reign.contestant not in erased]
    known = cut_off.aired if cut_off else true()
    counted = and_(episodes.c.show == name, COUNTS, known, within(season))
    nameable = exists().where(contestants.c.id == seats.c.contestant_id, ~contestants.c.erased)

    def table(key: str, places: Iterable[tuple[int, str]], currency: str = own) -> FameTable:
        places = list(places)
        names = names_of(connection, (person for person, _ in places))
        rows: list[FameRow] = [{"name": names[person], "text": text} for person, text in places]
        pictured = photos_of(connection, names)
        for row, (person, _) in zip(rows, places, strict=True):
            if person in pictured:
                row["photo"] = pictured[person]
        title = voice.say(f"fame_{key}")
        return {"title": title if currency == own else f"{title} ({currency})", "rows": rows}

    def best(ranked: Select[Any]) -> list[Any]:
        return list(connection.execute(ranked.where(nameable).limit(PLACES)))

    def money_tables(currency: str) -> list[FameTable]:
        text = partial(amount_text, show, currency=currency)
        in_currency = exists().where(episodes.c.id == seats.c.episode_id, episodes.c.currency == currency, counted)
        days = select(seats.c.contestant_id, seats.c.winnings).where(seats.c.winnings > 0, in_currency)
        days = days.order_by(seats.c.winnings.desc(), seats.c.episode_id)
        runs = biggest_runs(line, currency)
        tables = [
            table("biggest_run", ((run.contestant, text(run.totals[currency])) for run in runs), currency),
            table("biggest_day", ((who, text(won)) for who, won in best(days)), currency),
        ]
        return [ranked for ranked in tables if ranked["rows"] or pays_prizes(show)]

    def feat_table(feat: Feat) -> FameTable:
        ranked = (
            select(seats.c.contestant_id, episodes.c.feat_count)
            .join(episodes, and_(seats.c.episode_id == episodes.c.id, seats.c.seat == episodes.c.winner))
            .where(counted, episodes.c.feat == feat.key)
            .order_by(episodes.c.feat_count if feat.fewest_first else episodes.c.feat_count.desc(), episodes.c.id)
        )
        return table(feat.key, ((who, voice.say(f"fame_{feat.unit}", **{feat.unit: n})) for who, n in best(ranked)))

    won = (
        select(entrants.c.contestant_id, tournaments.c.name)
        .select_from(tournaments.join(entrants).join(contestants))
        .join(episodes, episodes.c.id == tournaments.c.decided_by)
        .where(tournaments.c.show == name, entrants.c.number == tournaments.c.winner, ~contestants.c.erased, known)
        .where(season.spans if season else true())
    )
    cups = table("tournaments", map(tuple, connection.execute(won.order_by(episodes.c.id.desc()).limit(PLACES))))
    feats = {kind.feat: feat_table(kind.feat) for kind in round_kinds().values() if kind.feat}
    others = sorted({currency for reign in line for currency in reign.totals} - {own})
    return [
        *([cups] if cups["rows"] else []),
        table("longest_run", ((run.contestant, voice.wins(run.wins)) for run in longest_runs(line))),
        *money_tables(own),
        *(ranked for feat, ranked in feats.items() if ranked["rows"] or (show.bonus and show.bonus.feat == feat)),
        *(other for currency in others for other in money_tables(currency)),
    ]


class Budget(NamedTuple):
    amount: int = 0  # none is set
    since: str | None = None  # the first tape date that counts against it


def _budget_key(season: Season, currency: str) -> str:
    return f"budget {season.show} {f'season {season.number} ' if season.number > 1 else ''}{currency}"


def budget_of(connection: Connection, season: Season, currency: str) -> Budget:
    return Budget(*setting(connection, _budget_key(season, currency), ()))


def save_budget(connection: Connection, season: Season, currency: str, budget: Budget) -> None:
    save_setting(connection, _budget_key(season, currency), list(budget))


def currencies_of(connection: Connection, show: str, own: str, aired_by: date | None) -> list[str]:
    """The show's present currency, then any other that it has played for or had a budget in."""
    played = select(episodes.c.currency).where(episodes.c.show == show, COUNTS, aired(aired_by)).distinct()
    budgets = select(settings.c.key).where(settings.c.key.startswith(f"budget {show} ", autoescape=True))
    found = {*connection.scalars(played), *(key.split()[-1] for key in connection.scalars(budgets))}
    return [own, *sorted(found - {own})]


def spending(
    connection: Connection, season: Season, currency: str, since: str | None, aired_by: date | None
) -> list[Any]:
    """Each episode's tape date, what it gave away and its number, earliest first."""
    rows = select(*episodes.c["tape_date", "paid_out", "id", "number"]).where(episodes.c.tape_date >= (since or ""))
    rows = rows.where(season.holds, episodes.c.currency == currency, COUNTS, aired(aired_by))
    return list(connection.execute(rows.order_by(episodes.c.tape_date, episodes.c.id)))
