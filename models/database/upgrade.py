"""Making a new database, and bringing an older one up to this release."""

from pathlib import Path
from typing import Final, Literal

from sqlalchemy import Connection, inspect

import migrations
from games.refusal import BadInput, Refusal
from models.backups.kept import keep
from models.database.tables import metadata

FOLDER: Final = Path(migrations.__file__).parent
# Alembic is imported only when there is work for it, since it would be a sixth of the time that any command takes.
REVISIONS: Final = sorted(file.name.partition("_")[0] for file in FOLDER.glob("versions/[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def bring_up_to_date(connection: Connection, path: Path) -> None:
    """All in one transaction, after a backup. The connection is for this alone, since it loses its foreign keys."""
    revision = revision_of(connection)
    if revision is not None and revision not in REVISIONS:
        raise BadInput("newer_database", f"{path} is from a newer Pay Cards. Upgrade Pay Cards to open it.")
    if revision is not None:
        keep(path.parent, "upgrade")
    # SQLite alters a table by dropping it for a copy, and with foreign keys on, the drop would cascade to the logs.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    if revision_of(connection) is None:  # A test holds this equal to running every revision.
        metadata.create_all(connection)
        to_head(connection, "stamp")
    else:
        to_head(connection, "upgrade")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("upgrade_failed", f"{path} could not be upgraded, and is as it was.")
    connection.commit()


def to_head(connection: Connection, how: Literal["stamp", "upgrade"]) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    (command.stamp if how == "stamp" else command.upgrade)(config, "head")
