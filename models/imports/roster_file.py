"""Reading a roster as people keep one. It gives every row, or says which lines are wrong."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Final, NamedTuple

from pydantic import ValidationError

from games.refusal import BadInput, TooLarge
from models.imports.sheets import MOST_COLUMNS, Reading, SheetRow, readings
from models.office.people import LARGEST_ROSTER, Details, identity, searchable
from models.progress import Progress, no_progress

MOST_ROWS: Final = 100_000
HEADER_WITHIN: Final = 30  # lines, since a title or a note often comes first
MOST_FAULTS: Final = 10
MOST_EXAMPLES: Final = 10

_HEADINGS: Final = {
    "name": ("name", "names", "fullname", "contestant", "contestantname", "legalname", "player", "playername"),
    "first": ("firstname", "first", "givenname", "forename"),
    "last": ("lastname", "last", "surname", "familyname"),
    "on_air_name": ("onairname", "onair", "screenname", "stagename", "displayname"),
    "pronunciation": ("pronunciation", "pronounced"),
    "hometown": ("hometown", "town", "city"),
    "region": ("state", "homestate", "province", "stateprovince", "stateregion", "region", "county"),
    "introduction": ("introduction", "intro", "hostintroduction", "bio"),
    "notes": ("notes", "note", "privatenotes", "comments"),
}
# What a spreadsheet saves in place of a formula that failed.
_SHEET_ERRORS: Final = frozenset({"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"})
# No name is spelt so, but another encoding's accents are when read as Windows-1252: “Pawe³”, “JosŽ”, “MŸller”, “Pe–a”.
_GARBLED: Final = re.compile(r"[‚ƒ†‡ˆ‰˜¢£¤¥¦§¨¯±³¶¸¹¼½¾¿]|[a-z][ŽŠŒŸ]|\w[ŽŠŒŸ–—‹™•][a-z]")


class Roster(NamedTuple):
    people: list[dict[str, str]]
    ignored: list[str]  # headings that mean nothing here
    repeated: int  # how many of the people are on an earlier line too
    remarks: list[str]  # whatever was left out or assumed, in sentences


class _Header(NamedTuple):
    reading: Reading
    line: SheetRow
    columns: dict[str, int]


def read_roster(file: Path, progress: Progress = no_progress) -> Roster:
    with file.open("rb") as opened:
        content = opened.read(LARGEST_ROSTER + 1)
    if len(content) > LARGEST_ROSTER:
        raise TooLarge("too_large", f"That file is larger than {LARGEST_ROSTER >> 20} MB. Nobody was added.")
    ways = readings(content)
    header = _header(ways)
    rows, strays = _rows(header, progress)
    people, used = _people(rows, header), header.columns.values()
    ignored = [cell[:40] for at, cell in enumerate(header.line.cells) if cell.strip() and at not in used]
    repeats = _repeats(rows, people)
    remarks = [
        _listing(
            "This file is not UTF-8 or UTF-16, so Windows-1252 was assumed. Check the spelling of",
            _accented(people) if header.reading.assumed else [],
            " If any is wrong, save the file as “CSV UTF-8” or as XLSX, and import that instead.",
        ),
        _listing(f"Only the sheet “{header.reading.sheet}” was read. Sheets left out", _unread(ways, header)),
        _listing("Repeated in this file, so only the first is used", repeats),
        _listing("Columns left out", ignored, most=MOST_COLUMNS),
        _listing("Cells with no heading were left out", (f"line {number}" for number in strays)),
    ]
    return Roster(people, ignored, len(repeats), list(filter(None, remarks)))


def _listing(lead: str, items: Iterable[str], advice: str = "", most: int = MOST_EXAMPLES) -> str:
    listed = list(items)
    more = f" and {len(listed) - most:,} more" if len(listed) > most else ""
    return f"{lead}: {', '.join(listed[:most])}{more}.{advice}" if listed else ""


def _accented(people: list[dict[str, str]]) -> Iterable[str]:
    """What another encoding would have spelt differently, names first."""
    values = (person[field] for field in Details.model_fields for person in people)
    words = (word for value in values for word in ([value] if len(value) <= 40 else value.split()))
    return dict.fromkeys(f"“{' '.join(word.split())[:40]}”" for word in words if not word.isascii())


def _unread(ways: list[Reading], header: _Header) -> Iterator[str]:
    for way in ways:
        if way.sheet != header.reading.sheet and any(map(_filled, islice(way.lines(), MOST_ROWS))):
            yield f"“{way.sheet}”{' (hidden)' * way.hidden}"


def _repeats(rows: list[SheetRow], people: list[dict[str, str]]) -> list[str]:
    seen: dict[tuple[str, ...], int] = {}
    return [
        f"line {line.number} ({person['name']}, as on line {first})"
        for line, person in zip(rows, people, strict=True)
        if (first := seen.setdefault(identity(person["name"], person["hometown"]), line.number)) != line.number
    ]


def _header(ways: list[Reading]) -> _Header:
    """Of the lines that could be the header, the one that names most columns: a title such as “Names” could be too."""
    possible = [
        _Header(way, line, columns)
        for way in ways
        if not way.hidden
        for line in _opening(way.lines())
        if "name" in (columns := _columns(line)) or {"first", "last"} <= columns.keys()
    ]
    if not possible:
        raise BadInput("no_name_column", "No column is headed “name”. Put that heading above the names.")
    header = max(possible, key=lambda one: (len(one.columns), sum(map(bool, one.line.cells)), len(one.line.cells)))
    line = header.line
    for field, at in header.columns.items():
        if [_plain(cell) for cell in line.cells].count(_plain(line.cells[at])) > 1:
            raise BadInput("bad_row", f"Line {line.number}: two columns are headed “{field}”. Remove or rename one.")
    return header


def _opening(lines: Iterator[SheetRow]) -> Iterator[SheetRow]:
    try:
        yield from islice(lines, HEADER_WITHIN)
    except BadInput as refusal:
        # Quotes look misplaced to the wrong separator. With the right one, the fault comes up again among the rows.
        if refusal.code != "bad_row":
            raise


def _plain(heading: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", searchable(heading[:80]))


def _columns(line: SheetRow) -> dict[str, int]:
    plain = [_plain(cell) for cell in line.cells[:MOST_COLUMNS]]
    found = {field: [plain.index(word) for word in words if word in plain] for field, words in _HEADINGS.items()}
    columns = {field: places[0] for field, places in found.items() if places}
    # Beside just one of the two, a plain “Name” is the other half.
    if "name" in columns and (
        plain[columns["name"]] in ("fullname", "legalname") or (found["first"] and found["last"])
    ):
        return {field: at for field, at in columns.items() if field not in ("first", "last")}
    return columns


def _filled(line: SheetRow) -> bool:
    return any(map(str.strip, line.cells))


def _rows(header: _Header, progress: Progress) -> tuple[list[SheetRow], list[int]]:
    """The lines that hold people, and the numbers of those that had a jotting under no heading."""
    rows, strays, headings = [], [], header.line.cells
    for whole in header.reading.lines():
        progress(whole.through)
        # Lists that were pasted together repeat their header.
        if whole.number <= header.line.number or whole.cells == headings:
            continue
        line = whole
        # In text, such a cell is the sign of a stray separator. A workbook's cells cannot slip.
        if header.reading.sheet is not None:
            headed = [cell if heading.strip() else "" for cell, heading in zip(whole.cells, headings, strict=False)]
            line = whole._replace(cells=headed)
            if "".join(headed).strip() != "".join(whole.cells).strip():
                strays.append(line.number)
        if _filled(line):
            rows.append(line)
        if max(len(rows), len(strays)) > MOST_ROWS:
            raise TooLarge("too_large", f"That file has more than {MOST_ROWS:,} rows. Nobody was added.")
    return rows, strays


def _people(rows: list[SheetRow], header: _Header) -> list[dict[str, str]]:
    people: list[dict[str, str]] = []
    faults: list[str] = []
    for line in rows:
        try:
            people.append(_person(line, header))
        except ValueError as fault:
            faults.append(f"Line {line.number}: {fault}.")
            if len(faults) == MOST_FAULTS:
                faults.append("There may be more.")
                break
    if faults:
        raise BadInput("bad_row", " ".join([*faults, "Nobody was added."]))
    return people


def _unless_in(name: str, part: str) -> str:
    """A list may give whole names, and a column of surnames as well to sort by."""
    if not part:
        return ""
    whole, words = (" ".join(searchable(text).replace(",", " ").split()) for text in (name, part))
    return "" if whole != words and f" {words} " in f" {whole} " else part


def _person(line: SheetRow, header: _Header) -> dict[str, str]:
    cells = line.cells
    if any(map(str.strip, cells[len(header.line.cells) :])):
        raise ValueError("it has more cells than there are headings; a value with a comma in it needs quotation marks")
    given = {field: cells[at].strip() for field, at in header.columns.items() if at < len(cells)}
    for field, value in given.items():
        if value in _SHEET_ERRORS:
            raise ValueError(f"the {field} is the spreadsheet error {value}")
    first, name, last = (given.pop(field, "") for field in ("first", "name", "last"))
    given["name"] = f"{_unless_in(name, first)} {name} {_unless_in(name, last)}"
    town, region = given.get("hometown", ""), given.pop("region", "")
    if region and not town.casefold().replace(", ", ",").endswith(f",{region.casefold()}"):
        given["hometown"] = f"{town}, {region}" if town else region
    for field in given.keys() - {"introduction", "notes"}:
        given[field] = " ".join(given[field].split())
    if not given["name"]:
        raise ValueError("the name is missing")
    if not any(map(str.isalnum, given["name"])):
        raise ValueError("the name has no letter or digit in it")
    for field in ("name", "on_air_name", "hometown") if header.reading.assumed else ():
        if _GARBLED.search(spelt := given.get(field, "")):
            raise BadInput(
                "bad_encoding",
                f"Line {line.number}: “{spelt[:80]}” is garbled, because the file is in neither Unicode nor "
                "Windows-1252. Save it as “CSV UTF-8” or as XLSX. Nobody was added.",
            )
    try:
        return Details.model_validate(given).model_dump()
    except ValidationError as error:
        fault = error.errors()[0]
        why = fault["msg"].removeprefix("Value error, ").removeprefix("String ")
        raise ValueError(f"the {str(fault['loc'][0]).replace('_', ' ')} {why}") from None
