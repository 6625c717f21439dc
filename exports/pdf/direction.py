"""Keeping an English line in order when it holds an Arabic or Hebrew name."""

import re
from typing import Final

_LEFT: Final = "\u200e"
_RIGHT: Final = "\u200f"
_LETTER: Final = f"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc{_RIGHT}]"
# A comma parts two names. A hyphen, an apostrophe or an initial's stop is within one.
_NAME: Final = re.compile(f"{_LETTER}(?:[ \xa0'’\".-]*{_LETTER})*'?")


def ltr(text: str) -> str:
    """Without the marks, the name would turn the whole line round, or pull the amount after it to its other side."""
    marked, names = _NAME.subn(lambda name: name[0] + _RIGHT * name[0].endswith("'") + _LEFT, text)
    return _LEFT + marked if names else text
