"""Turning a text file's bytes into text."""

import codecs
import re
from collections.abc import Iterable
from itertools import islice
from typing import Final, NamedTuple

from games.refusal import BadInput

# What spreadsheets save, on Windows in each part of the world and on older Macs.
ENCODINGS: Final = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Simplified Chinese (GB)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
_DETECTED: Final = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
# The user is asked if another encoding reaches this share of the best one's confidence. Most lists are Western
# European, so that reading needs less. Dashes and curly quotes alone are not worth a question.
_CLOSE: Final = 0.99
_CLOSE_FOR: Final = {"cp1252": 0.6}
_ONLY_PUNCTUATION: Final = re.compile("[\0-\x7f\xa0–—‘’“”…]*")
_CELL: Final = re.compile(rb'[^,;\t\r\n"]+')
_CELLS_COMPARED: Final = 200
_SAMPLE_LENGTH: Final = 30


def encoding_title(encoding: str) -> str:
    return ENCODINGS.get(encoding.removesuffix("-sig"), encoding)


def is_unicode(encoding: str) -> bool:
    return encoding.startswith("utf") or encoding == "ascii"


class Decoded(NamedTuple):
    text: str
    encoding: str
    rivals: tuple[str, ...] = ()  # encodings that are about as likely, and that spell the text differently


def decode(content: bytes, chosen: str | None) -> Decoded:
    if chosen:
        return _read_as(content, chosen)
    import chardet

    best, *others = chardet.detect_all(
        content, ignore_threshold=True, max_bytes=len(content) + 1, include_encodings=_DETECTED, compat_names=False
    )
    if best["encoding"] is None:
        raise BadInput("bad_roster", "That file cannot be read as text. Save it as “CSV UTF-8” or as XLSX.")
    text, encoding, _ = _read_as(content, best["encoding"])
    if _ONLY_PUNCTUATION.fullmatch(text):
        return Decoded(text, encoding)
    scores = {str(other["encoding"]): other["confidence"] for other in others}
    close = (rival for rival, score in scores.items() if score >= _CLOSE_FOR.get(rival, _CLOSE) * best["confidence"])
    return Decoded(text, encoding, tuple(rival for rival in close if content.decode(rival, "replace") != text))


def _read_as(content: bytes, encoding: str) -> Decoded:
    try:
        return Decoded(content.decode(encoding).removeprefix("\ufeff"), codecs.lookup(encoding).name)
    except LookupError:
        raise BadInput("bad_encoding", f"There is no encoding “{encoding}”. Try {', '.join(ENCODINGS)}.") from None
    except ValueError:
        raise BadInput("bad_encoding", f"That file is not in {encoding_title(encoding)}, or is cut short.") from None


def spellings(content: bytes, encodings: Iterable[str]) -> dict[str, str]:
    """How each encoding spells one cell of the file, for the user to pick the spelling that is right.

    It is the cell on which they disagree most. An encoding that cannot read the file is left out.
    """
    cells = list(islice((cell[0] for cell in _CELL.finditer(content) if not cell[0].isascii()), _CELLS_COMPARED))
    readings = {encoding: [cell.decode(encoding, "replace") for cell in cells] for encoding in encodings}
    readings = {encoding: texts for encoding, texts in readings.items() if "\ufffd" not in "".join(texts)}
    telling = max(range(len(cells)), key=lambda at: len({texts[at] for texts in readings.values()}), default=None)
    return {} if telling is None else {encoding: _accented_part(texts[telling]) for encoding, texts in readings.items()}


def _accented_part(text: str) -> str:
    if len(text) > _SAMPLE_LENGTH:
        text = " ".join(word for word in text.split() if not word.isascii())
    return text[:_SAMPLE_LENGTH].strip().removeprefix("\ufeff")
