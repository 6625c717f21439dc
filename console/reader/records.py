"""What a route can reach when the reader runs it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, cast

from flask import Flask, current_app
from werkzeug.local import LocalProxy

from console.edit_suite.recordings import Recordings
from models.database.reading import ReadOnlyDatabase
from models.shows.library import Shows


@dataclass(frozen=True)
class Records:
    """In the reader, `services` is this too, so code that needs only these parts runs in either process."""

    data: Path
    database: ReadOnlyDatabase
    shows: Shows
    recordings: Recordings

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"The reader has no “{name}”. A route that needs it must be marked `from_memory`.")


records = cast(Records, LocalProxy(lambda: current_app.extensions["records"]))


def open_records(app: Flask, data: Path) -> None:
    database = ReadOnlyDatabase(data)
    app.extensions["services"] = app.extensions["records"] = Records(data, database, Shows(data), Recordings(database))
