"""The Look tab: a show's own colours, fonts, pictures, sounds and crest."""

import io
import wave
from zipfile import ZipFile

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from display.art.kit import Kit
from display.art.own.logo import logo
from display.renderer import Renderer
from display.themes import Look, from_disk, look_named, shipped
from games.shows.look import COLOURS, colours_of
from games.shows.palette import contrast, palette, unreadable
from show_configs.fonts import font_file
from tests.browsers import overflow, serious_findings
from tests.display.gallery import pixels
from tests.servers import paycards

colour = st.integers(0, 2**24 - 1).map("#{:06x}".format)
THEMES = [colours_of(shipped(name).theme) for name in ("modern", "marquee")]


def picture(size, ground, kind="PNG"):
    image = Image.new("RGBA", size, ground)
    ImageDraw.Draw(image).ellipse((size[0] * 0.2, size[1] * 0.2, size[0] * 0.8, size[1] * 0.8), "#ff00ff")
    (image if kind == "PNG" else image.convert("RGB")).save(file := io.BytesIO(), kind)
    return file.getvalue()


def beep():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x00\x40\x00\xc0" * 400)
    return file.getvalue()


def test_contrast_is_wcags_and_the_shipped_themes_have_enough():
    assert (round(contrast("#000000", "#ffffff")), round(contrast("#ffffff", "#777777"), 2)) == (21, 4.48)
    assert [unreadable(colours, 12) for colours in THEMES] == [[], []]


@settings(max_examples=60)
@given(colour, colour)
def test_any_two_colours_make_a_look_that_can_be_read(main, second):
    assert [unreadable(colours | palette(main, second), 12) for colours in THEMES] == [[], []]


@settings(max_examples=40)
@given(st.dictionaries(st.sampled_from(COLOURS), colour, min_size=5))
def test_pressing_fix_comes_to_an_end_and_changes_no_colour_twice(chosen):
    colours, changed = THEMES[0] | chosen, set()
    while found := unreadable(colours, 12):
        name, value = found[0].fix
        assert name not in changed
        changed.add(name)
        colours[name] = value


@pytest.mark.parametrize(
    ("size", "ground", "logo_is", "titled", "framed"),
    [
        ((90, 100), (0, 0, 0, 0), None, True, False),
        ((100, 100), "white", None, True, True),
        ((100, 100), (0, 0, 0, 0), "title", False, False),
        ((200, 100), (0, 0, 0, 0), None, False, False),
        ((200, 100), "white", "crest", True, True),
    ],
)
def test_a_crest_goes_with_the_title_and_is_framed_if_it_has_a_background(size, ground, logo_is, titled, framed):
    kit = Kit(Look(shipped().theme, shipped().assets, picture(size, ground), logo_is), (640, 360))
    one, other = (logo(title, 1180).paint(kit).image for title in ("Quiz", "Fair"))
    assert (one.tobytes() != other.tobytes()) == titled
    column = [one.getpixel((one.width // 2, y)) for y in range(one.height)]
    above = [pixel for pixel in column[: column.index((255, 0, 255, 255))] if pixel[3] == 255]
    assert any(red - blue > 30 and green > 200 for red, green, blue, _ in above) == framed


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("fonts", b"PK\3\4 a download", "Unzip it first"),
        ("fonts", b"OTTO but no more", "not a font"),
        ("sounds", b"RIFF and then nothing", "cannot be played"),
        ("pictures", b"", "not a PNG"),
    ],
)
def test_a_file_that_the_board_could_not_use_is_refused(desk, kind, content, cause):
    answer = desk.request("POST", f"/api/look/files?kind={kind}&name=ours", data=content)
    assert (answer.status_code, cause in answer.json()["error"]["message"]) == (422, True)
    assert not desk.services.shows.uploads.exists()


def test_a_look_made_on_the_page_reaches_a_board_and_a_backup_and_no_earlier_episode(server, visit, tmp_path):
    server.begin("Ada", "Grace", exhibition=True)
    before = server.play()["show"]
    page = visit(server, "/shows/pay-cards#look")
    for label, name, content in [
        ("Backdrop", "Our hall.PNG", picture((64, 36), "#402010", "JPEG")),
        ("Upload a font for Names and numbers", "../ours.otf", font_file("Righteous-Regular").read_bytes()),
        ("A card turns", "flip", beep()),
    ]:
        with page.expect_response("**/api/drafts"):
            page.get_by_label(label, exact=True).set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.get_by_text("flip.wav")).to_be_visible()
    with page.expect_response("**/api/drafts"):
        page.get_by_label("Main colour").fill("#7a1230")
    page.get_by_text("Every colour").click()
    page.get_by_label("Money and metal").fill("#503010")
    expect(page.locator(".colours li").first).to_contain_text("Money")
    assert (serious_findings(page), overflow(page)[0]) == ([], 0)
    page.get_by_role("button", name="Fix it: Money").click()
    expect(page.get_by_text("enough contrast")).to_be_visible()
    with page.expect_response("**/api/jobs/*/file") as heard:
        page.get_by_role("button", name="Listen: A card turns").click()
    assert heard.value.ok
    expect(page.locator("#preview:not(.stale) #picture")).to_be_visible()
    page.click("#save")
    expect(page.locator("#status")).to_have_text("Saved")

    assert server.state()["show"] == before
    server.begin("Ada", "Grace")
    view = server.state("screen")
    look = from_disk(server.data)(*look_named(view["show"]))
    assert (look.theme.colours.card_back, len(look.assets)) == ("#7a1230", 4)
    ran = paycards("display", "--data", server.data, "--size", "320x180", "--screenshot", tmp_path / "board.png")
    assert (ran.returncode, ran.stderr) == (0, "")
    board = Renderer((320, 180), from_disk(server.data))
    board.show(view, 0)
    assert pixels(pygame.image.load(tmp_path / "board.png")) == pixels(board.still())
    assert board.still().get_at((0, 0))[:3] == pytest.approx((64, 32, 16), abs=20)
    paycards("backup", tmp_path / "all.paycards", "--data", server.data)
    with ZipFile(tmp_path / "all.paycards") as backup:
        assert sum(name.startswith("themes/uploads/") for name in backup.namelist()) == 3
