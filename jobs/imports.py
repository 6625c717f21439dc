"""Previewing and importing a sign-up list."""

from contextlib import closing
from pathlib import Path
from typing import Any

from jobs.worker import Task
from models.database.file import Database
from models.imports import importing
from models.imports.choices import Choices
from models.imports.preview import preview_of
from models.imports.roster_file import examine_roster, read_roster


def preview(task: Task, data: Path, upload: Path, choices: Choices | None) -> dict[str, Any]:
    """There are no choices in a file's first preview."""
    try:
        roster = examine_roster(upload, choices, task.progress)
    except Exception:
        if choices is None:
            upload.unlink(missing_ok=True)
        raise
    with closing(Database(data)) as database:
        new = importing.newcomers(database, roster.people)
    return {"preview": task.folder.name, "upload": upload.name, **preview_of(roster, choices or Choices(), new)}


def add_people(task: Task, data: Path, upload: Path, choices: Choices, by: str) -> dict[str, Any]:
    roster = read_roster(upload, choices, lambda read: task.progress(read / 3))
    with closing(Database(data)) as database:
        added = importing.add_all(database, roster.people, by, lambda done: task.progress((1 + 2 * done) / 3))
    upload.unlink(missing_ok=True)
    return {"added": added}


def tidy(_: Task, data: Path) -> dict[str, Any]:
    with closing(Database(data)) as database:
        importing.tidy(database)
    return {}
