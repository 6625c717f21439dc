"""What importing a list would do, laid out for the preview page."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Final

from models.imports.choices import Choices
from models.imports.encodings import ENCODINGS, encoding_title, is_unicode, spellings
from models.imports.remarks import ignored_headings, lacks_spelling, remarks
from models.imports.roster_file import Roster
from models.imports.rows import Person, Row
from models.imports.table import column_letter
from show_configs.fonts import drawable

FIRST_ROWS: Final = 50
MOST_TO_CHECK: Final = 200
_EXAMPLES: Final = 3


def preview_of(roster: Roster, choices: Choices, new: Sequence[Person]) -> dict[str, Any]:
    """`new` is those of the roster's people who would be added."""
    rows, repeated = len(roster.people), len(roster.repeats)
    obstacle, said, table = roster.obstacle(), remarks(roster), roster.table
    return {
        "rows": rows,
        "new": len(new),
        "known": rows - repeated - len(new),
        "repeated": repeated,
        "left_out": len(roster.rows) - rows - len(roster.faults),
        "wrong": len(roster.faults),
        "obstacle": obstacle and obstacle.error,
        "ignored": ignored_headings(roster),
        "remarks": list(said.values()),
        "remarks_on": said,
        "sample": list(new[:FIRST_ROWS]),
        "choices": choices.model_dump(),
        "encoding": None if table.reading.rivals else table.reading.encoding,
        "encodings": _encodings(roster),
        "sheet": table.reading.sheet,
        "sheets": [way.sheet for way in roster.ways if way.sheet],
        "header": table.header,
        "headers": [(line.number, " · ".join(filter(str.strip, line.cells))[:48]) for line in table.opening],
        "columns": [column for at in range(len(table.headings)) if (column := _column(roster, at))],
        "lines": _lines(roster, choices, new),
    }


def _encodings(roster: Roster) -> list[tuple[str, str]]:
    """Each with a sample of its spelling, likely ones first. None if the choice would change nothing."""
    reading = roster.table.reading
    if reading.encoding is None or reading.encoding.startswith(("utf-16", "utf-32")):
        return []
    offered = dict.fromkeys([reading.encoding, *reading.rivals, *(one for one in ENCODINGS if one != "utf-16")])
    if reading.encoding == "utf-8-sig":
        del offered["utf-8"]
    samples = spellings(roster.content, offered)
    return [
        (one, encoding_title(one) if is_unicode(one) else f"{sample} – {encoding_title(one)}")
        for one, sample in samples.items()
    ]


def _column(roster: Roster, at: int) -> dict[str, Any] | None:
    table = roster.table
    cells = (row.cells[at].strip() for row in table.rows[:FIRST_ROWS] if at < len(row.cells))
    examples = [cell[:60] for cell in islice(filter(None, cells), _EXAMPLES)]
    if not (examples or table.headings[at]):
        return None
    return {
        "letter": column_letter(at),
        "heading": table.headings[at][:200],
        "examples": examples,
        "use": roster.columns.uses.get(at, ""),
        "doubtful": at in roster.columns.doubtful,
    }


def _lines(roster: Roster, choices: Choices, new: Sequence[Person]) -> list[dict[str, Any]]:
    """The first rows, and later ones that the user has changed or needs to look at."""
    later = roster.rows[FIRST_ROWS:]
    wrong = [row for row in later if row.verdict in ("wrong", "lost_letters")]
    worth_a_look = [
        row
        for row in later
        if row.verdict in ("pointed_out", "unticked")
        or (row.verdict == "taken" and (row.overruled or str(row.line) in choices.typed or lacks_spelling(row.person)))
    ]
    shown = [*roster.rows[:FIRST_ROWS], *wrong[:MOST_TO_CHECK], *worth_a_look[:MOST_TO_CHECK]]
    added = {id(person) for person in new}
    return [_line(roster, row, id(row.person) in added) for row in sorted(shown, key=lambda row: row.line)]


def _line(roster: Roster, row: Row, is_new: bool) -> dict[str, Any]:
    state: str = row.verdict
    why = row.why
    if row.line in roster.repeats:
        state, why = "repeated", f"as on line {roster.repeats[row.line]}"
    elif row.verdict == "taken":
        state = "new" if is_new else "known"
    unspelt = state == "new" and lacks_spelling(row.person)
    return {
        "line": row.line,
        "state": state,
        "why": why,
        "person": {field: value[:200] for field, value in row.person.items()},
        "stand_in": drawable(row.person["on_air_name"] or row.person["name"]) if unspelt else "",
    }
