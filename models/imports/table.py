"""Finding the table in a file: its sheet or separator, its line of headings, and its rows."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Final, NamedTuple

from games.refusal import BadInput, TooLarge
from games.wording.prose import listed
from models.imports.choices import Choices
from models.imports.headings import Fit, is_bare, meaning
from models.imports.sheets import MOST_COLUMNS, Reading, SheetRow
from models.progress import Progress

MOST_ROWS: Final = 100_000
HEADER_WITHIN: Final = 30  # lines, since a title or a note often comes first
NAME_USES: Final = frozenset({"name", "first", "last"})
# SurveyMonkey writes these in a second line of headings.
_ANSWER_KINDS: Final = frozenset({"Response", "Open-Ended Response"})


class Table(NamedTuple):
    reading: Reading
    header: int  # its line, or 0 if there is none
    headings: list[str]
    rows: list[SheetRow]
    opening: list[SheetRow]  # the lines that could be the header
    recognised: bool  # the header has a heading for names


def column_letter(column: int) -> str:
    """As a spreadsheet names it: 0 is A, and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def is_filled(line: SheetRow) -> bool:
    return any(map(str.strip, line.cells))


def find_table(ways: list[Reading], choices: Choices, progress: Progress) -> Table:
    way, line, opening = _best_header(_allowed(ways, choices.sheet), choices.header)
    header = 0 if choices.header == 0 else line.number
    rows = _rows_under(way, header, line.cells if header else [], progress)
    if header:
        headings, rows = _whole_headings(line.cells, rows)
    else:
        headings = [""] * max(len(row.cells) for row in rows)
    if len(headings) > MOST_COLUMNS and any(headings[MOST_COLUMNS:]):
        raise TooLarge("too_large", f"That file has more than {MOST_COLUMNS:,} columns. Nobody was added.")
    headings = [" ".join(heading.split()) for heading in headings[:MOST_COLUMNS]]
    return Table(way, header, headings, rows, opening, _header_score(line, opening)[0])


def _allowed(ways: list[Reading], sheet: str | None) -> list[Reading]:
    if sheet is None:
        return [way for way in ways if not way.hidden]
    named = [way for way in ways if way.sheet and way.sheet.casefold() == sheet.casefold()]
    if not named:
        sheets = [f"“{way.sheet}”" for way in ways if way.sheet]
        has = f"It has {listed(sheets)}." if sheets else "It is not a workbook."
        raise BadInput("no_such_sheet", f"That file has no sheet called “{sheet}”. {has}")
    return named


def _best_header(ways: list[Reading], chosen: int | None) -> tuple[Reading, SheetRow, list[SheetRow]]:
    """The line that reads most like headings. Of two that are equal, it is the earlier one."""
    possible = []
    for way in ways:
        opening = list(filter(is_filled, _opening(way, max(HEADER_WITHIN, chosen or 0))))
        possible += [(way, line, opening) for line in opening if not chosen or line.number == chosen]
    if not possible:
        raise BadInput("no_name_column", f"Line {chosen} is empty." if chosen else "That file has no rows in it.")
    return max(possible, key=lambda one: _header_score(one[1], one[2]))


def _opening(way: Reading, count: int) -> Iterator[SheetRow]:
    try:
        yield from islice(way.lines(), count)
    except BadInput as refusal:
        # With the wrong separator, quotation marks seem misplaced. A real fault is found again when the rows are read.
        if refusal.code != "bad_row":
            raise


def _width(line: SheetRow) -> int:
    return sum(bool(cell.strip()) for cell in line.cells[:MOST_COLUMNS])


def _header_score(line: SheetRow, opening: list[SheetRow]) -> tuple[bool, int, int, int]:
    known = {cell: means for cell in line.cells[:MOST_COLUMNS] if (means := meaning(cell)) and means.fit >= Fit.PLAIN}
    # Under a line that is as wide, a lone "Contestant" is an answer, and not a heading.
    under_another = any(above.number < line.number and _width(above) >= max(2, _width(line)) for above in opening)
    is_answer = under_another and all(is_bare(cell) or means.use == "status" for cell, means in known.items())
    uses = set() if is_answer else {means.use for means in known.values()}
    has_names = bool(uses & NAME_USES)
    # Without names, an answer such as "Going" could outscore the true headings, so only the width counts.
    return has_names, len(uses) if has_names else 0, _width(line), len(line.cells)


def _rows_under(way: Reading, header: int, headings: list[str], progress: Progress) -> list[SheetRow]:
    rows = []
    for line in way.lines():
        progress(line.through)
        # Lists that were pasted together repeat their headings.
        if line.number > header and line.cells != headings and is_filled(line):
            rows.append(line)
            if len(rows) > MOST_ROWS:
                raise TooLarge("too_large", f"That file has more than {MOST_ROWS:,} rows. Nobody was added.")
    return rows


def _whole_headings(headings: list[str], rows: list[SheetRow]) -> tuple[list[str], list[SheetRow]]:
    """Survey sites spread their headings over two or three lines."""
    below = rows[0].cells if rows else []
    if below and below[0].startswith('{"ImportId"'):  # Qualtrics
        return headings, rows[1:]
    if _ANSWER_KINDS.isdisjoint(below):
        return headings, rows
    pairs = zip_longest(headings, below, fillvalue="")
    return [upper if lower in _ANSWER_KINDS else lower or upper for upper, lower in pairs], rows[1:]
