"""Whether the records already know a person, so that an import leaves them out."""

import hashlib
import secrets
from collections.abc import Iterable
from typing import Literal

from sqlalchemy import Connection, select

from models.database.tables import contestants, erasures, former_names
from models.office.people import STAGED, identity

KnownAs = Literal["listed", "merged", "corrected", "erased"]


class KnownPeople:
    """Reads the records once, and then answers for any number of people."""

    def __init__(self, connection: Connection) -> None:
        formerly = connection.execute(select(former_names.c.name, former_names.c.hometown))
        self._known: dict[tuple[str, ...], KnownAs] = {identity(*person): "corrected" for person in formerly}
        people = select(*contestants.c["name", "hometown", "merged_into"]).where(~STAGED, ~contestants.c.erased)
        for name, hometown, merged_into in connection.execute(people.order_by(contestants.c.merged_into.desc())):
            self._known[identity(name, hometown)] = "merged" if merged_into else "listed"
        erased = connection.execute(select(erasures.c.salt, erasures.c.digest)).all()
        self._salts, self._digests = {row.salt for row in erased}, {row.digest for row in erased}

    def known_as(self, name: str, hometown: str) -> KnownAs | None:
        """None for someone new. The same name and hometown is the same person."""
        if known := self._known.get(identity(name, hometown)):
            return known
        return "erased" if any(digest_of(salt, name, hometown) in self._digests for salt in self._salts) else None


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
