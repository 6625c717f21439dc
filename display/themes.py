"""Loads a theme through a `read(file name) -> bytes` callable, so that its files may be on disk or on the server."""

import logging
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from pathlib import Path

import orjson
from PIL import Image, ImageOps

from display.art.drawing import rasterise
from games.shows.look import UPLOADS, OwnLook
from games.shows.theme import Theme
from games.views.types import ShowView
from show_configs.pictures import MOST_BYTES, BadPicture, load_picture

log = logging.getLogger(__name__)

Read = Callable[[str], bytes]

SHIPPED = Path(str(files("show_configs"))) / "themes"
DEFAULT = "modern"


def no_files(name: str) -> bytes:
    raise FileNotFoundError("this board has nowhere to read it from")


@dataclass(frozen=True)
class Look:
    """A theme with those of its files that could be read, and the show's own logo if it has one."""

    theme: Theme
    assets: dict[str, bytes] = field(repr=False)
    logo: bytes | None = field(default=None, repr=False)
    logo_is: str | None = None
    read: Read = field(default=no_files, repr=False, compare=False)  # For its music, which is too long to wait for.


# Given what `look_named` gives.
LoadLook = Callable[[str, str | None, str], Look]


def look_named(show: ShowView) -> tuple[str, str | None, str]:
    """The theme's name, the logo's file name, and the show's own changes as JSON."""
    return show["theme"], show["logo"], orjson.dumps(show["look"]).decode() if "look" in show else ""


def load_look(
    read: Read, read_logo: Callable[[], bytes] | None = None, changes: str = "", read_upload: Read | None = None
) -> Look:
    """Never fails: a bad theme.toml gives the shipped theme, and a bad asset gives the built-in one."""
    logo = attempt("the show's logo", read_logo) if read_logo else None
    try:
        theme = Theme.model_validate(tomllib.loads(read("theme.toml").decode("utf-8-sig")))
    except Exception as error:
        log.warning("The theme cannot be used, so the board shows %s: %s", DEFAULT, " ".join(str(error).split()))
        theme, read = shipped().theme, shipped().assets.__getitem__
    own = OwnLook.model_validate_json(changes) if changes else OwnLook.model_construct()
    theme, uploads = own.over(theme), dict.fromkeys(own.files(), read_upload)

    def read_asset(name: str) -> bytes:
        return (uploads.get(name) or read)(name)

    found = {name: attempt(name, read_asset, name) for name in theme.assets(music=False)}
    return Look(theme, {name: data for name, data in found.items() if data}, logo, own.logo_is, read_asset)


def attempt(what: str, read: Callable[..., bytes], *arguments: str) -> bytes | None:
    try:
        data = read(*arguments)
        if len(data) > MOST_BYTES:
            raise ValueError(f"it is over {MOST_BYTES >> 20} MB")
    except Exception as error:
        log.warning("The board goes without %s: %s", what, error)
        return None
    return data


def _read(folder: Path, file: str) -> bytes:
    return (folder / file).read_bytes()


@cache
def shipped(name: str = DEFAULT) -> Look:
    return load_look(partial(_read, SHIPPED / name))


def from_disk(data: Path | None = None) -> LoadLook:
    """Looks from DATA/themes and DATA/logos, or else the shipped themes. Each is read once."""

    @cache
    def load(name: str, logo: str | None, changes: str = "") -> Look:
        own = data / "themes" / Path(name).name if data else None
        folder = own if own and own.is_dir() else SHIPPED / Path(name).name
        read_logo = (data / "logos" / Path(logo).name).read_bytes if data and logo else None
        uploads = (data or Path()) / "themes" / UPLOADS
        return load_look(partial(_read, folder), read_logo, changes, partial(_read, uploads))

    return load


@cache
def _shipped_art() -> set[bytes]:
    """The shipped emblems are drawn like the rest of the board's own art, which is quicker than a user's SVG."""
    return {file.read_bytes() for file in SHIPPED.glob("*/*.svg")}


def open_picture(data: bytes | None, width: float, height: float, cover: bool = False) -> Image.Image | None:
    """A user's picture, sized to fit within a box of pixels or to cover it. None if it cannot be drawn."""
    if not data:
        return None
    size = (max(1, round(width)), max(1, round(height)))
    try:
        image = rasterise(data, size) if data in _shipped_art() else load_picture(data, size, cover)
    except BadPicture as error:
        log.warning("The board goes without a picture. %s", error)
        return None
    return (ImageOps.fit if cover else ImageOps.contain)(image, size, Image.Resampling.LANCZOS)
