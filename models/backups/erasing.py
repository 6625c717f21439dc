"""Carrying erasures into the backups that are kept, and into any backup that is restored."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from filelock import FileLock
from sqlalchemy import Connection, select
from sqlalchemy.exc import DatabaseError

from games.refusal import Refusal
from models.backups.archive import DATABASE, unpack
from models.backups.kept import folder_of, kept
from models.backups.swap import CAME_FROM
from models.database.file import Database
from models.database.settings import note_in_journal, setting
from models.database.tables import contestants, episodes, erasures, former_names, journal
from models.files import replacing, scratch_folder, write_whole
from models.office.erasure import copy_redactions, forget
from models.office.known import digest_of
from models.office.people import LISTED, erased_people, identity
from models.progress import Progress, no_progress

# The erasures that have been through the kept backups. It also outlives a database that is lost.
_CARRIED: Final = "erasures.json"


class Erasure(NamedTuple):
    contestant_id: int
    salt: str
    digest: str


class Carried(NamedTuple):
    erasures: set[Erasure]
    missed: list[str]  # copies of the records, within the data folder, that could not be changed


def _erasures_in(connection: Connection) -> set[Erasure]:
    return set(map(Erasure._make, connection.execute(select(*erasures.c[Erasure._fields]))))


def carried(data: Path) -> Carried:
    try:
        stored = orjson.loads((folder_of(data) / _CARRIED).read_bytes())
        missed = [name for name in stored["missed"] if (data / name).exists()]
        return Carried(set(map(Erasure._make, stored["erasures"])), missed)
    except (OSError, ValueError, LookupError, TypeError):
        return Carried(set(), [])


def is_pending(database: Database) -> bool:
    """Whether an erasure has yet to go through the kept backups. A kill leaves this true."""
    with database.read() as connection:
        return not _erasures_in(connection) <= carried(database.data).erasures


def erase_from_kept(database: Database, progress: Progress = no_progress) -> None:
    """May be stopped at any point, and run again. A backup that holds nobody erased is left as it is."""
    folder, missed = folder_of(database.data), []
    folder.mkdir(mode=0o700, exist_ok=True)
    with database.read() as connection:
        to_carry = _erasures_in(connection)
    lock = FileLock(folder / ".lock")
    with lock:  # A backup that was begun before the erasure has to be finished first.
        shutil.rmtree(folder / ".scratch", ignore_errors=True)
        backups = [folder / backup["name"] for backup in kept(database.data)]
    for done, file in enumerate(backups):
        progress(done / len(backups))
        with lock:
            try:
                _erase_from_file(file, database)
            except (Refusal, OSError, DatabaseError, sqlite3.Error):
                missed.append(f"{folder.name}/{file.name}")
    for set_aside in ("backups/*-damaged", "replaced-*.db"):
        missed += [path.relative_to(database.data).as_posix() for path in database.data.glob(set_aside)]
    write_whole(folder / _CARRIED, orjson.dumps({"erasures": sorted(map(tuple, to_carry)), "missed": missed}))


def _erase_from_file(file: Path, database: Database) -> None:
    with scratch_folder(file.with_name(".erasing")) as scratch:
        unpack(file, scratch)
        with closing(Database(scratch)) as backup, backup.write() as old, database.read() as present:
            if not erase_again(old, present, set()):
                return
        # A fresh copy has no freed pages, where old text could linger.
        with closing(sqlite3.connect(scratch / DATABASE)) as records:
            records.execute("VACUUM INTO ?", [str(scratch / "erased.db")])
        made, new = file.stat(), scratch / file.name
        with replacing(new) as draft:
            _copy_with_records(file, draft, scratch / "erased.db")
        os.utime(new, ns=(made.st_atime_ns, made.st_mtime_ns))  # Backups are listed and rotated by this time.
        new.replace(file)


def _copy_with_records(file: Path, copy: Path, records: Path) -> None:
    with ZipFile(file) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=3) as new:
        for member in old.infolist():
            if member.filename == DATABASE:
                new.write(records, DATABASE)
            else:
                new.writestr(member, old.read(member))


def erase_from_restored(data: Path, staged: Database) -> None:
    """For records that are about to replace those in `data`, so that a restore brings back nobody who was erased."""
    with closing(Database(data)) as database, database.read() as present, staged.write() as old:
        erase_again(old, present, carried(data).erasures)


def erase_again(old: Connection, present: Connection, also: set[Erasure]) -> bool:
    """Erases from `old` records whoever has been erased since, and returns whether that changed them."""
    since = (_erasures_in(present) | also) - _erasures_in(old)
    if not since:
        return False
    old.execute(erasures.insert(), [erasure._asdict() for erasure in sorted(since)])
    same_ids = _grew_into(old, present)
    copied = copy_redactions(old, present, same_ids)
    found = erased_people(present) if same_ids else _recognised(old, present, since)
    listed = old.execute(select(contestants.c.id, contestants.c.merged_into).where(~contestants.c.erased))
    people = {merged_into or contestant for contestant, merged_into in listed if contestant in found}
    for contestant in sorted(people):
        forget(old, contestant)
        note_in_journal(old, "Pay Cards", f"Erased contestant {contestant}, who was erased after this backup was made")
    return bool(people or copied)


def _grew_into(old: Connection, present: Connection) -> bool:
    """Whether `old` is an earlier state of the very same records, so that an id means one person in both."""
    if setting(old, CAME_FROM) != setting(present, CAME_FROM):
        return False
    for moments in (select(journal.c.id, journal.c.at), select(episodes.c.id, episodes.c.started_at)):
        row_id = moments.selected_columns.id
        if last := old.execute(moments.order_by(row_id.desc()).limit(1)).first():
            return present.execute(moments.where(row_id == last.id)).first() == last
    return False


def _recognised(old: Connection, present: Connection, since: set[Erasure]) -> set[int]:
    """By name and hometown. Where a namesake is still listed, the id has to match as well."""
    still_listed = present.execute(select(contestants.c.name, contestants.c.hometown).where(LISTED))
    namesakes = {identity(*person) for person in still_listed}
    salts, digests = {erasure.salt for erasure in since}, {erasure.digest for erasure in since}
    found = set()
    every_spelling = select(*contestants.c["id", "name", "hometown"]).union(select(former_names))
    for contestant, name, hometown in old.execute(every_spelling):
        for salt in salts:
            digest = digest_of(salt, name, hometown)
            only_one_so_named = digest in digests and identity(name, hometown) not in namesakes
            if only_one_so_named or Erasure(contestant, salt, digest) in since:
                found.add(contestant)
    return found
