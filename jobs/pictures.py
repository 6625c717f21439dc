"""The pictures that a view can name, for a board that runs beside the data folder."""

from pathlib import Path

from display.themes import Read


def pictures_in(data: Path) -> Read:
    def read(path: str) -> bytes:
        return (data / "logos" / Path(path).name).read_bytes()

    return read
