"""What the user can decide about a sign-up list, in the preview or with the command's options."""

import re
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, Field, StringConstraints

from models.text import Strict

Use = Literal[
    "name", "first", "last", "on_air_name", "pronunciation", "hometown", "region", "introduction", "notes", "status", ""
]
USES: Final[dict[Use, str]] = {
    "name": "Name",
    "first": "First name",
    "last": "Last name",
    "on_air_name": "On-air name",
    "pronunciation": "Pronunciation",
    "hometown": "Hometown",
    "region": "State or region",
    "introduction": "Introduction",
    "notes": "Private notes",
    "status": "Coming or not",
}
_RANGE: Final = re.compile(r"([0-9]{1,7})(?:\s*(-|–|to)\s*([0-9]{1,7})?)?")


def line_ranges(text: str) -> list[range]:
    """Reads line numbers as people write them: "2-40, 45, 60-"."""
    ranges = []
    for part in filter(None, map(str.strip, text.split(","))):
        found = _RANGE.fullmatch(part)
        if found:
            first, dash, last = found.groups()
            ranges.append(range(int(first), int(last or (10**7 if dash else first)) + 1))
        if not found or not ranges[-1]:
            raise ValueError("must be line numbers, such as 2-40, 45")
    return ranges


def _checked_lines(text: str) -> str:
    line_ranges(text)
    return text


Lines = Annotated[str, StringConstraints(max_length=2000), AfterValidator(_checked_lines)]
Typed = Annotated[str, StringConstraints(max_length=200)]
LineNumber = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,6}$")]


class Choices(Strict):
    """Whatever is left out is guessed."""

    encoding: Typed | None = Field(None, description="Of a text file, such as cp1254.")
    sheet: Typed | None = Field(None, description="The name of a workbook's sheet.")
    header: int | None = Field(None, ge=0, le=1000, description="The line of the headings, or 0 if there are none.")
    columns: dict[Typed, Use] = Field(
        {}, max_length=1000, description="A column's letter or heading, and what it holds. Empty leaves it out."
    )
    rows: Lines = Field("", description="Read only these lines, such as 2-40, 45.")
    skip: Lines = Field("", description="Leave these lines out.")
    take: Lines = Field("", description="Take these lines as they are, though they were pointed out.")
    typed: dict[LineNumber, dict[Literal["name", "on_air_name", "hometown"], Typed]] = Field(
        {}, max_length=1000, description="By line, details to use in place of the file's."
    )
