"""Writing a table as CSV or XLSX, with users' text kept as text."""

import csv
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple, TextIO

from models.files import replacing
from models.imports.sheets import FORMULA
from models.progress import Progress

Cell = str | int | date | None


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
    from xlsxwriter import Workbook

    with path.open("wb") as file, Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        page = book.add_worksheet(sheet.title)
        page.freeze_panes(1, 0)
        for column, cells in enumerate(zip(sheet.head, *sheet.rows[:200], strict=True)):
            page.set_column(column, column, min(max(len(str(cell)) for cell in cells) + 3, 50))
        page.write_row(0, 0, sheet.head, book.add_format({"bold": True}))
        # By type, since the plain `write` would take “=1+1” for a formula and a web address for a link.
        write = {str: page.write_string, int: page.write_number, date: page.write_datetime}
        for number, row in enumerate(sheet.rows, 1):
            for column, cell in enumerate(row):
                if cell is not None and cell != "":
                    write[type(cell)](number, column, cell)
            progress(number / len(sheet.rows))
