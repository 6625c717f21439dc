"""South Asian names, and names that no font has, on the board and on paper."""

import hashlib
import re

import pytest
import uharfbuzz as hb
from hypothesis import given, settings
from hypothesis import strategies as st

from display.art.lettering import halves
from display.art.typeset import installed, set_line, syllable_starts
from models.text import one_line
from show_configs import SHIPPED
from show_configs.fonts import NOTO, drawable, font_file, undrawn
from tests.names import AMHARIC, GEORGIAN, SOUTH_ASIAN_NAMES

KANIT = installed("Kanit-Bold")


def shaped(word, font):
    buffer = hb.Buffer()
    buffer.add_str(word)
    buffer.guess_segment_properties()
    hb.shape(hb.Font(hb.Face(hb.Blob.from_file_path(font_file(font)))), buffer)
    return [info.codepoint for info in buffer.glyph_infos]


@pytest.mark.parametrize(("script", "name"), SOUTH_ASIAN_NAMES.items())
def test_a_name_is_shaped_whole_and_unspaced_within_an_english_line(script, name):
    font = f"NotoSans{script}-Bold"
    line = set_line(f"{name} WINS", KANIT, tracking=90)
    own = [glyph for glyph in line.glyphs if glyph.face is installed(font)]
    assert [glyph.number for glyph in own] == [number for word in name.split() for number in shaped(word, font)]
    assert all(glyph.number for glyph in line.glyphs)
    word = name.split()[0]
    assert set_line(word, KANIT, tracking=90).width == set_line(word, KANIT).width
    boxes = [(glyph.y, glyph.face.font.get_glyph_extents(glyph.number)) for glyph in own]
    assert all(y + box.y_bearing + box.height >= -250 and y + box.y_bearing < 1100 for y, box in boxes)
    assert f"/fonts/{font})" in (SHIPPED.parent / "console/static/site.css").read_text(encoding="utf-8")


def test_a_vowel_sign_goes_before_its_consonant():
    ka = installed("NotoSansDevanagari-Bold").font.get_nominal_glyph(ord("क"))
    assert [glyph.number == ka for glyph in set_line("कि", KANIT).glyphs] == [False, True]


def test_a_word_is_cut_only_between_syllables():
    assert syllable_starts("लक्ष्मीकांत") == [1, 7, 10]
    assert halves("வெங்கடசுப்பிரமணியன்") == ("வெங்கடசு", "ப்பிரமணியன்")


@pytest.mark.parametrize(
    ("name", "shown"),
    [(AMHARIC, "Selam Tesfaye"), (f"{GEORGIAN} Lee", "Giorgi Lee"), ("🙂 Al", "Al"), ("🙂", "Slight smile")],
)
def test_letters_that_no_font_has_are_written_in_latin(name, shown):
    assert undrawn(name)
    assert drawable(name) == shown
    assert set_line(name, KANIT) == set_line(shown, KANIT)


@settings(max_examples=300)
@given(st.text(st.characters(categories=("L", "N", "S", "P", "Co", "Cn", "Mc")), min_size=1, max_size=4))
def test_no_name_is_blank_or_boxes(name):
    try:
        one_line(name)
    except ValueError:
        return
    glyphs = set_line(name, KANIT).glyphs
    assert all(glyph.number for glyph in glyphs)
    assert any(glyph.face.outline(glyph.number) for glyph in glyphs)


def test_the_copied_fonts_are_unmodified():
    listed = dict(re.findall(r"(\w+)  (\S+)", (NOTO / "SHA256SUMS").read_text()))
    assert listed == {hashlib.sha256(file.read_bytes()).hexdigest(): file.name for file in NOTO.glob("Noto*")}
