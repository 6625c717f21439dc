"""Restoring a backup: unpack it aside, prove that it opens, and only then let it take over."""

import secrets
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Final

from sqlalchemy import Connection, select

from games.engine.entries import Entry
from games.refusal import BadInput, NotSaved, Refusal
from games.views.roles import LIVE, Views
from models.backups.archive import DATABASE, FOLDERS, damaged, from_the_future, unpack
from models.backups.erasing import erase_from_restored
from models.backups.kept import Why, folder_of, keep, stamp
from models.backups.swap import CAME_FROM, STAGING, swap_records
from models.clock import wall_time
from models.database.file import Database
from models.database.settings import note_in_journal, save_setting, setting
from models.database.tables import metadata
from models.database.upgrade import REVISIONS
from models.episodes.log import BrokenChain
from models.episodes.on_air import ExtraWrite, OnAir

TAKEN: Final = "A backup was taken"
RESTORED_AT: Final = "restored_at"  # a setting


def put_on_record(
    on_air: OnAir, by: str, what: str, enter: Callable[[Entry, str, ExtraWrite], None] | None = None
) -> None:
    """Writes to the journal, and also to the log of an episode in play, since a backup holds face-down cards."""

    def note(connection: Connection, _episode: int = 0) -> None:
        note_in_journal(connection, by, what)

    if on_air.log and not on_air.log.episode.game.finished:
        (enter or on_air.enter)({"kind": "backup", "text": what}, by, note)
    else:
        with on_air.database.write() as connection:
            note(connection)


def staging(data: Path) -> Path:
    """An empty folder to unpack into, for whoever has claimed the data folder."""
    staged = data / STAGING / secrets.token_hex(8)
    staged.mkdir(mode=0o700, parents=True)
    return staged


def clear_staging(database: Database) -> None:
    database.finish_restore()
    shutil.rmtree(database.data / STAGING, ignore_errors=True)


def stage(file: Path, staged: Path) -> int:
    """Unpacks and checks a backup, and brings its records up to this release. Returns when it was made."""
    at = unpack(file, staged)
    try:
        _check_file(staged / DATABASE)
        with closing(Database(staged)) as database:
            _check_records(database)
    except Exception as error:
        if isinstance(error, NotSaved) or (isinstance(error, Refusal) and error.code.endswith("_backup")):
            raise
        if isinstance(error, BrokenChain):
            raise damaged(f"entry {error.number} of its last episode has been altered") from error
        # Records that have been tampered with can make the rules raise nearly anything.
        raise damaged("its records cannot be read") from error
    return at


def would_restore(file: Path) -> None:
    """Tries a new backup beside itself, so that one that could not be restored is never kept."""
    (trial := file.with_name("trial")).mkdir()
    try:
        stage(file, trial)
    except BadInput as refusal:
        cause = "The records are damaged, so a backup of them would not restore. None was made."
        raise Refusal("records_damaged", f"{cause} “paycards verify” says where.") from refusal


def _check_file(path: Path) -> None:
    with closing(sqlite3.connect(path)) as records:
        # A trigger or a view could run SQL of its own in the middle of a show.
        if records.execute("SELECT 1 FROM sqlite_master WHERE type IN ('trigger', 'view')").fetchone():
            raise damaged("its database is not one that Pay Cards made")
        if records.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise damaged("its database fails SQLite’s own check")
        if records.execute("SELECT version_num FROM alembic_version").fetchone()[0] not in REVISIONS:
            raise from_the_future()


def _check_records(database: Database) -> None:
    """Does what the server will do with them. Earlier episodes are for `paycards verify`."""
    on_air = OnAir(database)
    with database.read() as connection:
        for table in metadata.sorted_tables:
            connection.execute(select(table).limit(1)).all()
        output = LIVE | setting(connection, "output", {})
        if log := on_air.log:
            Views(log.episode, log.info, on_air.seq, output).operator()


def take_over(data: Path, staged: Path, made_at: int, seq: int, by: str) -> None:
    """Commits the staged records. `seq` is the highest that any screen has seen."""
    with closing(Database(staged)) as database:
        erase_from_restored(data, database)
        on_air = OnAir(database)
        on_air.seq = max(seq, on_air.seq) + 1
        with database.write() as connection:
            save_setting(connection, "seq", on_air.seq)
            save_setting(connection, CAME_FROM, staged.name)
            save_setting(connection, RESTORED_AT, wall_time())
        made = datetime.fromtimestamp(made_at / 1000).astimezone()
        put_on_record(on_air, by, f"The records were restored from a backup made on {made:%Y-%m-%d at %H:%M %Z}")
    swap_records(data, staged)


def restore_at_rest(data: Path, file: Path, by: str) -> Path | None:
    """For a claimed folder with no server. Returns where what it held before has been kept."""
    staged = staging(data)
    try:
        made_at = stage(file, staged)
        seq, before = back_up_first(data, "restore")
    except BaseException:
        shutil.rmtree(staged, ignore_errors=True)
        raise
    with closing(Database(data)) as database:
        try:
            take_over(data, staged, made_at, seq, by)
        finally:
            clear_staging(database)
    return before


def back_up_first(data: Path, why: Why) -> tuple[int, Path | None]:
    """Keeps what is about to be replaced, even if it is damaged. Returns its `seq`, and where it has been kept."""
    if not any((data / name).exists() for name in (DATABASE, *FOLDERS)):
        return 0, None
    seq = 0
    try:
        with closing(Database(data)) as database:
            # The last episode may be damaged. That must not stop the restore.
            with suppress(Exception):
                seq = OnAir(database).seq
            return seq, folder_of(data) / keep(data, why)["name"]
    except Refusal as refusal:
        if refusal.code != "bad_database":
            raise
    wreck = folder_of(data) / f"{stamp()}-damaged"
    wreck.mkdir(parents=True)
    for name in FOLDERS:
        if (data / name).is_dir():
            shutil.copytree(data / name, wreck / name)
    for path in sorted(data.glob(f"{DATABASE}*"), reverse=True):
        path.rename(wreck / path.name)
    return seq, wreck
