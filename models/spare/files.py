"""The files that a spare copies: everything in the data folder, but for what belongs to one computer."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Final

from models.files import replacing

# The records go by `wal.py`. A name that starts with a dot is left out wherever it is.
_OWN: Final = re.compile(
    r"paycards\.db.*|replaced-.*\.db|server\..*|.*\.lock|(spare|standby)\.json|backups|jobs|restoring", re.IGNORECASE
)
ARRIVING: Final = ".copy"  # a folder for what is not yet whole

Listing = dict[str, list[int]]  # each file's size and time of change, by its path within the folder


def is_copied(name: str) -> bool:
    path = PurePath(name)
    if path.anchor or not path.parts or re.search("[\0\ud800-\udfff]", name):
        return False
    return not (_OWN.fullmatch(path.parts[0]) or any(part.startswith(".") for part in path.parts))


def listing(data: Path) -> Listing:
    found: Listing = {}
    for folder, folders, files in os.walk(data, followlinks=True):
        within = Path(folder).relative_to(data)
        folders[:] = [inner for inner in folders if is_copied(str(within / inner))]
        for name in filter(is_copied, ((within / file).as_posix() for file in files)):
            with suppress(OSError):  # deleted just now
                status = (data / name).stat()
                found[name] = [status.st_size, status.st_mtime_ns]
    return found


def put(arrived: Path, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.parent.stat().st_dev == arrived.stat().st_dev:
        arrived.replace(path)
    else:  # a linked folder
        with replacing(path) as draft:
            shutil.copyfile(arrived, draft)


def remove(data: Path, name: str) -> None:
    """Also the folders that this leaves empty, since an empty one can count as a broken theme."""
    (data / name).unlink(missing_ok=True)
    with suppress(OSError):
        for folder in PurePath(name).parents[:-1]:
            (data / folder).rmdir()
