"""What one computer knows of the other. It is kept beside the records, so no copy, backup or restore carries it."""

import hashlib
from pathlib import Path
from typing import ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from games.refusal import BadInput
from models.files import write_whole
from models.folder import STANDBY
from models.spare.files import Listing


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Notes(_Part):
    FILE: ClassVar[str]

    @classmethod
    def read(cls, data: Path) -> Self | None:
        path = data / cls.FILE
        try:
            return cls.model_validate_json(path.read_bytes()) if path.exists() else None
        except ValidationError:
            raise BadInput("bad_pairing", f"{path} is damaged. Delete it, and pair the spare again.") from None

    def save(self, data: Path) -> None:
        write_whole(data / self.FILE, self.model_dump_json().encode())


class Marks(_Part):
    """How far some records had got."""

    seq: int
    rows: dict[str, int]  # in each table


class Pairing(_Part):
    key: str
    urls: list[str]  # the spare's, starting with the one that it called from


def proof_of(key: str) -> str:
    """A spare shows this once it has taken over. Nobody without the pairing's key could make it."""
    return hashlib.sha256(f"took over {key}".encode()).hexdigest()


class MainNotes(_Notes):
    FILE = "spare.json"

    spare: Pairing | None = None
    takeovers: dict[str, Marks] = {}  # this computer's own, by their proofs
    took_over_from: str = ""
    # The episode that was taken over keeps the other computer's clock.
    clock_ahead: int = 0
    clock_episode: str = ""  # its first hash

    @classmethod
    def of(cls, data: Path) -> Self:
        return cls.read(data) or cls()


class StandbyNotes(_Notes):
    FILE = STANDBY

    main: str  # the main server's address
    key: str = ""  # of the pairing; a server that has just been replaced has none
    copied: bool = False  # the records and keys here came through this pairing
    files: Listing = {}  # those that were copied, as the main server listed them
    clock_ahead: int = 0  # the log's clock there, less the time of day here
    # What was here before
    kept: bool = False  # nothing would be lost if a copy took its place
    backup: str = ""
    marks: Marks | None = None
    old_key: str = ""  # of the spare that this computer had, until that has been told what it lacks
    report: str = ""

    @classmethod
    def for_former_main(cls, data: Path, main: str) -> Self:
        spare = MainNotes.of(data).spare
        return cls(main=main, old_key=spare.key if spare else "")
