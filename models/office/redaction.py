"""Taking a person's name out of what people have typed."""

import re
from collections.abc import Collection, Iterable
from typing import Final

from models.office.people import searchable

ERASED: Final = "[erased]"


def full_names(names: Iterable[str]) -> set[str]:
    """Those that can hardly mean anything else: several words, or a script with no capitals and maybe no spaces."""
    return {name for name in names if len(name.split()) > 1 or (len(name) > 1 and name.lower() == name.upper())}


def name_parts(names: Iterable[str]) -> set[str]:
    """First names and surnames by themselves. Initials, numbers and words such as “van” are not enough to go by."""
    parts = set()
    for name in names:
        words = [word.strip('.,()"“”') for word in (*name.split(), *re.split(r"[\s-]+", name))]
        parts |= {word for word in words if len(word) > 1 and (name.islower() or not word.islower())}
    return {part for part in parts if any(map(str.isalpha, part))}


class Redactor:
    """Finds names whatever their case or accents. It leaves alone the names to `keep`, which are other people's."""

    def __init__(self, names: Collection[str], keep: Collection[str] = ()) -> None:
        self._keep = {_plain(name) for name in keep}
        wanted = sorted({*map(_plain, names), *self._keep} - {""}, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(_as_whole_words, wanted)) or "(?!)")

    def redact(self, text: str) -> str:
        if not self._pattern.search(searchable(text)):
            return text
        # Letters change in number when they lose case and accents, so note where in the text each came from.
        letters = [(letter, at) for at, typed in enumerate(text) for letter in searchable(typed)]
        origins = [*(at for _, at in letters), len(text)]
        for found in reversed(list(self._pattern.finditer("".join(letter for letter, _ in letters)))):
            if _plain(found[0]) not in self._keep:
                end = max(origins[found.end()], origins[found.end() - 1] + 1)
                text = text[: origins[found.start()]] + ERASED + text[end:]
        return text


def _plain(name: str) -> str:
    return " ".join(searchable(name).split())


def _as_whole_words(name: str) -> str:
    """“Ann” is not in “Annual”. A script with no capitals often runs its words together, so it may match anywhere."""
    pattern = r"\s+".join(map(re.escape, name.split()))
    return pattern if name == name.upper() else rf"(?<![^\W\d_]){pattern}(?![^\W\d_])"
