"""What has been chosen for this computer. It stays out of the records, so a backup takes it to no other."""

from pathlib import Path
from typing import Final

from pydantic import BaseModel, Field, ValidationError

from models.files import write_whole

FILE_NAME: Final = "server.json"


class Place(BaseModel, frozen=True, defer_build=True):
    """Where the board goes. With neither, it fills the second monitor if there is one."""

    monitor: int | None = Field(None, ge=0, le=63, description="The first is 0.")
    windowed: bool = False


class Choices(BaseModel, defer_build=True):
    phones: bool = False
    public_url: str = ""
    board: Place = Place()
    sound_device: str = ""  # the board's; empty is the computer's usual one
    second_folder: str = ""  # for backups


def choices(data: Path) -> Choices:
    """If the file is damaged, nothing is let in."""
    try:
        return Choices.model_validate_json((data / FILE_NAME).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Choices()


def remember(data: Path, **changes: object) -> None:
    text = choices(data).model_copy(update=changes).model_dump_json(indent=1)
    write_whole(data / FILE_NAME, text.encode())
