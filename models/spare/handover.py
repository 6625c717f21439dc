"""What is written when a spare takes over, and what the server that it replaced alone had."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final

from games.wording.prose import counted, listed
from models.backups.archive import DATABASE
from models.database.file import Database
from models.database.settings import note_in_journal
from models.database.tables import entries, metadata, receipts
from models.episodes.on_air import OnAir
from models.spare.notes import MainNotes, Marks, StandbyNotes, proof_of

_SEQ: Final = """SELECT max(
    coalesce((SELECT max(seq) FROM entries WHERE episode_id = (SELECT max(id) FROM episodes)), 0),
    coalesce((SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'seq'), 0)
)"""


def marks_of(database: Path) -> Marks | None:
    """None if there are no records there that can be read."""
    # The logs are slow to count, and `seq` speaks for them.
    tables = metadata.tables.keys() - {entries.name, receipts.name}
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)) as records:
            present = tables & {name for (name,) in records.execute("SELECT name FROM sqlite_master")}
            rows = {name: records.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in sorted(present)}
            return Marks(seq=records.execute(_SEQ).fetchone()[0], rows=rows)
    except sqlite3.Error:
        return None


def stop_standing_by(data: Path, notes: StandbyNotes, by: str, what: str, taking_over: bool) -> None:
    """Makes the folder a main server's. Only `taking_over` calls the screens here and stops the other computer."""
    marks, main = marks_of(data / DATABASE), MainNotes.of(data)
    with closing(Database(data)) as database:
        log = OnAir(database).log  # It refuses a damaged log, before anything has changed.
        database.stands_by = False
        with database.write() as connection:
            note_in_journal(connection, by, what)
    if notes.copied:
        main.clock_ahead, main.clock_episode = notes.clock_ahead, log.first.hash if log else ""
    if taking_over and marks:
        main.takeovers[proof_of(notes.key)] = marks
    main.spare, main.took_over_from = None, notes.main if taking_over else ""
    main.save(data)
    (data / notes.FILE).unlink(missing_ok=True)


def had_alone(own: Marks, taken_over: Marks) -> list[str]:
    more = {table: count - taken_over.rows.get(table, 0) for table, count in own.rows.items()}
    alone = [f"{counted(count, 'new record')} in {table}" for table, count in more.items() if count > 0]
    if own.seq > taken_over.seq:
        alone.insert(0, counted(own.seq - taken_over.seq, "move"))
    return alone


def report_on(alone: list[str], backup: str) -> str:
    had = f"alone had {listed(alone)}. Nothing was merged" if alone else "had no move that the spare lacked"
    return f"The old main server {had}. All that it had is in its backup {backup}."
