"""Turning each row of a list into a person, or saying why it is left out or wrong."""

import re
from collections.abc import Iterator, Mapping
from typing import Final, Literal, NamedTuple

from pydantic import ValidationError

from models.imports.choices import USES, Choices, Use, line_ranges
from models.imports.sheets import SheetRow
from models.imports.table import Table
from models.office.people import Details, searchable

Person = dict[str, str]

# What a spreadsheet saves in place of a formula that failed.
_SHEET_ERRORS: Final = frozenset({"#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"})
_NOT_COMING: Final = re.compile(
    r"(no|not (attending|going|coming)|cancell?ed|refunded|declined|withdrawn|void(ed)?|deleted|rejected|transferred"
    r"|can(not|['’]t)|unable)(?![\w ]*(response|reply|answer))\b",
    re.IGNORECASE,
)
_NOT_A_PERSON: Final = re.compile(
    r"(grand |sub-?)?totals?\b(\W*|.*[\d:].*)|count\W+\d+|\d+ (attendees|contestants|people|records|responses|rows)\b.*"
    r"|(report )?(exported|generated|printed|downloaded)(:| on| by| at| from) .*|page \d+( of \d+)?|(full )?names?",
    re.IGNORECASE,
)
# A program writes "?" for a letter that its encoding lacks. After a whole town's name, it only means "not sure".
_LOST_LETTER: Final = {
    "name": re.compile("[?\ufffd]"),
    "on_air_name": re.compile(r"\?\w|\ufffd"),
    "hometown": re.compile(r"\?\w|\ufffd"),
}


class Row(NamedTuple):
    line: int
    person: Person  # complete and valid only if the row is taken
    verdict: Literal["taken", "unticked", "pointed_out", "lost_letters", "wrong"]
    why: str = ""
    overruled: bool = False  # the user said to take it as it is


def read_rows(table: Table, uses: Mapping[int, Use], choices: Choices) -> Iterator[Row]:
    only, skip, take = map(line_ranges, (choices.rows, choices.skip, choices.take))
    for line in table.rows:
        if only and not _within(line.number, only):
            continue
        given = _given(line, uses)
        person = _joined(given)
        for field, typed in choices.typed.get(str(line.number), {}).items():
            person[field] = " ".join(typed.split())
        as_it_is = _within(line.number, take)
        if _within(line.number, skip):
            yield Row(line.number, person, "unticked")
        elif not as_it_is and (why := _doubt(line, uses, person)):
            yield Row(line.number, person, "pointed_out", why)
        elif why := _misshapen(line, table, given):
            yield Row(line.number, person, "wrong", why)
        elif not as_it_is and (why := _lost_letters(person)):
            yield Row(line.number, person, "lost_letters", why)
        else:
            yield _validated(line.number, person, as_it_is)


def _within(number: int, ranges: list[range]) -> bool:
    return bool(ranges) and any(number in lines for lines in ranges)


def _given(line: SheetRow, uses: Mapping[int, Use]) -> dict[str, str]:
    given: dict[str, str] = {}
    for column, use in uses.items():
        if column < len(line.cells) and (value := line.cells[column].strip().replace("\xa0", " ")):
            given[use] = f"{given[use]}\n{value}" if use in given else value
    return given


def _joined(given: Mapping[str, str]) -> Person:
    """Puts together a name or a hometown that is spread over columns."""
    person = {field: given.get(field, "") for field in Details.model_fields}
    first, name, last = given.get("first", ""), person["name"], given.get("last", "")
    if not (name and first and last):
        person["name"] = f"{_unless_in(name, first)} {name} {_unless_in(name, last)}"
    town, region = person["hometown"], given.get("region", "")
    if region and not town.casefold().replace(", ", ",").endswith(f",{region.casefold()}"):
        person["hometown"] = f"{town}, {region}" if town else region
    for field in ("name", "on_air_name", "pronunciation", "hometown"):
        person[field] = " ".join(person[field].split())
    return person


def _unless_in(name: str, part: str) -> str:
    """Nothing if the name holds this part already. A list may give whole names, and also surnames to sort by."""
    if not (name and part):
        return part
    whole, words = (" ".join(searchable(text).replace(",", " ").split()) for text in (name, part))
    return "" if whole != words and f" {words} " in f" {whole} " else part


def _doubt(line: SheetRow, uses: Mapping[int, Use], person: Person) -> str:
    """Why a row is probably not someone who will play."""
    lead = person["name"] or next(cell.strip() for cell in line.cells if cell.strip())
    if _NOT_A_PERSON.fullmatch(lead[:200]):
        return f"“{lead[:40]}” is not a person"
    if not any(person.values()):
        return "it has no name or details"
    for column, use in uses.items():
        if use == "status" and column < len(line.cells) and _NOT_COMING.match(status := line.cells[column].strip()):
            return f"{person['name'][:80] or 'it'} is marked “{status[:40]}”"
    return ""


def _misshapen(line: SheetRow, table: Table, given: Mapping[str, str]) -> str:
    # In text, a cell past the last heading means that a stray separator has moved the cells. A workbook's cannot move.
    if table.reading.sheet is None and any(map(str.strip, line.cells[len(table.headings) :])):
        return "it has more cells than there are headings; a value with a comma in it needs quotation marks"
    if _SHEET_ERRORS.isdisjoint(given.values()):
        return ""
    for use, title in USES.items():
        if use != "status" and given.get(use) in _SHEET_ERRORS:
            return f"the {title.lower()} is the spreadsheet error {given[use]}"
    return ""


def _lost_letters(person: Person) -> str:
    lost = (person[field] for field, sign in _LOST_LETTER.items() if sign.search(person[field]))
    return next((f"“{text[:80]}” has lost letters" for text in lost), "")


def _validated(line: int, person: Person, overruled: bool) -> Row:
    if not person["name"]:
        return Row(line, person, "wrong", "the name is missing")
    if not any(map(str.isalnum, person["name"])):
        return Row(line, person, "wrong", "the name has no letter or digit in it")
    try:
        return Row(line, Details.model_validate(person).model_dump(), "taken", overruled=overruled)
    except ValidationError as error:
        fault = error.errors()[0]
        why = fault["msg"].removeprefix("Value error, ").removeprefix("String ")
        return Row(line, person, "wrong", f"the {str(fault['loc'][0]).replace('_', ' ')} {why}")
