"""Whether the records already know a person, so that an import leaves them out."""

import hashlib
import secrets
from collections.abc import Iterable

from sqlalchemy import Connection, select

from models.database.tables import contestants, erasures, former_names
from models.office.people import STAGED, identity


class KnownPeople:
    """Reads the records once, and then answers for any number of people."""

    def __init__(self, connection: Connection) -> None:
        listed = select(contestants.c.name, contestants.c.hometown).where(~STAGED, ~contestants.c.erased)
        formerly = select(former_names.c.name, former_names.c.hometown)
        self._known = {identity(*person) for person in connection.execute(listed.union_all(formerly))}
        erased = connection.execute(select(erasures.c.salt, erasures.c.digest)).all()
        self._salts, self._digests = {row.salt for row in erased}, {row.digest for row in erased}

    def includes(self, name: str, hometown: str) -> bool:
        """The same name and hometown is the same person, even if they were since corrected, merged or erased."""
        digests = (digest_of(salt, name, hometown) for salt in self._salts)
        return identity(name, hometown) in self._known or not self._digests.isdisjoint(digests)


def digest_of(salt: str, name: str, hometown: str) -> str:
    """Recognises a person who is named again, and cannot be read back into their name."""
    return hashlib.sha256("\n".join((salt, *identity(name, hometown))).encode()).hexdigest()


def remember_erased(connection: Connection, contestant: int, spellings: Iterable[tuple[str, str]]) -> None:
    """Keeps a digest of each name and hometown. They share a salt, so that an import hashes each of its rows once."""
    salt = connection.scalar(select(erasures.c.salt).where(erasures.c.salt != "")) or secrets.token_hex(16)
    if connection.scalar(select(erasures.c.id).where(erasures.c.contestant_id == contestant)):
        salt = secrets.token_hex(16)  # A restore has given out this id again, and the two erasures must differ.
    digests = sorted({digest_of(salt, *spelling) for spelling in spellings})
    connection.execute(erasures.insert(), [{"contestant_id": contestant, "salt": salt, "digest": d} for d in digests])
