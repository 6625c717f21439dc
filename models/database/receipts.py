"""Receipts for writes that carry an idempotency key. Each is saved in the transaction of the write itself."""

from contextvars import ContextVar
from typing import Final, NamedTuple

from sqlalchemy import Connection, select

from models.clock import wall_time
from models.database.tables import receipts

KEPT_FOR: Final = 7 * 24 * 3600_000


class Receipt(NamedTuple):
    key: str
    asked: str  # a digest of the request


DUE: Final[ContextVar[Receipt | None]] = ContextVar("receipt", default=None)


def save_due(connection: Connection) -> None:
    """Saves the receipt of the request that is being served, if it has one."""
    if receipt := DUE.get():
        connection.execute(receipts.insert().prefix_with("OR IGNORE"), {**receipt._asdict(), "at": wall_time()})


def find(connection: Connection, key: str) -> str | None:
    asked: str | None = connection.scalar(select(receipts.c.asked).where(receipts.c.key == key))
    return asked


def forget_old(connection: Connection) -> None:
    connection.execute(receipts.delete().where(receipts.c.at < wall_time() - KEPT_FOR))
