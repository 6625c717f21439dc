"""Shortens names for small panels, and keeps them different from one another."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile

from display.art.typeset import syllable_starts
from show_configs.fonts import drawable


@cache
def _letter_width(letter: str) -> int:
    if unicodedata.category(letter).startswith("M"):
        return 0
    return 2 if unicodedata.east_asian_width(letter) in "WF" else 1


def _length(text: str) -> int:
    """About how many letters wide a text is."""
    return sum(map(_letter_width, text))


def _start(text: str, length: int) -> str:
    """The longest start of a text that is no wider than `length`, and at least its first letter."""
    first, *ends = *syllable_starts(text), len(text)
    return text[: max(takewhile(lambda end: _length(text[:end]) <= length, ends), default=first)].rstrip()


def _end(text: str, length: int) -> str:
    starts = takewhile(lambda start: _length(text[start:]) <= length, reversed(syllable_starts(text)))
    return text[min(starts, default=len(text)) :].lstrip()


@lru_cache(maxsize=128)
def _forms(name: str, length: int) -> list[str]:
    """Ways to write a name in that length, the most natural first."""
    if _length(name) <= length:
        return [name]
    name = drawable(name)
    words, forms = name.split(), [name]
    if len(words) > 1:
        first, last = words[0], words[-1]
        forms += [f"{first} {last}", f"{first} {_start(last, 1)}.", f"{_start(first, 1)}. {last}"]
    ending = _end(name, length // 3)
    forms += [f"{_start(name, length - 1)}…", f"{_start(name, length - 1 - length // 3)}…{ending}"]
    return [form for form in forms if _length(form) <= length]


def short_names(names: Sequence[str], length: int) -> list[str]:
    """A long name takes the first form that could not be anybody else's. Failing that, its seat's number is added."""
    forms = [_forms(name, length) for name in names]
    short = []
    for seat, name in enumerate(names):
        others = {form.casefold() for other, theirs in enumerate(forms) if other != seat for form in theirs}
        own = (form for form in forms[seat] if form == name or form.casefold() not in others)
        short.append(next(own, f"{_start(drawable(name), length - 4)}… {seat + 1}"))
    return short
