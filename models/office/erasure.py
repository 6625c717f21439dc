"""Erasing a person from the records. `models/backups/erasing.py` does the same to each backup."""

import sqlite3
from contextlib import closing
from typing import Any, Final

import orjson
from sqlalchemy import Connection, func, select, true, tuple_, union, update

from games.refusal import Refusal
from models.database.file import Database
from models.database.settings import note_in_journal, save_setting, setting
from models.database.tables import (
    attendance,
    challengers,
    contestants,
    entries,
    episodes,
    former_names,
    journal,
    payments,
    photos,
    seats,
    tournaments,
)
from models.episodes.continuing import waiting_players
from models.episodes.log import StoredEntry
from models.office.known import remember_erased
from models.office.people import FIELDS, find_unmerged
from models.office.redaction import ERASED, Redactor, full_names, name_parts
from models.office.roster import appearances
from models.shows.graphics import reword_graphics
from models.tournaments.absences import withdraw_everywhere

_FREE_TEXT: Final = (contestants.c.notes, contestants.c.introduction, payments.c.reference, tournaments.c.name)


def erase(connection: Connection, contestant: int, by: str) -> set[int]:
    """Returns the episodes that showed or named them."""
    find_unmerged(connection, contestant)
    latest = connection.execute(appearances(contestant)).first()
    if latest and latest.status == "unfinished":
        raise Refusal("episode_on_air", "They are playing now. Finish or abandon the episode first.")
    if contestant in waiting_players(connection):
        raise Refusal("match_waiting", "Their match is to be continued. Finish it, or void it, first.")
    note_in_journal(connection, by, f"Erased contestant {contestant}")
    return forget(connection, contestant)


def forget(connection: Connection, contestant: int) -> set[int]:
    """Everything that says who they were goes. Their episodes and money stay, under a number."""
    same_person = (contestants.c.id == contestant) | (contestants.c.merged_into == contestant)
    records = connection.execute(select(contestants).where(same_person)).all()
    ids = [record.id for record in records]
    formerly = connection.execute(select(former_names).where(former_names.c.contestant_id.in_(ids))).all()
    theirs = seats.c.contestant_id == contestant
    seated = connection.execute(select(seats).where(theirs)).all()
    names = {row.name for row in (*records, *formerly, *seated)} | {record.on_air_name for record in records}
    names.discard("")
    alias = f"Erased contestant {contestant}"

    remember_erased(connection, contestant, ((row.name, row.hometown) for row in (*records, *formerly)))
    named_in = _redact_logs(connection, contestant, names, alias)
    _redact_journal(connection, ids, names)
    _redact_other_people(connection, names)
    reword_graphics(connection, Redactor(full_names(names)).redact)
    if message := setting(connection, "message"):
        save_setting(connection, "message", Redactor(names | name_parts(names)).redact(message))
    if output := setting(connection, "output"):
        save_setting(connection, "output", _renamed(output, names, alias))
    withdraw_everywhere(connection, contestant)

    blank = dict.fromkeys((*FIELDS, "search"), "")
    connection.execute(contestants.update().where(same_person).values({**blank, "name": alias, "erased": True}))
    # In a rehearsal they may have been typed in by name.
    stand_in = seats.c.contestant_id.is_(None) & seats.c.name.in_(names)
    for seat in connection.execute(select(seats).where(theirs | stand_in)).all():
        _forget_corrections(connection, seat.episode_id, seat.seat)
        named_in.add(seat.episode_id)
    connection.execute(seats.update().where(theirs | stand_in).values(name=alias, hometown=""))
    paid = tuple_(payments.c.episode_id, payments.c.seat).in_(select(seats.c.episode_id, seats.c.seat).where(theirs))
    connection.execute(payments.update().where(paid).values(reference=""))
    for table in (attendance, challengers, former_names, photos):
        connection.execute(table.delete().where(table.c.contestant_id.in_(ids)))
    return named_in


def copy_redactions(old: Connection, present: Connection, same_ids: bool) -> int:
    """An old backup may not know the spelling that its notes used. Returns how many it took from the present."""
    copied = 0
    reworded = entries.c.words_seal.is_not(None), entries.c.words_seal.regexp_match("^(erased|rewritten):")
    for line in present.execute(select(entries).where(*reworded)):
        same = entries.update().filter_by(episode_id=line.episode_id, number=line.number, hash=line.hash)
        unlike = same.where(entries.c.body != line.body)
        copied += old.execute(unlike.values(body=line.body, words_seal=line.words_seal)).rowcount
    for column in _FREE_TEXT if same_ids else ():
        table = column.table
        for row_id, typed in present.execute(select(table.c.id, column).where(func.instr(column, ERASED) > 0)):
            unlike = update(table).where(table.c.id == row_id, column != "", column != typed)
            copied += old.execute(unlike.values({column: typed})).rowcount
    return copied


def _redact_logs(connection: Connection, contestant: int, names: set[str], alias: str) -> set[int]:
    """A full name goes from every log. A first name or surname alone goes only from the days when they were there."""
    their_episodes = select(seats.c.episode_id).where(seats.c.contestant_id == contestant)
    played = set(connection.scalars(their_episodes))
    their_days = union(
        select(episodes.c.tape_date).where(episodes.c.id.in_(their_episodes)),
        select(attendance.c.tape_date).where(attendance.c.contestant_id == contestant),
    )
    nearby = set(connection.scalars(select(episodes.c.id).where(episodes.c.tape_date.in_(their_days))))
    in_full, in_any_form = full_names(names), names | name_parts(names)
    named_anywhere, changed = Redactor(in_any_form), set()
    with_words = connection.execute(select(entries).where(entries.c.words_seal.is_not(None))).all()
    for line in map(StoredEntry._make, with_words):
        try:
            words = line.words
        except ValueError:
            continue  # damaged, which is for `verify` to report
        if all(isinstance(typed, str) and named_anywhere.redact(typed) == typed for typed in words.values()):
            continue
        others = _other_players(connection, line.episode_id, contestant)
        # Where they played, a name that they share with an opponent may mean them. Elsewhere it means the player.
        keep = others - in_any_form if line.episode_id in played else others | name_parts(others)
        redactor = Redactor(in_any_form if line.episode_id in nearby else in_full, keep)
        redacted = {
            key: redactor.redact(typed) if isinstance(typed, str) else _renamed(typed, names, alias)
            for key, typed in words.items()
        }
        if redacted != words:
            _reword(connection, line, redacted)
            changed.add(line.episode_id)
    return changed


def _other_players(connection: Connection, episode_id: int, contestant: int) -> set[str]:
    others = select(seats.c.name, contestants.c.name).join(contestants).where(contestants.c.id != contestant)
    return {name for row in connection.execute(others.where(seats.c.episode_id == episode_id)) for name in row}


def _reword(connection: Connection, line: StoredEntry, words: dict[str, Any]) -> None:
    previous = connection.scalar(select(entries.c.hash).filter_by(episode_id=line.episode_id, number=line.number - 1))
    new = line.reworded(words, previous or "")
    this = entries.update().filter_by(episode_id=line.episode_id, number=line.number)
    connection.execute(this.values(body=new.body, words_seal=new.words_seal))


def _renamed(shown: Any, names: set[str], alias: str) -> Any:
    """A hall of fame or a poster, as it was shown. A tournament may be named after someone too."""
    if isinstance(shown, list):
        return [_renamed(each, names, alias) for each in shown]
    if not isinstance(shown, dict):
        return shown
    changed = {key: _renamed(value, names, alias) for key, value in shown.items()}
    if changed.get("name") in names:
        changed["name"] = alias
        changed.pop("photo", None)
    for key in changed.keys() & {"title", "text"}:
        if any(name in changed[key] for name in names):
            changed[key] = Redactor(full_names(names)).redact(changed[key])
    return changed


def _redact_journal(connection: Connection, ids: list[int], names: set[str]) -> None:
    """The journal names people in one way only: see `journal_name`."""
    for record in ids:
        for name in sorted(names, key=len, reverse=True):
            named = f"{name} (contestant {record})"
            unnamed = func.replace(journal.c.what, named, f"contestant {record}")
            connection.execute(journal.update().where(func.instr(journal.c.what, named) > 0).values(what=unnamed))


def _redact_other_people(connection: Connection, names: set[str]) -> None:
    """Such as “Sister of Ada Byron”, in someone else's notes."""
    redactor = Redactor(full_names(names))
    for column in _FREE_TEXT:
        table = column.table
        # A namesake's own notes are about the namesake.
        whose = contestants.c.name.not_in(names) if table is contestants else true()
        for row_id, typed in connection.execute(select(table.c.id, column).where(column != "", whose)).all():
            if (redacted := redactor.redact(typed)) != typed:
                connection.execute(update(table).where(table.c.id == row_id).values({column: redacted}))


def _forget_corrections(connection: Connection, episode_id: int, seat: int) -> None:
    here = entries.c.episode_id == episode_id
    for line in connection.execute(select(entries).where(here, entries.c.names.is_not(None))).all():
        if orjson.loads(line.body).get("seat") == seat:
            connection.execute(entries.update().where(here, entries.c.number == line.number).values(names=None))


def flush_old_pages(database: Database) -> bool:
    """Empties the write-ahead log, which still holds what was erased. Returns False, at once, if it is in use."""
    with closing(sqlite3.connect(database.path, timeout=0)) as connection:
        return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
