"""An episode's log: append-only, and chained by hashes.

Typed words may name someone who is later erased, so the hash covers only a salted digest of them. An entry's
`words_seal` says how its hash is worked out:

    salted:SALT     The words are as they were typed. Their digest is made with this salt.
    erased:DIGEST   A name has been taken out. The salt is gone, and this was their digest.
    chained         From 1.0.0, whose hash covers the words themselves.
    rewritten:HASH  From 1.0.0, with a name taken out. It now hashes to this, and keeps its old hash as its link.
"""

import hashlib
import secrets
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from itertools import chain, starmap, tee
from typing import Any, Final, NamedTuple

import orjson
from sqlalchemy import Connection, select

from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode, replay
from games.programme.timing import Timing, timed
from games.refusal import NotFound, Refusal
from games.views.roles import EpisodeInfo, Person
from models.database.tables import contestants, entries, episodes, photos, seats
from models.tournaments.stored import match_views

_APPEND = entries.insert()
WORDS: Final = ("reason", "text", "fame", "poster", "heading", "link")  # the fields of an entry that can hold a name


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
    words_seal: str | None = None

    @property
    def entry(self) -> Entry:
        entry: Entry = orjson.loads(self.body)
        return entry

    def hash_after(self, previous: str) -> str:
        how, _, value = (self.words_seal or "").partition(":")
        body = self.body
        if how in ("salted", "erased"):
            with suppress(ValueError, AttributeError):  # A body that is damaged just fails to match its hash.
                fields = {key: field for key, field in orjson.loads(body).items() if key not in WORDS}
                body = orjson.dumps([fields, self._digest_of_words(value) if how == "salted" else value]).decode()
        found = _sha256(f"{previous}\n{self.episode_id}\n{self.number}\n{self.seq}\n{self.at}\n{self.by}\n{body}")
        return self.hash if how == "rewritten" and found == value else found

    @property
    def words(self) -> dict[str, Any]:
        return {key: field for key, field in orjson.loads(self.body).items() if key in WORDS}

    def reworded(self, words: dict[str, Any], previous: str) -> "StoredEntry":
        """This entry with a name taken out of its words. Its hash stays, so the rest of the chain holds."""
        how, _, value = (self.words_seal or "").partition(":")
        changed = self._replace(body=orjson.dumps(orjson.loads(self.body) | words).decode())
        if how == "salted":
            return changed._replace(words_seal=f"erased:{self._digest_of_words(value)}")
        # An entry that was already damaged is not sealed afresh, so that `verify` still finds it.
        if how == "erased" or self.hash_after(previous) != self.hash:
            return changed
        return changed._replace(words_seal=f"rewritten:{changed._replace(words_seal=None).hash_after(previous)}")

    def _digest_of_words(self, salt: str) -> str:
        return _sha256(salt + orjson.dumps(self.words).decode())


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Log(NamedTuple):
    """An episode as its log stands."""

    info: EpisodeInfo
    episode: Episode
    first: StoredEntry
    last: StoredEntry
    played_at: int  # when the game last changed
    timing: Timing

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
    seal = None if entry.keys().isdisjoint(WORDS) else f"salted:{secrets.token_hex(16)}"
    line = StoredEntry(episode_id, number, seq, at, by, orjson.dumps(entry).decode(), "", names, seal)
    line = line._replace(hash=line.hash_after(previous))
    connection.execute(_APPEND, line._asdict())
    return line


def each_line(connection: Connection, episode_id: int) -> Generator[StoredEntry]:
    """Reads each only when it is wanted."""
    rows = connection.execute(select(entries).where(entries.c.episode_id == episode_id).order_by(entries.c.number))
    with rows:
        if (first := rows.fetchone()) is None:
            raise NotFound("no_such_episode", f"There is no episode {episode_id}.")
        yield from starmap(StoredEntry, chain([first], rows))


def lines_of(connection: Connection, episode_id: int) -> list[StoredEntry]:
    return list(each_line(connection, episode_id))


class BrokenChain(Refusal):
    """An entry of a log is not as it was written."""

    def __init__(self, episode_id: int, number: int) -> None:
        fault = f"The log of record {episode_id} is damaged at entry {number}, so it cannot be trusted."
        fix = "Stop Pay Cards and restore the latest backup with “paycards restore FILE”."
        super().__init__("log_damaged", f"{fault} {fix} For the last episode, “paycards recover” keeps what is sound.")
        self.number = number


def _checked(lines: Iterable[StoredEntry]) -> Iterator[StoredEntry]:
    previous = ""
    for number, line in enumerate(lines):
        if line.number != number or line.hash != line.hash_after(previous):
            raise BrokenChain(line.episode_id, number)
        yield line
        previous = line.hash


def sound_length(lines: list[StoredEntry]) -> int:
    """How many entries, from the first, still match their hashes."""
    try:
        return len(list(_checked(lines)))
    except BrokenChain as broken:
        return broken.number


def history(lines: Iterable[StoredEntry]) -> Iterator[tuple[StoredEntry, Episode]]:
    """Each entry, with the episode as it stood just after it."""
    stored, played = tee(_checked(lines))
    return zip(stored, replay(line.entry for line in played), strict=True)


def episode_info(connection: Connection, episode_id: int, episode: Episode) -> EpisodeInfo:
    rows = connection.execute(
        select(seats, contestants.c.pronunciation, contestants.c.introduction, photos.c.name.label("photo"))
        .select_from(seats.outerjoin(contestants).outerjoin(photos))
        .where(seats.c.episode_id == episode_id)
        .order_by(seats.c.seat)
    )
    people = [
        Person(r.contestant_id, r.name, r.hometown, r.pronunciation or "", r.introduction or "", r.photo or "")
        for r in rows
    ]
    show_name = connection.execute(select(episodes.c.show).where(episodes.c.id == episode_id)).scalar_one()
    info = EpisodeInfo(episode_id, show_name, episode.game.show, people)
    if place := episode.start.get("tournament"):
        info.tournament = match_views(connection, episode_id, place, info.voice)
    return info


class Folded(NamedTuple):
    """What a `Log` has from its entries alone."""

    episode: Episode
    first: StoredEntry
    last: StoredEntry
    played_at: int
    timing: Timing


def fold(lines: Iterable[StoredEntry]) -> Folded:
    folded = None
    for line, episode in history(lines):
        played_at = folded.played_at if folded and episode.entry["kind"] not in GAME_KINDS else line.at
        timing = timed(folded.timing if folded else None, episode, line.at)
        folded = Folded(episode, folded.first if folded else line, line, played_at, timing)
    assert folded
    return folded


def load(connection: Connection, episode_id: int, folded: Folded | None = None) -> Log:
    """`folded` saves folding it again, if the log has not grown since."""
    latest = select(entries.c.hash).filter_by(episode_id=episode_id).order_by(entries.c.number.desc()).limit(1)
    if not (folded and folded.last.hash == connection.scalar(latest)):
        folded = fold(lines_of(connection, episode_id))
    return Log(episode_info(connection, episode_id, folded.episode), *folded)
