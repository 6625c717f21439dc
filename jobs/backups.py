"""The slow parts of backing up and restoring."""

from pathlib import Path

from jobs.worker import Task
from models.backups import kept
from models.backups.archive import made_at


def keep(_: Task, data: Path, why: kept.Why) -> kept.Backup:
    from models.backups.restore import would_restore

    # What a restore replaces is kept even if it is damaged.
    return kept.keep(data, why, None if why == "restore" else would_restore)


def stage(_: Task, file: Path, staged: Path) -> dict[str, int]:
    made_at(file)
    # Imported late, so that a wrong file is refused without waiting for SQLAlchemy to load.
    from models.backups import restore

    return {"at": restore.stage(file, staged)}
