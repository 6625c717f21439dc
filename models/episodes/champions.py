"""A show's champion, derived from its results."""

from collections.abc import Iterator
from itertools import chain

import orjson
from sqlalchemy import Connection, and_, select

from games.results.champions import ChampionshipEvent, Reign, Run, reigning
from models.database.tables import championship_changes, contestants, entries, episodes, seats
from models.episodes.log import Log
from models.office.people import ON_AIR_NAME, is_erased

_BATCH = 32  # the present champion is found in the first few rows, and the hall of fame reads them all
_FIRST = seats.alias("first_seat")


class RecordedSeatings:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def played(self, event: ChampionshipEvent, contestant: int) -> bool:
        return contestant == event.first_seat or self._seat(event, contestant) is not None

    def defended(self, event: ChampionshipEvent, contestant: int) -> bool:
        """Whether the episode's log ever names them as the defending champion."""
        if contestant not in (event.first_seat, event.contestant):
            return False
        bodies = self._connection.scalars(select(entries.c.body).where(entries.c.episode_id == event.episode))
        runs = [orjson.loads(body).get("run") for body in bodies]
        return self._seat(event, contestant) in [Run(*run).seat for run in runs if run]

    def _seat(self, event: ChampionshipEvent, contestant: int) -> int | None:
        theirs = seats.c.episode_id == event.episode, seats.c.contestant_id == contestant
        seat: int | None = self._connection.scalar(select(seats.c.seat).where(*theirs))
        return seat


def championship_events(connection: Connection, show: str, before: int | None = None) -> Iterator[ChampionshipEvent]:
    """The show's wins, arrivals and withdrawals, latest first. With `before`, only those before that position."""
    wins = (
        select(episodes.c.id, seats.c.contestant_id, seats.c.winnings, episodes.c.currency, episodes.c.win_limit)
        .add_columns(_FIRST.c.contestant_id, episodes.c.position)
        .select_from(episodes)
        .join(seats, and_(seats.c.episode_id == episodes.c.id, seats.c.seat == episodes.c.winner))
        .join(_FIRST, and_(_FIRST.c.episode_id == episodes.c.id, _FIRST.c.seat == 0))
        .where(episodes.c.show == show, ~episodes.c.rehearsal, ~episodes.c.exhibition)
        .order_by(episodes.c.position.desc(), episodes.c.id.desc())
    )
    changes = (
        select(championship_changes).where(championship_changes.c.show == show).order_by(championship_changes.c.id)
    )
    if before is not None:
        wins = wins.where(episodes.c.position < before)
        changes = changes.where(championship_changes.c.after_episode < before)
    changed = [
        (row.after_episode, ChampionshipEvent(row.kind, row.contestant_id, None, row.wins, row.total, row.currency))
        for row in connection.execute(changes)
    ]
    with connection.execute(wins) as rows:
        for episode, who, amount, currency, win_limit, first, position in chain.from_iterable(rows.partitions(_BATCH)):
            while changed and changed[-1][0] >= position:
                yield changed.pop()[1]
            yield ChampionshipEvent("win", who, episode, 1, amount, currency, win_limit, first)
    yield from (event for _, event in reversed(changed))


def champion(connection: Connection, show: str, win_limit: int = 0, before: int | None = None) -> Reign | None:
    """Who is champion now, or was `before` a position, under the show's present `win_limit`. Nobody erased is."""
    reign = reigning(championship_events(connection, show, before), RecordedSeatings(connection), win_limit)
    return None if reign is None or is_erased(connection, reign.contestant) else reign


def true_run(connection: Connection, log: Log) -> Run | None:
    """The champion's run coming into an episode, as the records now have it."""
    episode, people = log.episode, [person.id for person in log.info.people]
    if not episode.for_the_championship:
        return None
    show = episode.game.show
    seated_as = Run(*episode.start["run"]) if episode.start["run"] else episode.run
    defender = people[seated_as.seat] if seated_as else None
    position = connection.scalar(select(episodes.c.position).where(episodes.c.id == log.id))
    earlier = championship_events(connection, log.info.show_name, position)
    reign = reigning(earlier, RecordedSeatings(connection), show.win_limit, defender)
    if reign and reign.contestant in people:
        return reign.run(show.money.currency)._replace(seat=people.index(reign.contestant))
    return None


def on_air_name(connection: Connection, contestant: int) -> str:
    return str(connection.scalar(select(ON_AIR_NAME).where(contestants.c.id == contestant)))
