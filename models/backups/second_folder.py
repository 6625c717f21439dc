"""Copies of the kept backups in a second folder, such as on a USB stick."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final

import orjson

from games.refusal import BadInput, NotSaved
from models.backups.kept import KEPT, folder_of, kept
from models.files import replacing, write_whole

# It is made only when the folder is chosen. A drive's name can outlast the drive, or pass to another.
OWN_FOLDER: Final = "Pay Cards backups"
_COPIED: Final = "copied.json"  # what each copy was made from
_KINDS: Final = ("episode", "manual")


def prepare(data: Path, typed: str) -> Path:
    """Returns the folder that the copies will go in."""
    text = typed.strip().strip("\"'")  # Windows copies a path in quotes.
    try:
        chosen = Path(f"{text}\\" if len(text) == 2 and text.endswith(":") else text).expanduser()
        found = chosen.is_absolute() and chosen.is_dir()
    except (OSError, RuntimeError):
        found = False
    if not found:
        raise BadInput("no_such_folder", f"There is no folder “{text}”. Plug the drive in, and give its full path.")
    if chosen.resolve().is_relative_to(data.resolve()):
        raise BadInput("bad_folder", "That is inside the data folder. Choose one on another drive.")
    folder = chosen if chosen.name == OWN_FOLDER else chosen / OWN_FOLDER
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise NotSaved("not_saved", f"{chosen} cannot be written to: {error.strerror}.") from error
    return folder


def catch_up(data: Path, folder: Path) -> None:
    """Copies what the folder lacks, and what an erasure has changed."""
    record, here = folder_of(data) / _COPIED, kept(data)
    copied: dict[str, str] = {}
    with suppress(OSError, ValueError, TypeError):
        copied = dict(orjson.loads(record.read_bytes()))
    before = dict(copied)
    try:
        for why in _KINDS:
            names = [backup["name"] for backup in here if backup["why"] == why]
            # Only its own copies are deleted, and only to make way for newer ones.
            older = sorted((name for name in copied if f"-{why}." in name and name not in names), reverse=True)
            for name in [*names, *older][KEPT[why] :]:
                (folder / name).unlink(missing_ok=True)
                copied.pop(name, None)
            for name in names[: KEPT[why]]:
                status = (folder_of(data) / name).stat()
                version = f"{status.st_size} {status.st_ino} {folder}"
                if copied.get(name) != version or not (folder / name).exists():
                    _copy(folder_of(data) / name, folder)
                    copied[name] = version
    finally:
        if copied != before:
            write_whole(record, orjson.dumps(copied))


def _copy(backup: Path, folder: Path) -> None:
    for unfinished in folder.glob(".unfinished-*.paycards"):  # from when the stick was pulled out
        unfinished.unlink()
    with replacing(folder / backup.name) as draft:
        shutil.copyfile(backup, draft)
