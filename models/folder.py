"""One server to a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from filelock import FileLock, Timeout

from games.refusal import Refusal

# A folder that holds this file is a spare's, or a replaced server's. It takes no writes.
STANDBY: Final = "standby.json"


def standing_by() -> Refusal:
    return Refusal("standing_by", "This computer is standing by, so it takes no changes. Use the main server.")


@contextmanager
def claimed(data: Path) -> Iterator[None]:
    """Holds the folder. The operating system lets go if the process dies."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(data / "server.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        message = f"Pay Cards is already running on {data}. “paycards open” brings up its console."
        raise Refusal("already_running", message) from None
    try:
        yield
    finally:
        lock.release()


def publish_port(data: Path, port: int) -> None:
    (data / "server.port").write_text(str(port), encoding="ascii")


def last_url(data: Path) -> str | None:
    """Where this folder's server is, or last was."""
    try:
        return f"http://127.0.0.1:{int((data / 'server.port').read_text(encoding='ascii'))}"
    except (OSError, ValueError):
        return None


def server_url(data: Path) -> str | None:
    """Where this folder's server is, if it is running."""
    try:
        with claimed(data):
            return None
    except Refusal:
        return last_url(data)
