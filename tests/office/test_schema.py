import sqlite3
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from games.refusal import BadInput
from models.database.file import Database
from models.database.upgrade import FOLDER, REVISIONS, revision_of, to_head


def schema(path):
    """Each table's columns, foreign keys and options, and each index's own SQL."""
    tables = "FROM sqlite_master m, pragma_{}(m.name) p WHERE m.type = 'table' AND m.name != 'alembic_version'"
    questions = (
        f"SELECT m.name, p.* {tables.format('table_info')}",
        f'SELECT m.name, p."from", p."table", p."to", p.on_delete {tables.format("foreign_key_list")}',
        "SELECT name, sql LIKE '%AUTOINCREMENT%', sql LIKE '%WITHOUT ROWID%' FROM sqlite_master WHERE type = 'table'",
        "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name != 'alembic_version'",
    )
    with closing(sqlite3.connect(path)) as connection:
        return [set(connection.execute(question)) for question in questions]


def test_running_every_revision_gives_the_same_tables_as_a_first_start(tmp_path):
    Database(tmp_path).close()
    engine = create_engine(f"sqlite:///{tmp_path / 'migrated.db'}")
    with engine.begin() as connection:
        to_head(connection, "upgrade")
        assert revision_of(connection) == REVISIONS[-1]
    engine.dispose()
    assert schema(tmp_path / "migrated.db") == schema(tmp_path / "paycards.db")


def test_records_from_a_newer_release_are_refused(tmp_path):
    Database(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "paycards.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(BadInput, match="newer Pay Cards"):
        Database(tmp_path)


def test_each_revisions_file_begins_with_its_number():
    assert [script.revision for script in ScriptDirectory(FOLDER).walk_revisions()] == REVISIONS[::-1]
