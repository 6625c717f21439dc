"""Writing a table as CSV or XLSX, with users' text kept as text."""

import csv
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Final, NamedTuple, TextIO

from models.files import replacing
from models.imports.sheets import FORMULA
from models.progress import Progress

Cell = str | int | date | None

_NOT_XML: Final = re.compile("[\ufffe\uffff]")


class Sheet(NamedTuple):
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def write_csv(sheet: Sheet, out: TextIO) -> None:
    writer = csv.writer(out)
    writer.writerow(sheet.head)
    writer.writerows([f"'{c}" if isinstance(c, str) and FORMULA.match(c) else c for c in row] for row in sheet.rows)


def save(sheet: Sheet, path: Path, progress: Progress) -> None:
    with replacing(path) as draft:
        if path.suffix.lower() == ".xlsx":
            _write_workbook(sheet, draft, progress)
        else:
            # Without the byte order mark, Excel takes the file for the local code page.
            with draft.open("w", encoding="utf-8-sig", newline="") as out:
                write_csv(sheet, out)


def _write_workbook(sheet: Sheet, path: Path, progress: Progress) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    page = book.create_sheet(sheet.title)
    page.freeze_panes = "A2"
    for column, cells in enumerate(zip(sheet.head, *sheet.rows[:200], strict=True), 1):
        page.column_dimensions[get_column_letter(column)].width = min(max(len(str(cell)) for cell in cells) + 3, 50)

    def kept(value: Cell) -> object:
        if not isinstance(value, str) or not value:
            return value if value != "" else None
        cell = WriteOnlyCell(page, _NOT_XML.sub("\ufffd", value))
        cell.data_type = "s"  # or else “=1+1” would be a formula, and “#N/A” an error
        return cell

    head = [WriteOnlyCell(page, title) for title in sheet.head]
    for cell in head:
        cell.font = Font(bold=True)
    page.append(head)
    for done, row in enumerate(sheet.rows):
        page.append([kept(value) for value in row])
        progress(done / len(sheet.rows))
    book.save(path)
