"""The product's typefaces, and which letters they can draw. All are under the SIL Open Font License."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from typing import Final

NOTO: Final = Path(__file__).parent / "vendor" / "noto"

# The start of a font's name, and the package that holds its weights.
_FAMILIES: Final = {
    "FiraSans": "fontpkg_fira_sans",
    "FiraSansCondensed": "fontpkg_fira_sans_condensed",
    "IBMPlexSansArabic": "fontpkg_ibm_plex_sans_arabic",
    "Kanit": "fontpkg_kanit",
    "Righteous": "fontpkg_righteous",
}
SOUTH_ASIAN: Final = tuple(
    f"NotoSans{script}-Bold"
    for script in (
        *("Devanagari", "Bengali", "Gurmukhi", "Gujarati", "Oriya"),
        *("Tamil", "Telugu", "Kannada", "Malayalam", "Sinhala"),
    )
)
# Tried in this order for a letter that the chosen font lacks.
FALLBACKS: Final = (
    "FiraSans-Bold",  # Latin, Cyrillic and Greek
    "Kanit-SemiBold",  # Thai
    "Heebo",  # Hebrew
    "IBMPlexSansArabic-Bold",
    *SOUTH_ASIAN,
    "NotoSansCJK-Bold",  # Chinese, Japanese and Korean
)


def font_file(name: str) -> Path:
    """The file of one of the product's fonts, such as "Kanit-Bold". Raises LookupError for any other name."""
    if name.replace("-", "").isalnum() and (path := _place_of(name)).is_file():
        return path
    raise LookupError(f"No font is called {name!r}. Use a weight of {', '.join(_FAMILIES)}, such as Kanit-Bold.")


def _place_of(name: str) -> Path:
    if name == "Heebo":  # One file holds every weight.
        return Path(str(files("fontpkg_heebo"))) / "files" / "Heebo[wght].ttf"
    if name == "NotoSansCJK-Bold":  # A collection. Its first font has the letter forms of all three languages.
        return NOTO / f"{name}.ttc"
    if package := _FAMILIES.get(name.partition("-")[0]):
        return Path(str(files(package))) / "files" / f"{name}.ttf"
    return NOTO / f"{name}.ttf"


def is_invisible(letter: str) -> bool:
    """Spaces, joiners, direction marks and variation selectors need no picture."""
    is_selector = "\ufe00" <= letter <= "\ufe0f" or "\U000e0100" <= letter <= "\U000e01ef"
    return letter.isspace() or unicodedata.category(letter) in ("Cf", "Cc") or is_selector


def _glyph_finder(file: Path) -> Callable[[int], int | None]:
    import uharfbuzz as hb  # Imported late, since most names never need it.

    finder: Callable[[int], int | None] = hb.Font(hb.Face(hb.Blob.from_file_path(file))).get_nominal_glyph
    return finder


@cache
def _own_glyph_finder(name: str) -> Callable[[int], int | None]:
    return _glyph_finder(font_file(name))


@lru_cache(maxsize=8192)
def font_with(letter: str) -> str | None:
    """The first of the fallback fonts that has this letter."""
    return next((name for name in FALLBACKS if _own_glyph_finder(name)(ord(letter))), None)


def can_draw(letter: str) -> bool:
    return letter.isascii() or is_invisible(letter) or font_with(letter) is not None


def undrawn(text: str, theme_fonts: Sequence[Path] = ()) -> str:
    """The letters of `text` that the product's fonts lack, each once. One that every theme font has is not counted."""
    if text.isascii():
        return ""
    letters = [letter for letter in dict.fromkeys(unicodedata.normalize("NFC", text)) if not can_draw(letter)]
    finders = [_glyph_finder(file) for file in theme_fonts]
    return "".join(letter for letter in letters if not (finders and all(find(ord(letter)) for find in finders)))


def drawable(text: str, can_draw: Callable[[str], bool] = can_draw) -> str:
    """`text` with Latin letters in place of those that cannot be drawn, so that a name is never blank.

    An emoji is left out, unless there is nothing else. This is the last resort: people are asked for a spelling first.
    """
    text = unicodedata.normalize("NFC", text)
    if all(map(can_draw, text)):
        return text
    has_words = any(map(str.isalnum, text))
    parts: list[str] = []
    for drawn, group in groupby(text, can_draw):
        run = "".join(group)
        if not drawn:
            run = _in_latin(run, has_words)
            starts_word = not parts or not parts[-1][-1:].isalpha()
            run = run[:1].upper() + run[1:] if starts_word else run
        parts.append(run)
    return " ".join("".join(parts).split())


def _in_latin(run: str, has_words: bool) -> str:
    from anyascii import anyascii

    latin = anyascii(run)
    if has_words:
        # anyascii writes an emoji as its name between colons.
        latin = "".join(part for part in map(anyascii, run) if not (part.startswith(":") and part.endswith(":")))
        if latin or not any(map(str.isalpha, run)):
            return latin
    return latin.replace("_", " ").replace(":", " ").strip() or " ".join(f"U+{ord(letter):04X}" for letter in run)
