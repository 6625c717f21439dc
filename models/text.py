"""What users may type."""

import unicodedata
from typing import Annotated, Final

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints

from show_configs.fonts import undrawn

LONGEST_NAME: Final = 80
# Direction overrides. In a name, they would reverse the text after it, such as an amount of money.
_OVERRIDES: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS: Final = "\u115f\u1160\u2800\u3164\uffa0"  # classed as letters or symbols, but drawn as nothing


class Strict(BaseModel):
    """Something that a user sends: no unknown fields, and no "7" for 7."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


def one_line(text: str) -> str:
    if text[:1].isalnum() and text[:1].isascii() and text.isprintable():  # Most text is, and a large import gains much.
        return text
    kinds = {unicodedata.category(character) for character in text}
    if kinds & {"Cc", "Cs", "Zl", "Zp"} or not _OVERRIDES.isdisjoint(text):
        raise ValueError("must be one line, with no control characters")
    if text and all(unicodedata.category(letter) in ("Cf", "Zs", "Mn") or letter in _BLANKS for letter in text):
        raise ValueError("must have something that can be seen")
    return text


def needs_spelling(name: str) -> bool:
    """Whether the board and the paperwork have no font for some of this name."""
    return bool(undrawn(name))


Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME), AfterValidator(one_line)
]
Reason = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500), AfterValidator(one_line)
]
