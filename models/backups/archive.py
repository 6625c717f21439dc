"""A backup is one ZIP file: a label, the database, and the user's own shows, themes and logos. Never the keys."""

import io
import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import orjson

from games.refusal import BadInput, NotSaved, TooLarge
from models.clock import wall_time

FORMAT: Final = 1
LABEL: Final = "backup.json"
DATABASE: Final = "paycards.db"
FOLDERS: Final = ("shows", "themes", "logos")

MB: Final = 2**20
LARGEST: Final = 1024 * MB
LARGEST_UNPACKED: Final = 4096 * MB
MOST_FILES: Final = 5000
MOST_SWELLING: Final = 100  # records unpack to about five times their size
_LARGEST_READ: Final = 2 * MB
_KEPT_FREE: Final = 20 * MB  # for the show to go on in


def damaged(why: str) -> BadInput:
    return BadInput("bad_backup", f"That is not a Pay Cards backup, or it is damaged: {why}. Nothing was changed.")


def from_the_future() -> BadInput:
    return BadInput("newer_backup", "That backup is from a newer Pay Cards. Upgrade Pay Cards to restore it.")


def _too_large(why: str) -> TooLarge:
    return TooLarge("backup_too_large", f"The backup is too large: {why}.")


def _check_room(folder: Path, needed: int) -> None:
    if shutil.disk_usage(folder).free < needed + _KEPT_FREE:
        raise NotSaved("disk_full", f"The disk is too full: this needs {(needed + _KEPT_FREE) // MB + 1:,} MB free.")


def _own_files(data: Path) -> Iterator[Path]:
    for name in FOLDERS:
        for folder, folders, files in os.walk(data / name, followlinks=True):
            folders[:] = [inner for inner in folders if not inner.startswith(".")]
            yield from (path for file in files if not file.startswith(".") and (path := Path(folder, file)).is_file())


def pack(data: Path, file: Path, scratch: Path) -> None:
    """Safe while a server is writing: the records are copied as they stood at one commit."""
    own = sorted(_own_files(data))
    _check_room(scratch, 2 * (data / DATABASE).stat().st_size + sum(path.stat().st_size for path in own))
    copy = scratch / DATABASE
    try:
        with closing(sqlite3.connect(f"{(data / DATABASE).resolve().as_uri()}?mode=rw", uri=True)) as records:
            records.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.OperationalError as error:
        raise NotSaved("not_saved", f"The records could not be copied: {error}.") from error
    except sqlite3.DatabaseError as error:
        raise BadInput("bad_database", f"The present records are damaged: {error}.") from error
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as archive:
        archive.writestr(LABEL, orjson.dumps({"format": FORMAT, "at": wall_time()}))
        archive.write(copy, DATABASE)
        for path in own:
            archive.write(path, path.relative_to(data).as_posix())
    # Check it now, so that a bad backup is not first noticed when it is needed.
    made_at(file)


def made_at(file: Path) -> int:
    """Refuses whatever can be told to be wrong without unpacking."""
    with _opened(file) as archive:
        return _labelled(archive)


def unpack(file: Path, folder: Path) -> int:
    """Into an empty folder. Returns when the backup was made."""
    with _opened(file) as archive:
        at = _labelled(archive)
        _check_room(folder, 2 * sum(member.file_size for member in archive.infolist()))
        for name in FOLDERS:
            (folder / name).mkdir()
        for member in archive.infolist():
            try:
                written = Path(archive.extract(member, folder))
            # Windows gives the last of these for a file that is taken for a folder, and for a path that is too long.
            except (FileExistsError, IsADirectoryError, NotADirectoryError, FileNotFoundError) as error:
                raise damaged(f"{member.filename[:80]!r} is both a file and a folder, or too long a name") from error
            if written.is_file():
                with written.open("rb+") as stream:
                    os.fsync(stream.fileno())
        return at


class _BoundedFile(io.FileIO):
    """Limits reads and seeks, because zipfile trusts the sizes and offsets that a file declares."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _LARGEST_READ:
            raise _too_large(f"it lists more than {MOST_FILES:,} files")
        return super().read(size)

    def seek(self, offset: int, whence: int = 0, /) -> int:
        if whence == 0 and not 0 <= offset <= LARGEST:
            raise BadZipFile("it points outside itself")
        return super().seek(offset, whence)


@contextmanager
def _opened(file: Path) -> Iterator[ZipFile]:
    if file.stat().st_size > LARGEST:
        raise _too_large(f"the limit is {LARGEST // MB:,} MB")
    try:
        with _BoundedFile(file) as stream, ZipFile(stream) as archive:
            _check_contents(archive.infolist(), file.stat().st_size)
            yield archive
    except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error) as error:
        raise damaged("it is cut short, altered or another kind of file") from error


def _check_contents(members: list[ZipInfo], packed: int) -> None:
    if len(members) > MOST_FILES:
        raise _too_large(f"it lists more than {MOST_FILES:,} files")
    # zipfile never unpacks more of a member than is declared here.
    unpacked = sum(member.file_size for member in members)
    if unpacked > min(LARGEST_UNPACKED, max(64 * MB, MOST_SWELLING * packed)):
        raise _too_large(f"it would unpack to {unpacked // MB:,} MB")
    names = {member.filename for member in members}
    if not {LABEL, DATABASE} <= names or len(names) < len(members):
        raise damaged("its records or its label are missing, or a file is listed twice")
    for member in members:
        name = member.filename
        parts = re.split(r"[/\\]", name)
        inside = "/" in name and parts[0] in FOLDERS and ".." not in parts
        fits = len(parts) <= 16 and len(name) <= 500 and all(len(part.encode()) <= 255 for part in parts)
        if name not in (LABEL, DATABASE) and not (inside and fits):
            raise damaged(f"it holds {name[:80]!r}, which has no place in a data folder")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or member.flag_bits & 1:
            raise damaged("it has been encrypted, or packed again in another way")


def _labelled(archive: ZipFile) -> int:
    with archive.open(LABEL) as stream:
        label = orjson.loads(stream.read(4096))
    match label:
        case {"format": int(version)} if version > FORMAT:
            raise from_the_future()
        case {"format": int(), "at": int(at)} if 0 < at < 10**13:
            return at
    raise damaged("its label cannot be read")
