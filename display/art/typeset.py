"""Turns a line in any script into glyph outlines: font fallback, direction and shaping."""

import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby

import uharfbuzz as hb
from bidi import algorithm as bidi
from fontTools.pens.svgPathPen import SVGPathPen

from show_configs.fonts import FALLBACKS, drawable, font_file, is_invisible

EM = 1000
# Sizes are given as the height of a capital, so that fonts can be swapped without changing a layout.
CAPITAL = 700
# Each language and its national character set. A name gets the letter forms of the first set that holds all of it.
_HAN_LANGUAGES = (("ja", "cp932"), ("zh-Hans", "gb2312"), ("zh-Hant", "cp950"), ("ko", "cp949"))
# These scripts stack letters far below the line, so they are set smaller.
_TALL_FONTS = {"NotoSansTelugu-Bold": 860, "NotoSansKannada-Bold": 860}
_DEEPEST = -250  # Layouts leave this much room under the baseline.
_JOINERS = "\u200c\u200d"
_VIRAMA = 9  # Unicode's combining class for the sign that ties a consonant to the next one


class Typeface:
    def __init__(self, blob: hb.Blob, em: int = EM) -> None:
        face = hb.Face(blob)
        if not face.glyph_count:
            raise ValueError("not a font file")
        self.font = hb.Font(face)
        self.font.set_variations({"wght": 700})
        self.font.scale = (em, em)
        letter = self.font.get_nominal_glyph(ord("H"))
        extents = self.font.get_glyph_extents(letter) if letter else None
        if extents and extents.y_bearing > EM / 2:
            self.font.scale = (round(EM * CAPITAL / extents.y_bearing),) * 2
        self._outlines: dict[int, str] = {}

    def covers(self, text: str) -> bool:
        return all(self.font.get_nominal_glyph(ord(letter)) or is_invisible(letter) for letter in text)

    def outline(self, glyph: int) -> str:
        if glyph not in self._outlines:
            pen = SVGPathPen(None, ntos=lambda number: f"{number:.0f}")
            self.font.draw_glyph_with_pen(glyph, pen)
            self._outlines[glyph] = pen.getCommands()
        return self._outlines[glyph]


@cache
def installed(name: str) -> Typeface:
    return Typeface(hb.Blob.from_file_path(str(font_file(name))), _TALL_FONTS.get(name, EM))


def from_bytes(data: bytes) -> Typeface:
    return Typeface(hb.Blob(data))


@dataclass(frozen=True)
class Glyph:
    face: Typeface
    number: int
    x: float
    y: float


@dataclass(frozen=True)
class Line:
    """Glyphs from left to right, in font units, with the baseline at 0 and y upward."""

    glyphs: tuple[Glyph, ...]
    width: float


@lru_cache(maxsize=512)
def set_line(text: str, face: Typeface, tracking: float = 0) -> Line:
    glyphs: list[Glyph] = []
    x = gap = 0.0
    text = drawable(text, lambda letter: _face_for(letter, face) is not None)
    for run, run_face, right_to_left in _runs(text, face):
        buffer = hb.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.language = _language_of(run)
        buffer.guess_segment_properties()
        hb.shape(run_face.font, buffer)
        # Extra spacing would break the joins of Arabic and of the South Asian scripts.
        gap = 0 if right_to_left or any(map(_is_south_asian, run)) else tracking
        for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            glyphs.append(Glyph(run_face, info.codepoint, x + place.x_offset, place.y_offset))
            x += place.x_advance + (gap if place.x_advance else 0)
    return Line(tuple(_lifted(glyphs) if any(map(_is_south_asian, text)) else glyphs), x - gap)


def _lifted(glyphs: list[Glyph]) -> list[Glyph]:
    """Raises a line whose stacked letters would run into whatever is under it."""
    boxes = ((glyph, glyph.face.font.get_glyph_extents(glyph.number)) for glyph in glyphs)
    foot = min((glyph.y + box.y_bearing + box.height for glyph, box in boxes if box), default=0)
    return [replace(glyph, y=glyph.y + max(0, _DEEPEST - foot)) for glyph in glyphs]


def direction_of(text: str) -> str:
    """An invisible mark that makes a line which starts with it read the same way as `text`."""
    return "\u200f" if bidi.get_base_level(text) else "\u200e"


def _language_of(run: str) -> str:
    """Chinese, Japanese and Korean share characters but draw them differently, and a name does not say which it is."""
    wide = "".join(letter for letter in run if unicodedata.east_asian_width(letter) == "W")
    fitting = (language for language, charset in _HAN_LANGUAGES if b"?" not in wide.encode(charset, "replace"))
    return next(fitting, "und") if wide else "und"


def syllable_starts(text: str) -> list[int]:
    """The places where a word can be cut without parting a letter from its marks, or splitting a conjunct."""
    return [
        at
        for at in range(1, len(text))
        if not _is_attached(text[at])
        and text[at - 1] not in _JOINERS
        and unicodedata.combining(text[at - 1]) != _VIRAMA
    ]


def _is_attached(letter: str) -> bool:
    return letter in _JOINERS or unicodedata.category(letter).startswith("M")


def _is_south_asian(letter: str) -> bool:
    return "\u0900" <= letter <= "\u0dff"


def _face_for(text: str, first: Typeface) -> Typeface | None:
    if first.covers(text):
        return first
    return next((face for face in map(installed, FALLBACKS) if face.covers(text)), None)


def _runs(text: str, face: Typeface) -> list[tuple[str, Typeface, bool]]:
    """Stretches of one font and one direction, from left to right, each in reading order."""
    # Use one font for the whole line if one has every letter, so that a name does not change its look at an accent.
    whole = _face_for(text, face)
    letters: list[tuple[str, Typeface, bool]] = []
    for letter, rtl in _visual_order(text):
        # A syllable is shaped as a whole, so its marks and joiners stay in the font of the letter before them.
        follows = letters and not rtl and _is_attached(letter) and letters[-1][1].covers(letter)
        letters.append((letter, letters[-1][1] if follows else whole or _face_for(letter, face) or face, rtl))
    runs = []
    for (run_face, rtl), group in groupby(letters, key=lambda entry: entry[1:]):
        run = "".join(letter for letter, _, _ in group)
        runs.append((run[::-1] if rtl else run, run_face, rtl))
    return runs


def _visual_order(text: str) -> list[tuple[str, bool]]:
    """The letters from left to right, each with whether it reads from the right. The shaper mirrors brackets."""
    # python-bidi's steps fail on isolates and unassigned code points, so those are taken out.
    text = "".join(c for c in text if unicodedata.bidirectional(c) not in ("", "LRI", "RLI", "FSI", "PDI", "B", "S"))
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return [(letter, False) for letter in text]
    storage = bidi.get_empty_storage()
    storage["base_level"] = bidi.get_base_level(text)
    storage["base_dir"] = "LR"[storage["base_level"]]
    bidi.get_embedding_levels(text, storage)
    for step in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        step(storage, False)
    return [(entry["ch"], entry["level"] % 2 == 1) for entry in storage["chars"]]
