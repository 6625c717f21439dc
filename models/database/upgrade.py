"""Making a new database, and bringing an older one up to this release."""

import sqlite3
from pathlib import Path
from typing import TYPE_CHECKING, Final

from sqlalchemy import Connection, event, inspect, text

import migrations
from games.refusal import BadInput, Refusal
from models.backups.kept import keep
from models.database.tables import metadata

if TYPE_CHECKING:
    from models.database.file import Database

FOLDER: Final = Path(migrations.__file__).parent
# Revisions are numbered files. Reading the folder spares every ordinary start the import of Alembic.
REVISIONS: Final = sorted(file.name[:4] for file in (FOLDER / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def bring_up_to_date(database: "Database") -> None:
    with database.read() as connection:
        revision = revision_of(connection)
    if revision == REVISIONS[-1]:
        return
    if revision is not None and revision not in REVISIONS:
        raise BadInput("newer_database", f"{database.path} is from a newer Pay Cards. Upgrade Pay Cards to open it.")
    if revision is None:
        with database.write() as connection:
            if revision_of(connection) is None:
                _create(connection)
        return
    keep(database.data, "upgrade")
    # SQLite alters a table by dropping it for a copy, and with foreign keys on, the drop would cascade to the logs.
    event.listen(database.engine, "checkout", _without_foreign_keys)
    try:
        with database.write() as connection:
            migrate(connection)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Refusal("upgrade_failed", f"{database.path} could not be upgraded, and is as it was.")
    finally:
        event.remove(database.engine, "checkout", _without_foreign_keys)
        database.close()


def _without_foreign_keys(connection: sqlite3.Connection, *_: object) -> None:
    connection.execute("PRAGMA foreign_keys=OFF")


def _create(connection: Connection) -> None:
    """A test holds this equal to running every revision."""
    metadata.create_all(connection)
    connection.execute(text("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)"))
    connection.execute(text("INSERT INTO alembic_version VALUES (:head)"), {"head": REVISIONS[-1]})


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
