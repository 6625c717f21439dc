"""The pictures that a view can name, for a board that runs beside the data folder."""

from pathlib import Path

from display.themes import Read


def pictures_in(data: Path) -> Read:
    def read(path: str) -> bytes:
        folder, _, name = path.partition("/")
        return _photo(data, name) if folder == "photos" else (data / "logos" / Path(name).name).read_bytes()

    return read


def _photo(data: Path, name: str) -> bytes:
    from models.database.reading import ReadOnlyDatabase  # The painter starts sooner without these.
    from models.photos import photo_named

    with ReadOnlyDatabase(data).read() as connection:
        return photo_named(connection, name)
