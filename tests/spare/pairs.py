"""A real spare, and ways to compare it with its main server from outside."""

import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from models.spare.files import listing
from tests.servers import KEY, Server, eventually


class Spare(Server):
    def __init__(self, data, follow, *options, key=KEY):
        super().__init__(data, "--follow", follow, "--no-board", *options, key=key, command="spare")

    def start(self):
        """It opens no real browser."""
        return super().start(env={**os.environ, "BROWSER": f'"{Path(sys.executable).as_posix()}" -S -c "" %s'})


def is_in_step(main):
    return main.get("/api/spare") == {"spare": {"in_step": True}}


def records_in(data):
    with closing(sqlite3.connect(f"{(data / 'paycards.db').as_uri()}?mode=ro", uri=True)) as records:
        records.execute("BEGIN")
        tables = records.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: records.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in tables}


def contents(data):
    # The spare's keys also hold the main server's PAYCARDS_KEY.
    return records_in(data), {name: (data / name).read_bytes() for name in listing(data) if name != "keys.json"}


def assert_caught_up(main, spare):
    """Whenever the main server says "in step" and is at rest, the two are equal. A backup may write at any time."""
    while True:
        before = contents(main.data)
        eventually(lambda: is_in_step(main))
        copy = contents(spare.data)
        if contents(main.data) == before and is_in_step(main):
            assert copy == before
            return


def journal(server):
    return [line[-1] for line in records_in(server.data)["journal"]]
