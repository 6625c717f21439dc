"""Putting unpacked records and folders in the place of the present ones, all or nothing.

The records go in as one SQLite transaction, and name the folder that they came from. That commit decides it: if the
process dies before the shows, themes and logos have followed, whoever next opens the database moves them.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Final

from filelock import FileLock

from games.refusal import NotSaved
from models.backups.archive import DATABASE, FOLDERS

STAGING: Final = "restoring"
CAME_FROM: Final = "restored_from"  # a setting


def swap_records(data: Path, staged: Path) -> None:
    # Not a rename: other processes may have the database open.
    try:
        with closing(sqlite3.connect(staged / DATABASE)) as new, closing(sqlite3.connect(data / DATABASE)) as present:
            present.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
            new.backup(present, progress=_give_up_if_busy)
    except sqlite3.Error as error:
        raise NotSaved("not_saved", f"The backup could not be put in place, so nothing changed: {error}.") from error


def _give_up_if_busy(status: int, *_: int) -> None:
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("something else is writing to the records")


def swap_folders(data: Path, came_from: str) -> None:
    """May be stopped at any point, and run again."""
    with FileLock(data / "restoring.lock"):
        for staged in (data / STAGING).glob("*"):
            if staged.name == came_from:
                for name in FOLDERS:
                    if (staged / name).exists():
                        if (data / name).exists() or (data / name).is_symlink():
                            (data / name).rename(staged / f"old-{name}")
                        (staged / name).rename(data / name)
                shutil.rmtree(staged, ignore_errors=True)
