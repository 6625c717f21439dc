"""Contestants' photos. Only the square that was chosen is kept, and nothing of where or when it was taken."""

import hashlib
import io
from collections.abc import Iterable
from typing import Final, NamedTuple

from sqlalchemy import Connection, select

from games.refusal import BadInput, NotFound
from models.database.tables import photos

SIDE: Final = 720
_MOST_PIXELS: Final = 8200 * 8200  # over a phone's 50 or 64 million


class Crop(NamedTuple):
    """A square. `size` is a share of the shorter side. `across` and `down` are shares of the room that is left."""

    across: float = 0.5
    down: float = 0.25  # A face is usually above the middle.
    size: float = 1


def cropped(picture: bytes, crop: Crop) -> bytes:
    from PIL import Image  # Pillow is slow to import

    from show_configs.pictures import BadPicture, load_picture

    if picture[4:8] == b"ftyp":
        raise BadInput("bad_photo", "That is a HEIC or AVIF photo, or a video. Export it as a JPEG, and try again.")
    try:
        image = load_picture(picture, (2 * SIDE, 2 * SIDE), cover=True, most_pixels=_MOST_PIXELS)
    except BadPicture as error:
        raise BadInput("bad_photo", str(error)) from None
    side = max(1, min(image.size) * crop.size)
    left, top = (image.width - side) * crop.across, (image.height - side) * crop.down
    within = left, top, min(image.width, left + side), min(image.height, top + side)
    square = image.resize((SIDE, SIDE), Image.Resampling.LANCZOS, within)
    file = io.BytesIO()
    on_grey = Image.alpha_composite(Image.new("RGBA", square.size, "#d5dae6"), square)
    on_grey.convert("RGB").save(file, "jpeg", quality=85)
    return file.getvalue()


def save_photo(connection: Connection, contestant: int, jpeg: bytes | None) -> None:
    """None removes their photo."""
    connection.execute(photos.delete().where(photos.c.contestant_id == contestant))
    if jpeg:
        name = f"{hashlib.sha256(jpeg).hexdigest()[:24]}.jpg"
        connection.execute(photos.insert().values(contestant_id=contestant, name=name, jpeg=jpeg))


def photos_of(connection: Connection, people: Iterable[int]) -> dict[int, str]:
    """The name of each person's photo. People with no photo are left out."""
    found = select(photos.c.contestant_id, photos.c.name).where(photos.c.contestant_id.in_(list(people)))
    return {row.contestant_id: row.name for row in connection.execute(found)}


def photo_named(connection: Connection, name: str) -> bytes:
    jpeg: bytes | None = connection.scalar(select(photos.c.jpeg).where(photos.c.name == name))
    if jpeg is None:
        raise NotFound("no_such_photo", "There is no such photo.")
    return jpeg


def merge_photos(connection: Connection, keep: int, duplicate: int) -> None:
    if photos_of(connection, [keep]):
        save_photo(connection, duplicate, None)
    connection.execute(photos.update().where(photos.c.contestant_id == duplicate).values(contestant_id=keep))
