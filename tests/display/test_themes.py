import io
import shutil
import wave
from typing import get_args

import numpy as np
import pytest
from PIL import Image
from pydantic import ValidationError

from display.audio.instruments import RATE
from display.renderer import Renderer
from display.sound import samples
from display.themes import SHIPPED, from_disk, load_look, open_picture, shipped
from games.shows.theme import SoundName, Theme
from show_configs.fonts import font_file
from tests.display.gallery import pixels, public, table


def png(colour, size=(40, 30), mode="RGB"):
    Image.new(mode, size, colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def look_of(toml, **files):
    files = {name.replace("_", "."): data for name, data in files.items()} | {"theme.toml": toml.encode()}
    return load_look(files.__getitem__)


def still(look, stage="title"):
    renderer = Renderer((320, 180), lambda *_: look)
    renderer.show(public(table().until(stage)), 0)
    return renderer.still()


@pytest.mark.parametrize("name", ["modern", "marquee"])
def test_a_shipped_theme_has_all_that_it_names(name):
    look = shipped(name)
    assert sorted(look.assets) == look.theme.assets() == ["emblem.svg"]
    assert all(font_file(font) for font in look.theme.installed_fonts())
    assert len(set(look.theme.colours.seats)) == 12


def test_the_modern_file_spells_out_the_defaults():
    assert shipped().theme.model_dump(exclude={"pictures"}) == Theme().model_dump(exclude={"pictures"})


@pytest.mark.parametrize(
    "bad", [{"pictures": {"logo": "../x.png"}}, {"colours": {"gold": "gold"}}, {"sounds": {"flop": "a.wav"}}]
)
def test_the_schema_refuses_paths_and_slips(bad):
    with pytest.raises(ValidationError):
        Theme.model_validate(bad)


def test_a_copied_theme_and_a_shows_logo_come_from_the_data_folder(tmp_path):
    shutil.copytree(SHIPPED / "marquee", tmp_path / "themes" / "mine")
    (tmp_path / "logos").mkdir()
    (tmp_path / "logos" / "ours.png").write_bytes(png("#ff00ff", (60, 30)))
    look = from_disk(tmp_path)("mine", "ours.png")
    assert look.theme == shipped("marquee").theme
    assert still(look).get_at((160, 80))[:3] == (255, 0, 255)


def test_a_themes_own_backdrop_card_back_and_font_are_used():
    toml = '[pictures]\nbackdrop = "a.png"\ncard_back = "b.png"\n'
    files = {"a_png": png("#102030"), "b_png": png("#00ff00"), "c_ttf": font_file("Righteous-Regular").read_bytes()}
    plain = still(look_of(toml, **files), "play")
    assert plain.get_at((1, 1))[:3] == (16, 32, 48)
    assert plain.get_at((25, 30)).g > 200
    lettered = [
        still(look_of(f'{toml}[fonts]\ndisplay = "{font}"', **files), "play") for font in ("c.ttf", "Righteous-Regular")
    ]
    assert pixels(lettered[0]) == pixels(lettered[1]) != pixels(plain)


@pytest.mark.parametrize("toml", ["not toml", "[colours]\ngold = 7", "[colors]"])
def test_a_broken_theme_gives_the_modern_one(toml, caplog):
    assert look_of(toml) == shipped()
    assert len(caplog.records) == 1


def test_broken_assets_give_the_built_in_ones():
    toml = """
        pictures = {backdrop = "a.png", logo = "b.svg", card_back = "missing.png"}
        fonts = {logo = "c.ttf", display = "Nonesuch"}
        sounds = {flip = "d.wav"}
    """
    broken = look_of(toml, a_png=png("red")[:60], b_svg=b"<svg", c_ttf=b"junk", d_wav=b"junk")
    assert pixels(still(broken)) == pixels(still(look_of("")))
    assert np.array_equal(samples(broken, "flip"), samples(shipped(), "flip"))


def test_a_huge_picture_is_refused_unread():
    assert open_picture(png(0, (6000, 6000), "1"), 100, 100) is None
    assert max(open_picture(b'<svg width="900000" height="900000"><circle r="900000"/></svg>', 100, 100).size) == 100


def test_every_sound_is_its_own_starts_at_once_and_does_not_clip():
    heard = set()
    for name in get_args(SoundName):
        wave_form = samples(shipped(), name)
        heard.add(wave_form.tobytes())
        assert 3000 < np.abs(wave_form).max() < 32000
        assert np.abs(wave_form[: RATE // 50]).max() > 150, name
        assert np.abs(wave_form[-50:]).max() < 50, name
    assert len(heard) == len(get_args(SoundName))
    assert samples(shipped("marquee"), "trump").tobytes() not in heard


def test_a_themes_sound_file_replaces_the_built_in_one():
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 2, RATE // 2, 0, "NONE", ""))
        writer.writeframes(np.full(RATE // 2, 1000, "<i2").tobytes())
    replaced = samples(look_of('[sounds]\nflip = "mine.wav"', mine_wav=file.getvalue()), "flip")
    assert replaced.shape == (pytest.approx(RATE, abs=50), 2)
    assert replaced[RATE // 2, 0] == pytest.approx(1000, abs=20)
