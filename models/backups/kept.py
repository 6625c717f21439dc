"""The backups that a data folder keeps, and their rotation."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Final, Literal, cast

from filelock import FileLock
from typing_extensions import TypedDict

from games.refusal import NotFound
from models.backups.archive import pack
from models.files import replacing, scratch_folder

Why = Literal["manual", "episode", "restore", "upgrade", "spare"]

# Each kind has its own limit, so that a busy tape day cannot push out the backup made before an upgrade.
# One made before becoming a spare may hold moves that are nowhere else.
KEPT: Final[dict[Why, int]] = {"manual": 20, "episode": 20, "restore": 5, "upgrade": 5, "spare": sys.maxsize}
# Not ".zip", which some browsers unpack as they download.
_NAME: Final = re.compile(rf"[0-9-]{{17,24}}-({'|'.join(KEPT)})\.paycards")


class Backup(TypedDict):
    name: str
    why: Why
    at: int
    size: int


def folder_of(data: Path) -> Path:
    return data / "backups"


def kept(data: Path) -> list[Backup]:
    """Newest first."""
    found: list[Backup] = []
    for file in folder_of(data).glob("*.paycards"):
        if named := _NAME.fullmatch(file.name):
            with suppress(FileNotFoundError):  # rotated away just now
                status = file.stat()
                at = round(status.st_mtime * 1000)
                found.append({"name": file.name, "why": cast(Why, named[1]), "at": at, "size": status.st_size})
    return sorted(found, key=lambda backup: backup["at"], reverse=True)


def kept_file(data: Path, name: str) -> Path:
    if not (_NAME.fullmatch(name) and (folder_of(data) / name).is_file()):
        raise NotFound("no_such_backup", "There is no such backup. It may have made way for a newer one.")
    return folder_of(data) / name


def stamp() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"[:-3]


def keep(data: Path, why: Why, check: Callable[[Path], None] | None = None) -> Backup:
    """Makes a backup. It gets its name only once it is whole and has passed `check`. Old ones go after that."""
    folder = folder_of(data)
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / ".lock"):
        name = f"{stamp()}-{why}.paycards"
        with scratch_folder(folder / ".scratch") as scratch:
            with replacing(scratch / name) as draft:
                pack(data, draft, scratch)
            if check:
                check(scratch / name)
            (scratch / name).replace(folder / name)
        # By name, since after the clock has been put back the new one is not the latest.
        alike = {backup["name"]: backup for backup in kept(data) if backup["why"] == why}
        made = alike.pop(name)
        for old in list(alike)[KEPT[why] - 1 :]:
            with suppress(OSError):  # Windows will not delete one that is being downloaded
                (folder / old).unlink()
        return made
