"""The slow parts of backing up and restoring, as `jobs.runner` calls them."""

from pathlib import Path

from jobs.worker import Task
from models.backups import kept
from models.backups.archive import made_at


def keep(_: Task, data: str, why: kept.Why) -> kept.Backup:
    return kept.keep(Path(data), why)


def stage(_: Task, file: str, staged: str) -> dict[str, int]:
    made_at(Path(file))
    # Not sooner: neither a backup nor the refusal of a wrong file need wait for the rules and SQLAlchemy to load.
    from models.backups import restore

    return {"at": restore.stage(Path(file), Path(staged))}
