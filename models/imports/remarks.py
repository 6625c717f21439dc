"""Sentences on whatever was assumed or left out in reading a list, so that nothing is done silently."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from models.imports.choices import USES
from models.imports.columns import column_title
from models.imports.encodings import encoding_title, is_unicode
from models.imports.roster_file import Roster
from models.imports.rows import Person
from models.imports.sheets import MOST_COLUMNS
from models.imports.table import MOST_ROWS, is_filled
from models.text import needs_spelling

MOST_EXAMPLES: Final = 10


def remarks(roster: Roster) -> dict[str, str]:
    """By subject, in the order in which to tell them."""
    table, first_on = roster.table, roster.repeats
    pointed_out = (f"line {row.line} ({row.why})" for row in roster.rows if row.verdict == "pointed_out")
    unspelt = (f"line {row.line} ({row.person['name']})" for row in roster.taken if lacks_spelling(row.person))
    again = (row for row in roster.taken if row.line in first_on)
    repeats = (f"line {row.line} ({row.person['name']}, as on line {first_on[row.line]})" for row in again)
    said = {
        "header": _header(roster),
        "columns": _columns(roster),
        "encoding": _encoding(roster),
        "sheets": _listing(f"Only the sheet “{table.reading.sheet}” was read. Sheets left out", _other_sheets(roster)),
        "pointed_out": _listing("Rows left out", pointed_out),
        "spelling": _listing("The board has no font for these names, so each needs an on-air spelling", unspelt),
        "repeats": _listing("Repeated in this file, so only the first is used", repeats),
        "ignored": _listing("Columns left out", ignored_headings(roster), MOST_COLUMNS),
        "strays": _listing("Cells with no heading were left out", (f"line {line}" for line in _strays(roster))),
    }
    return {subject: sentence for subject, sentence in said.items() if sentence}


def lacks_spelling(person: Person) -> bool:
    return needs_spelling(person["on_air_name"] or person["name"])


def ignored_headings(roster: Roster) -> list[str]:
    return [
        text[:40] for column, text in enumerate(roster.table.headings) if text and column not in roster.columns.uses
    ]


def _listing(lead: str, items: Iterable[str], most: int = MOST_EXAMPLES) -> str:
    listed = list(items)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return f"{lead}: {', '.join(listed[:most])}{more}." if listed else ""


def _header(roster: Roster) -> str:
    table = roster.table
    if table.recognised or not table.header:
        return ""
    headings = (f"“{one[:40]}”" for one in table.headings if one)
    return _listing(f"Line {table.header} was taken as the headings", headings, 3)


def _columns(roster: Roster) -> str:
    """Says nothing if each heading is simply the name of its use."""
    table, uses = roster.table, roster.columns.uses
    if all(table.headings[column].casefold() in (use, USES[use].casefold()) for column, use in uses.items()):
        return ""
    used = (f"{column_title(table, column)} as {USES[uses[column]].lower()}" for column in sorted(uses))
    return _listing("Columns used", used, MOST_COLUMNS)


def _encoding(roster: Roster) -> str:
    encoding = roster.table.reading.encoding
    if encoding is None or is_unicode(encoding):
        return ""
    values = (person[field] for field in ("name", "hometown", "on_air_name", "notes") for person in roster.people)
    words = (word for value in values for word in ([value] if len(value) <= 40 else value.split()))
    accented = dict.fromkeys(f"“{' '.join(word.split())[:40]}”" for word in words if not word.isascii())
    return _listing(f"This file was read as {encoding_title(encoding)}. Check the spelling of", accented)


def _other_sheets(roster: Roster) -> Iterator[str]:
    for way in roster.ways:
        if way.sheet != roster.table.reading.sheet and any(map(is_filled, islice(way.lines(), MOST_ROWS))):
            yield f"“{way.sheet}” (hidden)" if way.hidden else f"“{way.sheet}”"


def _strays(roster: Roster) -> Iterator[int]:
    table = roster.table
    if not table.header:
        return
    bare = [column for column, text in enumerate(table.headings) if not text and column not in roster.columns.uses]
    for row in table.rows:
        cells = [*(row.cells[column] for column in bare if column < len(row.cells)), *row.cells[len(table.headings) :]]
        if any(map(str.strip, cells)):
            yield row.number
