"""Saving, copying and removing the user's own shows, and keeping their logos."""

import hashlib
import io
import re
import unicodedata
from itertools import count
from pathlib import Path
from typing import Final

from games.refusal import BadInput, NotFound, Refusal
from models.files import write_whole
from models.shows.library import Shows, Unreadable, digest_of, read

MOST_LOGO_BYTES: Final = 8 * 2**20
_MOST_PIXELS: Final = 6000 * 6000
_LOGO_SIDE: Final = 2000


def source(shows: Shows, name: str) -> str:
    """A show's text. It is empty if the file cannot be read, and the show's report then says why."""
    try:
        return read(shows.file(name))
    except Unreadable:
        return ""


def version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def save(shows: Shows, name: str, text: str, opened: str) -> None:
    """`opened` is the version that the changes were made to."""
    if version(source(shows, name)) != opened:
        message = "This show’s file has changed since you opened it. Copy anything that you need, then reload the page."
        raise Refusal("show_changed", message)
    _write(shows, name, text)


def copy(shows: Shows, original: str, title: str) -> str:
    """Returns the name of the new show, which is made from its title."""
    from models.shows.edits import Edit, edited  # tomlkit is slow to import

    shows.load(original)
    stem = _stem_for(title) or "show"
    # A removed show's champion and records are still filed under its name.
    taken = {*shows.names(), *(file.name.partition(".")[0] for file in shows.folder.glob("removed/*"))}
    name = next(name for n in count(1) if (name := stem if n == 1 else f"{stem}-{n}") not in taken)
    _write(shows, name, edited(source(shows, original), Edit("set", ("title",), title)))
    return name


def _stem_for(words: str) -> str:
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall("[a-z0-9]+", plain))[:34].strip("-")


def _write(shows: Shows, name: str, text: str) -> None:
    file = shows.folder / f"{name}.toml"
    shows.report_text(file, text).passed()
    _store(file, text.encode())


def _store(file: Path, content: bytes) -> str:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_whole(file, content)
    return file.name


def remove(shows: Shows, name: str) -> None:
    """Moves the user's file to `removed/`. A shipped show of the same name is then used again."""
    file, removed = shows.file(name), shows.folder / "removed"
    if not shows.is_own(name):
        raise Refusal("shipped_show", "A shipped show cannot be removed.")
    removed.mkdir(exist_ok=True)
    file.rename(next(path for n in count(1) if not (path := removed / f"{name}.{n}.toml").exists()))


def removed_files(shows: Shows) -> dict[str, Path]:
    """Each show that was removed and is not back, with the file that it last had."""
    by_age = sorted(shows.folder.glob("removed/*.*.toml"), key=lambda file: (len(file.name), file.name))
    files = {file.name.partition(".")[0]: file for file in by_age}
    return {name: file for name, file in sorted(files.items()) if not (shows.folder / f"{name}.toml").exists()}


def bring_back(shows: Shows, name: str) -> None:
    """Under its old name, which its champion and records still use."""
    file = removed_files(shows).get(name)
    if file is None:
        raise NotFound("no_such_show", f"No removed show is called “{name}”. It may be back already.")
    file.rename(shows.folder / f"{name}.toml")


def keep_logo(shows: Shows, picture: bytes) -> str:
    """Keeps it as a PNG named after its content, so that a later upload cannot change an earlier episode's logo."""
    from show_configs.pictures import BadPicture, load_picture  # Pillow is slow to import

    try:
        image = load_picture(picture, (_LOGO_SIDE, _LOGO_SIDE), most_pixels=_MOST_PIXELS)
    except BadPicture as error:
        raise BadInput("bad_logo", str(error)) from None
    written = io.BytesIO()
    image.thumbnail((_LOGO_SIDE, _LOGO_SIDE))
    image.save(written, "PNG")
    return _store(shows.logos / f"{digest_of(written.getvalue())}.png", written.getvalue())


def keep_upload(shows: Shows, content: bytes, called: str, ending: str) -> str:
    """A picture, font or sound for a look. Like a logo, it is named after its content and never changes."""
    return _store(shows.uploads / f"{_stem_for(Path(called).stem) or 'file'}-{digest_of(content)}{ending}", content)
