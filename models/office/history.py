"""Past episodes, and which of them count."""

import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, Final, Generic, NamedTuple, TypeVar

import orjson
from sqlalchemy import ColumnElement, Connection, Row, Select, and_, func, or_, select, true

from games.refusal import NotFound
from games.shows.show import Show
from models.database.tables import contestants, entries, episodes, seats
from models.episodes.numbering import is_numbered
from models.office.people import searchable
from models.shows.library import Shows

T = TypeVar("T")

PAGE: Final = 50
REAL: Final = ~episodes.c.rehearsal
COUNTS: Final = REAL & (episodes.c.status == "finished")


def aired(by: date | None) -> ColumnElement[bool]:
    """An episode with no air date has not aired: a missing date must not give a result away."""
    return true() if by is None else episodes.c.air_date <= by.isoformat()


def during(day: ColumnElement[str], year: int | None) -> ColumnElement[bool]:
    return true() if year is None else day.between(f"{year}-01-01", f"{year}-12-31")


def label(episode: Row[Any]) -> str:
    """An episode's number. A rehearsal has none, and goes by its record id."""
    return str(episode.number or f"#{episode.id}")


def named_for_commands(episode: Row[Any]) -> str:
    """Its number, and also its record id where that differs."""
    return str(episode.id) if episode.number in ("", str(episode.id)) else f"{episode.number} (record {episode.id})"


def file_stem(episode: Row[Any]) -> str:
    """How the name of each of an episode's files starts. A number is whatever was typed, such as “2/14”."""
    number = "-".join(re.findall(r"\w+", episode.number)) or episode.id
    return f"{episode.show}-rehearsal-{number}" if episode.rehearsal else f"{episode.show}-{number}"


def day_text(day: str | None) -> str:
    return f"{int(day[8:])} {date.fromisoformat(day):%b %Y}" if day else ""


class Page(NamedTuple, Generic[T]):
    rows: list[T]
    number: int
    more: bool


def page_of(connection: Connection, rows: Select[Any], number: int) -> Page[Row[Any]]:
    found = list(connection.execute(rows.limit(PAGE + 1).offset((number - 1) * PAGE)))
    return Page(found[:PAGE], number, len(found) > PAGE)


def named(words: str) -> ColumnElement[bool]:
    """Contestants whose names or hometown hold each of the words."""
    return and_(true(), *(func.instr(contestants.c.search, word) > 0 for word in searchable(words).split()[:10]))


def find_episode(connection: Connection, episode_id: int) -> Row[Any]:
    episode = connection.execute(select(episodes).where(episodes.c.id == episode_id)).first()
    if episode is None:
        raise NotFound("no_such_episode", f"There is no episode {episode_id}.")
    return episode


def latest_episode(connection: Connection) -> Row[Any] | None:
    """The episode on air, which is always the newest."""
    return connection.execute(select(episodes).order_by(episodes.c.id.desc()).limit(1)).first()


def is_on_air(connection: Connection, episode_id: int) -> bool:
    return bool(connection.scalar(select(func.max(episodes.c.id))) == episode_id)


def show_as_played(connection: Connection, episode_id: int) -> Show:
    """The copy of the show that an episode's log begins with."""
    start = connection.scalar(select(entries.c.body).filter_by(episode_id=episode_id, number=0))
    return Show.model_validate(orjson.loads(start)["show"])


def show_on_record(connection: Connection, shows: Shows, name: str) -> Show:
    """The show as its file has it, or once that is removed, as its last episode did."""
    try:
        return shows.load(name)
    except NotFound:
        last = connection.scalar(select(func.max(episodes.c.id)).where(episodes.c.show == name, REAL))
        if last is None:
            raise
        return show_as_played(connection, last)


def seats_of(connection: Connection, episode_ids: Iterable[int]) -> dict[int, list[Row[Any]]]:
    seated = defaultdict(list)
    wanted = select(seats).where(seats.c.episode_id.in_(list(episode_ids))).order_by(seats.c.episode_id, seats.c.seat)
    for seat in connection.execute(wanted):
        seated[seat.episode_id].append(seat)
    return seated


def past_episodes(connection: Connection, words: str, show: str | None, number: int) -> Page[Row[Any]]:
    rows = select(episodes).where(REAL).order_by(episodes.c.id.desc())
    if show:
        rows = rows.where(episodes.c.show == show)
    if words:
        played = select(seats.c.episode_id).join(contestants).where(named(words))
        rows = rows.where(or_(is_numbered(episodes.c.number, words), episodes.c.id.in_(played)))
    return page_of(connection, rows, number)
