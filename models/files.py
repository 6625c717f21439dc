"""Writing a file so that a crash leaves the old one or the new one, never half of either."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from io import FileIO
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A private file to write, which takes the place of `path` when the block ends well."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".unfinished-", suffix=path.suffix)
    os.close(handle)
    draft = Path(name)
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextmanager
def scratch_folder(path: Path) -> Iterator[Path]:
    """A private, empty folder that lasts for the block."""
    shutil.rmtree(path, ignore_errors=True)  # what a killed process left
    path.mkdir(mode=0o700, exist_ok=True)
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def flush(file: FileIO) -> None:
    """As SQLite does at a commit."""
    if sys.platform == "darwin":
        import fcntl

        fcntl.fcntl(file, fcntl.F_FULLFSYNC)  # Its plain fsync stops at the drive's cache.
    elif sys.platform == "win32":
        os.fsync(file)
    else:
        os.fdatasync(file)
