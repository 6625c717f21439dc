"""Logos as designers send them, through the upload, `check` and the board's loader."""

import base64
import io
import struct

import numpy as np
import pytest
from PIL import Image

from display.themes import open_picture
from games.refusal import BadInput
from models.shows.library import Shows
from models.shows.saving import keep_logo, source

YELLOW, PINK, CLEAR = (255, 204, 51, 255), (255, 51, 102, 255), (0, 0, 0, 0)


def svg(inside, before=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {namespaces} viewBox="0 0 200 100">{inside}</svg>'.encode()


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def embedded(data, kind="png"):
    return f'<image width="200" height="100" href="data:image/{kind};base64,{base64.b64encode(data).decode()}"/>'


def grey16(**options):
    return saved(Image.fromarray(np.array([[0x2800] * 100 + [0xC800] * 100] * 100, "uint16")), **options)


def inks_profile():
    """A CMYK profile in which one ink alone is a mid grey, which no plain conversion gives."""
    ramp, matrix = bytes(range(256)), struct.pack(">9i", *(65536 * (at % 4 == 0) for at in range(9)))
    corners = bytes([255, 128, 128] + [128, 128, 128] * 14 + [0, 128, 128])
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + matrix + ramp * 4 + corners + ramp * 3
    header = struct.pack(">I4xI", 144 + len(table), 0x02100000) + b"prtrCMYKLab " + bytes(12) + b"acsp"
    header = header.ljust(68, b"\0") + struct.pack(">3i", 63190, 65536, 54061)
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def cyan_then_paper(**options):
    image = Image.new("CMYK", (200, 100))
    image.paste((255, 0, 0, 0), (0, 0, 100, 100))
    return saved(image, "JPEG", quality=100, **options)


HALF = '<rect id="a" width="100" height="100"/>'
DRAWN = {
    "16-bit grey": (grey16(), (40, 40, 40, 255), (200, 200, 200, 255)),
    "16-bit grey with a clear level": (grey16(transparency=0x2800), CLEAR, (200, 200, 200, 255)),
    "CMYK": (cyan_then_paper(icc_profile=inks_profile()), (119, 119, 119, 255), (255,) * 4),
    "CMYK with a broken profile": (cyan_then_paper(icc_profile=b"junk"), (0, 255, 255, 255), (255,) * 4),
    "use": (
        svg(f'<defs>{HALF}</defs><use xlink:href="#a" fill="#fc3"/><use href="#a" x="100" fill="#f36"/>'),
        YELLOW,
        PINK,
    ),
    "clip path, by class, with Illustrator's entities": (
        svg(
            f'<style>.c{{clip-path:url(#c)}}</style><clipPath id="c">{HALF}</clipPath>'
            '<rect class="c" width="200" height="100" fill="&ink;"/>',
            '<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY ink "#fc3">]>',
        ),
        YELLOW,
        CLEAR,
    ),
    "embedded picture": (svg(embedded(saved(Image.new("RGBA", (20, 10), PINK)))), PINK, PINK),
    "text": (svg('<text x="-30" y="250" font-size="500" font-family="Nonesuch" fill="#f36">I</text>'), PINK, CLEAR),
}


@pytest.mark.parametrize("case", DRAWN)
def test_the_board_and_an_upload_draw_it_rightly(case, tmp_path):
    data, left, right = DRAWN[case]
    shows = Shows(tmp_path)
    uploaded = shows.logo_file(keep_logo(shows, data)).read_bytes()
    for picture in (open_picture(data, 200, 100), open_picture(uploaded, 200, 100)):
        seen = [colour if (colour := picture.getpixel((x, 50)))[3] else CLEAR for x in (35, 150)]
        assert seen == [pytest.approx(left, abs=3), pytest.approx(right, abs=3)]


def test_an_svg_backdrop_covers_its_box():
    picture = open_picture(svg('<rect width="200" height="100" fill="#fc3"/>'), 90, 160, cover=True)
    assert picture.getcolors() == [(90 * 160, YELLOW)]


DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))
REFUSED = {
    "cut short": (grey16()[:-40], "damaged or cut short"),
    "a PDF": (b"%PDF-1.7", "not a PNG, JPEG, WebP or SVG"),
    "unclosed": (svg("<g>"), "SVG is damaged"),
    "empty": (svg(""), "Nothing in the SVG"),
    "no size": (b'<svg width="0" height="0"/>', "cannot be drawn"),
    "linked picture": (svg('<image xlink:href="photo.png"/>'), "needs another file, “photo.png”"),
    "linked within": (svg(embedded(svg('<image href="photo.png"/>'), "svg+xml")), "needs another file"),
    "linked entity": (svg("<text>&a;</text>", '<!DOCTYPE svg [<!ENTITY a SYSTEM "words.txt">]>'), "SVG is damaged"),
    "huge within": (svg(embedded(saved(Image.new("1", (5000, 5000))))), "too many pixels"),
    "doubling": (svg(f'<circle id="g0" r="9"/>{DOUBLING}'), "too complex"),
    "deep": (svg("<g>" * 5000 + "</g>" * 5000), "too complex"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_the_board_cannot_draw_fails_the_check_and_the_upload(case, tmp_path):
    data, why = REFUSED[case]
    shows = Shows(tmp_path)
    assert open_picture(data, 200, 100) is None
    with pytest.raises(BadInput, match=why):
        keep_logo(shows, data)
    theme = tmp_path / "themes" / "ours"
    for folder in (shows.logos, theme):
        folder.mkdir(parents=True)
        (folder / "ours.svg").write_bytes(data)
    (theme / "theme.toml").write_text('[pictures]\nbackdrop = "ours.svg"')
    text = 'logo = "ours.svg"\n' + source(shows, "pay-cards").replace('"modern"', '"ours"')
    problems = shows.report_text(tmp_path / "show.toml", text).problems
    assert ["cannot be drawn" in str(problem) and why in str(problem) for problem in problems] == [True, True]
