import pytest

from display.art.kit import Kit
from display.art.lettering import halves, label
from display.art.typeset import direction_of, installed, set_line
from display.themes import shipped
from show_configs.fonts import FALLBACKS, font_file
from tests.display.gallery import HARD_NAMES

KANIT = installed("Kanit-Bold")


def glyphs(text, face=KANIT):
    return [(glyph.face, glyph.number) for glyph in set_line(text, face).glyphs if glyph.face.outline(glyph.number)]


@pytest.mark.parametrize("font", ["Kanit-Bold", "Righteous-Regular"])
def test_every_script_has_its_letters(font):
    for name in HARD_NAMES:
        found = glyphs(name, installed(font))
        assert all(number for _, number in found), name
        assert len(found) >= len(name.replace(" ", "")) - 2, name  # Ligatures may join a few.


@pytest.mark.parametrize(
    "name",
    ["张伟", "刘洋", "陈晓东", "赵丽颖", "陳曉東", "黃淑芬", "髙橋 さくら", "渡邊", "𠮷田", "山﨑", "김민준", "박서연"],
)
def test_east_asian_names_lack_no_glyph(name):
    found = glyphs(name)
    assert len(found) == len(name.replace(" ", ""))
    assert all(number for _, number in found)


def test_a_shared_character_takes_the_form_of_its_names_language():
    japanese, simplified, traditional = (glyphs(name)[-1] for name in ("佐々木遥骨", "张骨", "黃骨"))
    assert len({japanese, simplified, traditional}) == 3
    assert glyphs("骨") == [japanese]


def test_a_name_keeps_one_font_across_an_accent():
    assert len({face for face, _ in glyphs("Nguyễn Thị Hoa", installed("Righteous-Regular"))}) == 1


def test_hebrew_reads_from_the_right_inside_a_latin_line():
    hebrew = installed("Heebo")
    expected = [hebrew.font.get_nominal_glyph(ord(letter)) for letter in "Alןהכ12הרש"]
    assert [number for _, number in glyphs("Al שרה 12 כהן", hebrew)] == expected


def test_arabic_letters_join():
    face = installed("IBMPlexSansArabic-Bold")
    apart = {face.font.get_nominal_glyph(ord(letter)) for letter in "محمد"}
    assert not apart & {number for _, number in glyphs("محمد")}


def test_an_english_caption_keeps_its_order_after_an_arabic_name():
    line = glyphs(direction_of("Meet the players") + "محمد wins")
    assert line[-1][1] == line[-1][0].font.get_nominal_glyph(ord("s"))


@pytest.mark.parametrize("text", [*HARD_NAMES, "W" * 80, "李" * 80, "<&\"'>", "🙂 Al", "\u2067שרה\u2069\n\u202e1", ""])
def test_any_name_fits_its_box(text):
    drawing = label(text, 30, 300, wrap=16).paint(Kit(shipped(), (1920, 1080)))
    left, top, right, foot = drawing.image.getbbox() or (0, 0, 0, 0)
    assert right - left <= 304
    assert foot - top <= 56
    assert bool(text) == (right > left)


def test_fonts_are_found_by_name_and_never_by_path():
    assert all(font_file(name).is_file() for name in FALLBACKS)
    for name in ("Comic", "Kanit-Huge", "Kanit-../../__init__"):
        with pytest.raises(LookupError):
            font_file(name)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Wolfeschlegelsteinhausenbergerdorffwelch", ("Wolfeschlegelsteinha-", "usenbergerdorffwelch")),
        ("Featherstonehaugh-Cholmondeley", ("Featherstonehaugh-", "Cholmondeley")),
        ("Christopher Montgomery", ("Christopher", "Montgomery")),
        ("example.org/donation", ("example.or", "g/donation")),
        ("さくら" * 6, ("さくら" * 3,) * 2),
    ],
)
def test_only_a_broken_word_gains_a_hyphen(text, lines):
    assert halves(text) == lines
