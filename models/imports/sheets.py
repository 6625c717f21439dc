"""Reading the rows of CSV and XLSX files."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Final, NamedTuple

from games.refusal import BadInput, Refusal, TooLarge
from models.imports.encodings import decode

MOST_COLUMNS: Final = 1000
LARGEST_UNPACKED: Final = 200 * 1024 * 1024
# What a spreadsheet would take for a formula. An apostrophe in front makes it text, and comes off again on import.
FORMULA: Final = re.compile(r"'*[=+\-@\t\r]")


class SheetRow(NamedTuple):
    number: int  # as an editor or a spreadsheet counts
    cells: list[str]
    through: float  # how much of the file has been read


class Reading(NamedTuple):
    """One way to read a file as a table."""

    lines: Callable[[], Iterator[SheetRow]]
    sheet: str | None = None  # its name, in a workbook
    hidden: bool = False
    encoding: str | None = None  # of a text file
    rivals: tuple[str, ...] = ()  # other encodings that it may well be in


def readings(content: bytes, encoding: str | None = None) -> list[Reading]:
    """A workbook's sheets, or text split at each of the usual separators."""
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput("bad_roster", "That is an old .xls workbook, or one with a password. Save it as XLSX or CSV.")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text, encoding, rivals = decode(content, encoding)
    return [Reading(partial(_separated, text, separator), encoding=encoding, rivals=rivals) for separator in ",;\t|"]


def _separated(text: str, separator: str) -> Iterator[SheetRow]:
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            plain = [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells]
            yield SheetRow(number, plain, source.tell() / len(text))
            number = reader.line_num + 1
    except csv.Error as error:
        raise BadInput("bad_row", f"Line {number}: a quotation mark is unclosed or out of place ({error}).") from None


def _workbook(content: bytes) -> list[Reading]:
    from openpyxl import load_workbook

    # It warns of styles and validation rules that it drops, and a roster needs neither.
    warnings.filterwarnings("ignore", module="openpyxl")
    with _damage():
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise TooLarge("too_large", f"That workbook unpacks to more than {LARGEST_UNPACKED >> 20} MB.")
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [
            Reading(partial(_cells, sheet, sheet.max_row or 1), sheet.title, sheet.sheet_state != "visible")
            for sheet in book.worksheets
        ]


def _cells(sheet: Any, height: int) -> Iterator[SheetRow]:
    sheet.reset_dimensions()  # some programs write the wrong ones, and rows past them would be lost
    with _damage():
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = ["" if cell is None else str(cell) for cell in row[:MOST_COLUMNS]]
            yield SheetRow(number, cells, min(number / height, 1))


@contextmanager
def _damage() -> Iterator[None]:
    """openpyxl has no error of its own for a damaged file, and may raise any kind."""
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        raise BadInput(
            "bad_roster", "That is not an XLSX workbook, or it is damaged. Save it as XLSX or CSV."
        ) from error
