"""Previewing and importing a sign-up list."""

from contextlib import closing
from pathlib import Path
from typing import Any, Final

from jobs.worker import Task
from models.database.file import Database
from models.imports import importing
from models.imports.roster_file import read_roster

_SAMPLE: Final = 50


def preview(task: Task, data: Path, upload: Path) -> dict[str, Any]:
    roster = read_roster(upload.replace(task.folder / "upload.roster"), task.progress)
    with closing(Database(data)) as database:
        new = importing.newcomers(database, roster.people)
    rows, repeated = len(roster.people), roster.repeated
    counts = {"rows": rows, "new": len(new), "known": rows - repeated - len(new), "repeated": repeated}
    left_out = {"ignored": roster.ignored, "remarks": roster.remarks}
    return {"preview": task.folder.name, **counts, **left_out, "sample": new[:_SAMPLE]}


def add_people(task: Task, data: Path, upload: Path, by: str) -> dict[str, Any]:
    roster = read_roster(upload, lambda read: task.progress(read / 3))
    with closing(Database(data)) as database:
        added = importing.add_all(database, roster.people, by, lambda done: task.progress((1 + 2 * done) / 3))
    upload.unlink(missing_ok=True)
    return {"added": added}


def tidy(_: Task, data: Path) -> dict[str, Any]:
    with closing(Database(data)) as database:
        importing.tidy(database)
    return {}
