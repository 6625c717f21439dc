"""Keeping an English line in order when it holds an Arabic or Hebrew name."""

import re
from typing import Final

_LEFT: Final = "\u200e"
_RIGHT: Final = "\u200f"
_LETTER: Final = f"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc{_RIGHT}]"
# A name may hold spaces, hyphens, apostrophes and full stops. A comma ends it.
_NAME: Final = re.compile(f"{_LETTER}(?:[ \xa0'’\".-]*{_LETTER})*'?")


def ltr(text: str) -> str:
    """Adds invisible direction marks. Without them, such a name reverses the line, or swaps sides with its amount."""
    marked, names = _NAME.subn(_marked, text)
    return _LEFT + marked if names else text


def _marked(name: re.Match[str]) -> str:
    # A final apostrophe has no direction of its own, so a mark keeps it with the name.
    return name[0] + (_RIGHT + _LEFT if name[0].endswith("'") else _LEFT)
