"""An episode's log: append-only, and chained by hashes."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, select

from games.engine.episode import Episode, replay
from games.engine.record import Entry
from games.refusal import NotFound
from games.views.roles import EpisodeInfo, Person
from models.database.tables import contestants, entries, episodes, seats

_APPEND = entries.insert()


class StoredEntry(NamedTuple):
    """An entry as it is stored."""

    episode_id: int
    number: int
    seq: int
    at: int
    by: str
    body: str
    hash: str
    names: str | None = None

    @property
    def entry(self) -> Entry:
        entry: Entry = orjson.loads(self.body)
        return entry

    def hash_after(self, previous: str) -> str:
        sealed = f"{previous}\n{self.episode_id}\n{self.number}\n{self.seq}\n{self.at}\n{self.by}\n{self.body}"
        return hashlib.sha256(sealed.encode()).hexdigest()


class Log(NamedTuple):
    """An episode as its log stands."""

    info: EpisodeInfo
    episode: Episode
    first: StoredEntry
    last: StoredEntry

    @property
    def id(self) -> int:
        return self.first.episode_id


def append(
    connection: Connection,
    episode_id: int,
    last: StoredEntry | None,
    entry: Entry,
    seq: int,
    at: int,
    by: str,
    names: str | None,
) -> StoredEntry:
    number, previous, at = (last.number + 1, last.hash, max(at, last.at)) if last else (0, "", at)
    line = StoredEntry(episode_id, number, seq, at, by, orjson.dumps(entry).decode(), "", names)
    line = line._replace(hash=line.hash_after(previous))
    connection.execute(_APPEND, line._asdict())
    return line


def lines_of(connection: Connection, episode_id: int) -> list[StoredEntry]:
    rows = connection.execute(select(entries).where(entries.c.episode_id == episode_id).order_by(entries.c.number))
    lines = [StoredEntry(*row) for row in rows]
    if not lines:
        raise NotFound("no_such_episode", f"There is no episode {episode_id}.")
    return lines


def history(lines: list[StoredEntry]) -> Iterator[tuple[StoredEntry, Episode]]:
    """Each entry, with the episode as it stood just after it."""
    return zip(lines, replay(line.entry for line in lines), strict=True)


def episode_info(connection: Connection, episode_id: int, episode: Episode) -> EpisodeInfo:
    rows = connection.execute(
        select(seats, contestants.c.pronunciation, contestants.c.introduction)
        .outerjoin(contestants)
        .where(seats.c.episode_id == episode_id)
        .order_by(seats.c.seat)
    )
    people = [Person(r.contestant_id, r.name, r.hometown, r.pronunciation or "", r.introduction or "") for r in rows]
    show_name = connection.execute(select(episodes.c.show).where(episodes.c.id == episode_id)).scalar_one()
    return EpisodeInfo(episode_id, show_name, episode.game.show, people)


def load(connection: Connection, episode_id: int) -> Log:
    lines = lines_of(connection, episode_id)
    *_, (last, episode) = history(lines)
    return Log(episode_info(connection, episode_id, episode), episode, lines[0], last)
