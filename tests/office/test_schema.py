import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import create_engine

from games.refusal import BadInput
from models.database.file import Database
from models.database.upgrade import REVISIONS, migrate, revision_of


def schema(path):
    """Each table's and index's own SQL, with its clauses in any order."""
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT name, sql FROM sqlite_master WHERE tbl_name != 'alembic_version'")
        columns = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
        clauses = {name: sorted(re.split(r"\s*,?\s*\n\s*", (sql or "").strip())) for name, sql in rows}
        return clauses, connection.execute(columns).fetchall()


def test_running_every_revision_gives_the_same_tables_as_a_first_start(tmp_path):
    Database(tmp_path).close()
    engine = create_engine(f"sqlite:///{tmp_path / 'migrated.db'}")
    with engine.begin() as connection:
        migrate(connection)
        assert revision_of(connection) == REVISIONS[-1]
    engine.dispose()
    assert schema(tmp_path / "migrated.db") == schema(tmp_path / "paycards.db")


def test_records_from_a_newer_release_are_refused(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "paycards.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInput, match="newer Pay Cards"):
        Database(tmp_path)
