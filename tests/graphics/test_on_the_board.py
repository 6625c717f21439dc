"""The show's own graphics as the board draws them."""

import io

import numpy as np
import pygame
import pytest
import segno
from PIL import Image

from display.pieces import Layer
from display.renderer import Renderer
from display.themes import from_disk
from games.graphics.credits import credits_in, rolling_time
from games.graphics.showing import aged
from games.views.layouts import LAYOUTS
from tests.display.gallery import CREDITS, GRAPHICS, ROYAL, every_scene, pieces, pixels, public, put_up, steps, table
from tests.display.measuring import SHAPES, Ruler
from tests.display.test_suspense import held

LOOKS = from_disk()


def board(view, layout="full", size=(320, 180), **options):
    renderer = Renderer(size, LOOKS, layout=layout, **options)
    renderer.show(view, 0)
    return renderer


def with_graphics(view, *kinds):
    return {**view, "graphics": [public(put_up(table(), kind))["graphics"][0] for kind in kinds]}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_graphic_shows_in_every_layout(layout, caplog):
    plain = public(table().until("play"))
    renderer = board(plain, layout, backdrop="#00b140")
    bare = pixels(renderer.still())
    for kind in GRAPHICS:
        renderer.show(aged(with_graphics(plain, kind), 5000), 0, settled=True)
        assert pixels(renderer.still()) != bare, kind
    assert caplog.records == []


@pytest.fixture(scope="module")
def scenes():
    return dict(every_scene(rehearsal=True))


@pytest.mark.parametrize("kinds", [("bug", "qr"), ("lower_third",), ("bug", "qr", "lower_third")], ids="+".join)
@pytest.mark.parametrize(("layout", "size"), SHAPES)
def test_every_scene_makes_room_for_the_graphics(scenes, layout, size, kinds):
    ruler, graphics, faults = Ruler(layout, size), with_graphics({}, *kinds), []
    for name, view in scenes.items():
        if name == "test-card":
            continue
        found = ruler.pieces(view | graphics)
        taken = [ruler.ink(piece).inflate(-56, -56) for piece in found if piece.layer == Layer.GRAPHIC]
        content = (Layer.WORDS, Layer.CARD, Layer.BADGE, Layer.MARK)
        # A shadow or a glow may pass under a graphic.
        inked = [(piece.id, ruler.ink(piece).scale_by(0.95)) for piece in found if piece.layer in content]
        assert len(taken) == len(kinds), name
        assert name == "standby" or "rehearsal" in dict(inked), name
        faults += [f"{name}: {key} is covered" for key, at in inked if at.width > 0 and at.collidelist(taken) >= 0]
        faults += [f"{name}: {fault}" for fault in ruler.faults(view | graphics, 9.5)]
    assert faults == []


def test_the_strip_and_the_grid_bring_a_graphic_in_together_and_not_before_there_was_time_to_paint_it():
    played = table().until("play")
    renderers = [board(public(played), layout) for layout in ("strip", "grid")]
    before = [renderer.sprites(10) for renderer in renderers]
    put_up(put_up(played, "qr"), "lower_third")
    for renderer in renderers:
        renderer.show(public(played), 10)
    assert [renderer.sprites(10.5) for renderer in renderers] == before
    for t in np.arange(10, 12, 0.05):
        strip, grid = ([s for s in renderer.sprites(t) if s.layer == Layer.GRAPHIC] for renderer in renderers)
        assert strip == grid
    assert [sprite.alpha for sprite in strip] == [1, 1]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_game_is_wiped_into_its_new_place_and_back_with_no_card_flying(layout):
    played = steps(table().until("play"), 15)
    renderer = board(plain := public(played), layout)
    for at, view in ((10, public(put_up(played, "qr"))), (20, plain)):
        renderer.show(view, at)
        assert not any(s.layer == Layer.AIR for t in np.arange(at, at + 2, 0.05) for s in renderer.sprites(t))
        assert renderer.sprites(at + 2) == board(view, layout).sprites(0)
    assert renderer.take_sounds() == []


def test_a_move_straight_after_a_graphic_sounds_and_turns_its_card_as_any_other():
    played = table().until("play")
    quick = board(public(played))
    quick.show(view := public(put_up(played, "qr")), 10)
    calm, moved = board(view), public(played.move("turn", slot=1))
    for renderer in (quick, calm):
        renderer.show(moved, 10.2)
    for t in np.arange(10.2, 12, 0.1):
        assert quick.sprites(t) == calm.sprites(t)
    assert quick.take_sounds() == calm.take_sounds() != []


def test_a_qr_code_is_its_link_square_for_square_with_a_white_margin():
    played = put_up(table(), "qr", link="https://example.org/give?to=école")
    light = pygame.surfarray.array3d(board(public(played), "strip", (1920, 1080), backdrop="#00b140").still()).max(2).T
    wanted = np.array(
        [*segno.make_qr("https://example.org/give?to=école", error="m", encoding="utf-8").matrix_iter(border=4)], bool
    )
    side = 244 // len(wanted)
    scaled = np.where(wanted, 0, 255).repeat(side, 0).repeat(side, 1)
    corners = ((top, left) for top in range(260, 320) for left in range(1550, 1590))
    assert any(np.array_equal(light[top:, left:][: len(scaled), : len(scaled)], scaled) for top, left in corners)


@pytest.mark.parametrize(("ink", "plate"), [("#ffffff", (7, 11, 26)), ("#102040", (255, 255, 255))])
def test_a_logo_gets_a_plate_that_it_can_be_read_against(ink, plate):
    logo, file = Image.new("RGBA", (300, 100)), io.BytesIO()
    logo.paste(ink, (0, 60, 300, 100))
    logo.save(file, "png")
    played = put_up(table(), "slate", picture="acme.png", heading="", text="")
    renderer = board(public(played), pictures={"logos/acme.png": file.getvalue()}.__getitem__)
    assert renderer.still().get_at((160, 80))[:3] == plate


def test_a_graphic_that_comes_during_a_held_pick_disturbs_neither_its_picture_nor_its_sound():
    (played, disturbed), (_, calm) = held(ROYAL[-1]), held(ROYAL[-1])
    disturbed.show(public(put_up(played, "lower_third")), 11)
    prize_is_up = next(t for t in np.arange(11, 22, 0.1) if any("prize/money" in s.id for s in calm.sprites(t)))
    for t in np.arange(11, prize_is_up + 0.3, 0.1):
        assert disturbed.sprites(t) == calm.sprites(t)
    assert disturbed.sprites(22)[-1].id == "graphic/lower_third"
    assert disturbed.take_sounds() == calm.take_sounds()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_credit_is_seen_in_full_and_none_outlasts_its_scene(layout):
    played = table().until("closing")
    renderer = board(public(played), layout)
    renderer.show(view := public(put_up(played, "credits")), 10)
    renderer.show(public(put_up(played, "bug")), 14)
    ends = 10 + rolling_time(CREDITS)
    frames = [renderer.sprites(t) for t in np.arange(14, ends, 0.2)]
    seen = {
        sprite.art.arguments[0] for frame in frames for sprite in frame if sprite.alpha == 1 and sprite.art.arguments
    }
    assert {name for _, name in credits_in(CREDITS) if name} <= seen

    late = board(aged(view, 6000), layout)
    on_time = board(public(table().until("closing")), layout)
    on_time.show(view, 10)
    assert [(s.id, round(s.y)) for s in late.sprites(1)] == [(s.id, round(s.y)) for s in on_time.sprites(17)]

    on_time.show(after := public(played.enter(kind="graphic_off", type="credits")), 17)
    assert on_time.settles_at < 22
    assert {sprite.id for sprite in on_time.sprites(22)} == set(pieces(after, layout))


def test_credits_move_aside_with_their_panel():
    played = table().until("closing")
    moved, always = (board(public(played)) for _ in range(2))
    moved.show(public(put_up(played, "credits")), 10)
    always.show(view := public(put_up(played, "qr")), 10)
    moved.show(view, 13)
    assert any("/credit/" in sprite.id for sprite in moved.sprites(16))
    assert moved.sprites(16) == always.sprites(16)


def test_credits_are_read_as_people_type_and_paste_them():
    typed = "Host: Sam\nCamera\tLee  Park\nSound:\tAl\nThanks:\n\nDoors 7:30\nhttps://example.org\n司会\uff1a李明"
    assert credits_in(typed) == [
        *(("Host", "Sam"), ("Camera", "Lee Park"), ("Sound", "Al"), ("Thanks", ""), ("", "")),
        *(("", "Doors 7:30"), ("", "https://example.org"), ("司会", "李明")),
    ]


@pytest.mark.parametrize("kind", ["slate", "credits"])
def test_the_strip_and_the_grid_together_show_a_cover_once(kind):
    view = with_graphics(public(table().until("play")), kind)
    assert pieces(view, "strip") == pieces(view, "grid") != {}
    grid = board(view, "grid")
    grid.show(both := with_graphics(view, kind, "lower_third"), 2)
    assert grid.sprites(5) == board(both, "grid").sprites(5)
    grid.show(view, 5)
    assert grid.sprites(7) == board(view, "grid").sprites(7) != []
    assert list(pieces(both, "strip")) == ["graphic/lower_third"]
    assert len(pieces(both, "grid")) > 3


def test_the_game_is_as_wide_as_its_header_over_a_lower_third():
    found = pieces(with_graphics(public(table().until("play")), "lower_third"))
    wall, header = (found[name].art for name in ("match/wall", "header/panel"))
    assert wall.arguments[0] * wall.zoom == pytest.approx(header.arguments[0], abs=2)
