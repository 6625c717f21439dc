"""Making a new database, and bringing an older one up to this release."""

from pathlib import Path
from typing import Final

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

import migrations
from games.refusal import BadInput, Refusal
from models.backups.kept import keep
from models.database.tables import metadata

FOLDER: Final = Path(migrations.__file__).parent
REVISIONS: Final = [script.revision for script in ScriptDirectory(FOLDER).walk_revisions()][::-1]


def revision_of(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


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
        command.stamp(_config(connection), "head")
    else:
        migrate(connection)
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal("upgrade_failed", f"{path} could not be upgraded, and is as it was.")
    connection.commit()


def migrate(connection: Connection) -> None:
    command.upgrade(_config(connection), "head")


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    return config
