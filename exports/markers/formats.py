"""The marker formats, by the names that the command and the downloads use."""

from collections.abc import Callable
from typing import Final, NamedTuple

from exports.markers.avid import avid
from exports.markers.chapters import chapters
from exports.markers.edl import edl
from exports.markers.marking import Sheet
from exports.markers.premiere import premiere
from exports.markers.table import table
from games.refusal import BadInput


class Format(NamedTuple):
    ending: str  # of the file's name
    write: Callable[[Sheet], str]
    file_encoding: str = "utf-8"

    def file(self, sheet: Sheet) -> bytes:
        return self.write(sheet).encode(self.file_encoding)


FORMATS: Final = {
    "edl": Format(".edl", edl),
    "xml": Format(".xml", premiere),
    "avid": Format("-avid.txt", avid),
    "csv": Format(".csv", table, "utf-8-sig"),  # Excel needs the mark to read accents
    "chapters": Format("-chapters.txt", chapters),
}
_ALSO_CALLED: Final = {"resolve": "edl", "premiere": "xml", "youtube": "chapters"}


def format_for(file_name: str) -> Format:
    """The one that a file's name asks for, or else an EDL."""
    name = file_name.lower()
    for each in FORMATS.values():
        if name.endswith(each.ending.lstrip("-")):
            return each
    if name.endswith(".txt"):
        raise BadInput("bad_format", f"{file_name} could be either of two formats. Add --format avid or chapters.")
    return FORMATS["edl"]


def format_named(name: str) -> Format:
    found = FORMATS.get(_ALSO_CALLED.get(name.lower(), name.lower()))
    if found is None:
        raise BadInput("bad_format", f"“{name[:20]}” is not a marker format. Use one of {', '.join(FORMATS)}.")
    return found
