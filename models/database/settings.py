"""Settings that belong to the production rather than to a show, and the journal of what was done to it."""

from typing import Any

import orjson
from sqlalchemy import Connection, select
from sqlalchemy.dialects.sqlite import insert

from models.clock import wall_time
from models.database.tables import journal, settings


def setting(connection: Connection, key: str, default: Any = None) -> Any:
    stored = connection.scalar(select(settings.c.value).where(settings.c.key == key))
    return default if stored is None else orjson.loads(stored)


def save_setting(connection: Connection, key: str, value: Any) -> None:
    stored = {"value": orjson.dumps(value).decode()}
    connection.execute(insert(settings).values(key=key, **stored).on_conflict_do_update(["key"], set_=stored))


def note_in_journal(connection: Connection, by: str, what: str) -> None:
    connection.execute(journal.insert().values(at=wall_time(), by=by, what=what))
