"""Adding a whole roster without holding up the show.

SQLite has one writer, and a move must never wait long for it. So rows go in a few at a time, unlisted, and one last
small write lists them all. Rows left by a killed import stay unlisted, and the next import or start deletes them.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

from filelock import FileLock, Timeout
from sqlalchemy import Connection, func, select

from games.refusal import Refusal
from models.database.file import Database
from models.database.settings import note_in_journal, save_setting, setting
from models.database.tables import contestants
from models.imports.rows import Person
from models.office.known import KnownPeople
from models.office.people import LAST_BATCH, STAGED, half_imported, identity, indexed
from models.progress import Progress, no_progress

AT_A_TIME: Final = 200


def newcomers(database: Database | None, people: Sequence[Person]) -> list[Person]:
    """Those who are not listed, and were never corrected, merged or erased. Each is given once."""
    new: dict[tuple[str, ...], Person] = {}
    for person in people:
        new.setdefault(identity(person["name"], person["hometown"]), person)
    if database is None:
        return list(new.values())
    with database.read() as connection:
        known = KnownPeople(connection)
    return [person for person in new.values() if not known.includes(person["name"], person["hometown"])]


def add_all(database: Database, people: Sequence[Person], by: str, progress: Progress = no_progress) -> int:
    """Returns how many were new."""
    with _alone(database):
        _clear(database)
        new = newcomers(database, people)
        with database.read() as connection:
            batch = setting(connection, LAST_BATCH, 0) + 1
        for start in range(0, len(new), AT_A_TIME):
            rows = [{**indexed(person), "batch": batch} for person in new[start : start + AT_A_TIME]]
            with _briefly(database) as connection:
                connection.execute(contestants.insert(), rows)
            progress(start / len(new))
        with database.write() as connection:
            if connection.scalar(select(func.count()).where(contestants.c.batch == batch)) != len(new):
                raise Refusal("import_overtaken", "The records were replaced during the import. Nobody was added.")
            save_setting(connection, LAST_BATCH, batch)
            note_in_journal(connection, by, f"Imported a roster of {len(people):,} rows, adding {len(new):,}")
    return len(new)


def tidy(database: Database) -> None:
    with _alone(database):
        _clear(database)


def _clear(database: Database) -> None:
    with database.read() as connection:
        more = half_imported(connection)
    some = select(contestants.c.id).where(STAGED).limit(AT_A_TIME)
    while more:
        with _briefly(database) as connection:
            more = connection.execute(contestants.delete().where(contestants.c.id.in_(some))).rowcount > 0


@contextmanager
def _briefly(database: Database) -> Iterator[Connection]:
    """Pauses after the write. A move that is waiting checks the lock only now and then, and must find it free."""
    began = time.monotonic()
    with database.write() as connection:
        yield connection
    time.sleep(min(2 * (time.monotonic() - began), 0.1))


@contextmanager
def _alone(database: Database) -> Iterator[None]:
    try:
        with FileLock(database.data / "import.lock", blocking=False):
            yield
    except Timeout:
        raise Refusal("import_running", "Another import is running. Try again when it has finished.") from None
