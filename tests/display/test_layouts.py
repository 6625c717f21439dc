from collections import Counter
from copy import deepcopy
from random import Random

import numpy as np
import pygame
import pytest

from display import scenes
from display.art import cards
from display.art.kit import Kit
from display.art.stage import light_paths
from display.pieces import Layer
from display.renderer import Renderer
from display.scenes.names import short_names
from display.themes import from_disk, shipped
from games.shows.show import Show
from games.views.layouts import CAMERA_WINDOWS, LAYOUTS
from tests.display.gallery import HARD_NAMES, ROYAL, pieces, public, steps, table, turn, words
from tests.display.measuring import SHAPES, Ruler, painter
from tests.episodes import NAMES, Table, show_data
from tests.plugins.higher_lower import higher_lower_scene

SMALL = (480, 270)
LOOKS = from_disk()
# The height of a capital at 1080 lines: for ordinary words, and for a name of 40 letters.
LEGIBLE, LEGIBLE_AT_WORST = 13, 9.5


def faults(ruler, views, smallest=LEGIBLE):
    return [f"{name}: {fault}" for name, view in views.items() for fault in ruler.faults(view, smallest)]


def rich(view):
    """The view with everybody a millionaire."""
    money = {"money": 9999, "money_text": "9,999 chips"} if view["show"]["chips"] else {"money": 8_888_888}
    return {**view, "players": [{**player, "money_text": "$8,888,888", **money} for player in view["players"]]}


def alpha(renderer, view):
    renderer.show(view, 0, settled=True)
    return pygame.surfarray.array_alpha(renderer.still())


@pytest.mark.parametrize(("layout", "size"), SHAPES)
def test_every_scene_fits_and_can_be_read(layout, size, plain_scenes, hard_scenes, caplog):
    modern, marquee = Ruler(layout, size), Ruler(layout, size, "marquee")
    hardest = {name: rich(view) for name, view in hard_scenes.items()}
    assert faults(modern, plain_scenes) == []
    assert faults(modern, hardest, LEGIBLE_AT_WORST) == []
    assert faults(marquee, hardest, LEGIBLE_AT_WORST) == []
    assert caplog.records == []


@pytest.mark.parametrize("theme", ["modern", "marquee"])
def test_every_kind_of_picture_paints(theme, hard_scenes, caplog):
    for layout in LAYOUTS:
        ruler = Ruler(layout, theme=theme)
        found = (piece for view in hard_scenes.values() for piece in ruler.pieces(view))
        kinds = {piece.art if layout == "full" else painter(piece): piece for piece in found}
        for piece in kinds.values():
            if layout == "full" or piece.layer > Layer.PANEL:
                assert ruler.store.picture(piece.art).surface.width > 1 or not piece.art.arguments[0], piece.id
    assert caplog.records == []


@pytest.fixture(scope="module")
def tables_of_every_size():
    views = {}
    for count in range(4, 12):
        played = table(NAMES[:count], "play-or-pay")
        views |= {(count, stage): public(played.until(stage)) for stage in ("meet", "play", "result")}
    return views


@pytest.mark.parametrize(("layout", "size"), [shape for shape in SHAPES if shape[0] != "podium"])
def test_play_or_pay_fits_any_number_of_players(layout, size, tables_of_every_size):
    assert faults(Ruler(layout, size), tables_of_every_size) == []


def test_a_show_with_odd_grids_many_tiers_and_live_odds_fits():
    data = show_data()
    data["rounds"] = [{**data["rounds"][2], "groups": [4] * 13, "wilds": 10}]
    tiers = [{**data["bonus"]["tiers"][0], "first_pick": pick, "last_pick": pick} for pick in range(5, 21)]
    data["bonus"] |= {"picks": 20, "tiers": tiers, "show_odds": True, "stops": 0}
    played = Table(Show.model_validate(data))
    views = {"play": public(played.until("play")), "opening": public(played.until("opening", "bonus"))}
    view = views["bonus"] = public(steps(played, 5))
    views["one away"] = public(steps(played, 5))
    for layout, size in SHAPES:
        assert faults(Ruler(layout, size), views, LEGIBLE_AT_WORST) == [], layout
    assert view["round"]["odds"]["text"] in words(view)
    assert {"ONE CARD AWAY", views["one away"]["round"]["odds"]["text"]} <= set(words(views["one away"]))
    assert "bonus/ladder/bar/gold" in pieces(view)


def test_a_plug_ins_scene_works_in_every_layout(plain_scenes, monkeypatch):
    monkeypatch.setitem(scenes.ROUND_SCENES, "higher_lower", higher_lower_scene.scenes)
    view = deepcopy(plain_scenes["bonus"])
    del view["round"]["bonus"]
    view["round"] |= {"scene": "higher_lower", "figures": [{"label": "Right calls", "text": "3"}]}
    for layout, size in SHAPES:
        assert faults(Ruler(layout, size), {layout: view}) == []
    for layout in ("full", "camera", "grid", "portrait"):
        assert "RIGHT CALLS: 3" in words(view, layout)
        assert sum(bool(piece.side) for piece in pieces(view, layout).values()) == 20
    assert {"Ada", "Grace", "RIGHT CALLS", "3"} <= set(words(view, "strip"))
    assert "Ada" in words(view, "podium")


def test_the_camera_windows_are_clear_and_the_rest_is_solid(hard_scenes):
    renderer = Renderer((960, 540), LOOKS, layout="camera")
    expected = np.full((960, 540), 255)
    for _, left, top, width, height in CAMERA_WINDOWS:
        assert width * 9 == height * 16
        expected[left // 2 : (left + width) // 2, top // 2 : (top + height) // 2] = 0
    for name, view in hard_scenes.items():
        covered = name in ("hold", "hall-of-fame", "break") or "poster" in view["output"]
        assert np.array_equal(alpha(renderer, view), np.full_like(expected, 255) if covered else expected), name
    assert alpha(renderer, public(table(), mode="blackout")).min() == 255
    assert not pygame.surfarray.array3d(renderer.still()).any()


def test_a_hold_hides_the_cameras_from_its_first_frame():
    played = table().until("play")
    renderer = playing(played, "camera")
    surface = renderer.still()
    renderer.show(public(played, mode="hold"), 10)
    for t in (10, 10.1, 10.5, 12):
        renderer.update(surface, t)
        assert pygame.surfarray.array_alpha(surface).min() == 255
    renderer.show(public(played), 20)
    renderer.update(surface, 25)
    assert surface.get_at((240, 60)).a == 0


def test_the_manual_gives_each_camera_window(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/layouts.md").read_text(encoding="utf-8")
    for window in CAMERA_WINDOWS:
        assert "| {} | {} | {} | {} | {} |".format(*window) in manual


def test_the_strip_and_the_grid_never_overlap(hard_scenes):
    strip, grid = (Renderer(SMALL, LOOKS, layout=layout) for layout in ("strip", "grid"))
    for name, view in hard_scenes.items():
        below, above = alpha(strip, view), alpha(grid, view)
        assert below.any(), name
        assert not below[:, :180].any(), name  # It keeps to the lower third.
        if name in ("break", "slate"):  # Both draw the banner, in the same place.
            assert np.array_equal(below, above)
            continue
        assert not above[:180].any(), name  # It leaves the left to the host.
        assert not np.minimum(below, above).any(), name
    for renderer in (strip, grid):
        assert not alpha(renderer, public(table(), mode="blackout")).any()


def test_every_layout_has_a_bumper_with_its_countdown(plain_scenes):
    for layout in LAYOUTS:
        said = " ".join(words(plain_scenes["break"], layout))
        assert "RIGHT BACK" in said, layout
        assert "BACK IN 5 3 : 1" in said, layout


def playing(played, layout, **options):
    renderer = Renderer(SMALL, LOOKS, layout=layout, **options)
    renderer.show(public(played), 0)
    return renderer


def test_a_card_passes_from_the_grid_to_the_strip_and_every_layout_keeps_the_same_time():
    played = table().until("play", "round3").move("turn", slot=3).move("give")
    renderers = {layout: playing(played, layout) for layout in LAYOUTS}
    view = public(played.move("turn", slot=7))
    for renderer in renderers.values():
        renderer.show(view, 10)
    heard = [renderer.take_sounds() for renderer in renderers.values()]
    assert [sound.name for sound in heard[0]] == ["flip", "take"]
    assert all(sounds == heard[0] for sounds in heard)

    def strength(layout, t):
        return sum(sprite.alpha for sprite in renderers[layout].sprites(t) if sprite.id == "card/round3/07")

    assert all(max(strength("grid", t), strength("strip", t)) == 1 for t in np.arange(10, 12, 0.01))
    assert not any(strength(layout, t) for layout in ("strip", "podium") for t in np.arange(10, heard[0][1].at, 0.01))
    assert (strength("grid", 12), strength("strip", 12), strength("podium", 12)) == (0, 1, 1)


def test_the_strip_gives_a_win_its_moment():
    played = turn(table(picks=ROYAL).until("play", "bonus").move("trump", suit="H"), range(1, len(ROYAL)))
    renderer = playing(played, "strip")
    renderer.show(view := public(turn(played, [len(ROYAL)])), 10)
    assert "ROYAL FLUSH" in words(view, "strip")
    assert "royal_flush" in [sound.name for sound in renderer.take_sounds()]
    frames = [renderer.sprites(t) for t in np.arange(10, 20, 0.05)]
    counted = [sprite.art.arguments[0] for frame in frames for sprite in frame if sprite.id.endswith("banner/money")]
    assert set(counted) == {view["round"]["bonus"]["prize_text"]}
    assert any("confetti" in sprite.id for frame in frames for sprite in frame)
    assert not any(sprite.layer == Layer.SWEEP for frame in frames for sprite in frame)


def test_the_strip_tells_twelve_like_names_apart():
    names = [f"Maria de los Angeles {last}" for last in ("Fernandez", "Fernandes", "Ruiz", "Rios")]
    names += [f"Wolfeschlegelstein{middle}hausenbergerdorff" for middle in "abcd"]
    names += ["Christopher Montgomery 1", "Christopher Montgomery 2", "Maria Ruiz", "Christopher M."]
    found = pieces(public(table(names, "play-or-pay").until("play")), "strip")
    shown = [found[f"seat/{seat}/name"].art.arguments[0] for seat in range(12)]
    assert len(set(shown)) == 12
    assert shown[:2] == ["Maria Fernandez", "Maria Fernandes"]
    assert shown[10:] == names[10:]


def test_shortened_names_are_short_and_never_alike():
    chance, parts = Random(1), ["Ann", "Anna", "Alexandria", "Montgomery", "Montgomerie", "de", "李明", *HARD_NAMES]
    for _ in range(40):
        names = list(dict.fromkeys(" ".join(chance.choices(parts, k=chance.randint(1, 4))) for _ in range(12)))
        short = short_names(names, 18)
        assert len(set(short)) == len(names)
        assert all(0 < len(name) <= 18 for name in short)


def test_a_podium_follows_whoever_sits_there_and_is_large(plain_scenes):
    ruler = Ruler("podium")
    for name in ("meet", "play", "result", "bonus", "play-or-pay-12-play"):
        found = pieces(plain_scenes[name], "podium", seat=1)
        assert found["seat/1/name"].art.arguments[0] == "Grace"
        assert found["seat/1/money"].amount == plain_scenes[name]["players"][1]["money"]
        assert min(ruler.capital_height(found[f"seat/1/{part}"]) for part in ("name", "money")) >= 120
        assert all(key.startswith(("seat/1/", "card/")) for key in found)
    hand = [piece.side for piece in pieces(plain_scenes["play"], "podium", seat=1).values() if piece.side]
    assert sorted(hand) == sorted(plain_scenes["play"]["players"][1]["hand"])
    assert "Kofi" in words(public(table(["Mary", "Kofi"])), "podium", seat=1)


def test_an_empty_seat_shows_only_the_logo(plain_scenes):
    for name in ("meet", "play", "winner", "play-or-pay-3-play"):
        assert [painter(piece) for piece in pieces(plain_scenes[name], "podium", seat=3).values()] == ["logo"]


def test_only_the_full_board_takes_the_consoles_key_colour():
    view = public(table(), key_colour="#00b140")
    for layout in ("full", "podium", "portrait"):
        renderer = Renderer((160, 120), LOOKS, layout=layout)
        renderer.show(view, 0)
        assert (renderer.still().get_at((0, 0))[:3] == (0, 177, 64)) == (layout == "full")


def test_a_slots_number_leaves_a_cards_pips_whole():
    def red_shapes(number):
        """How much red there is below the rank, on the left and on the right."""
        image = np.asarray(cards.face("9H", 200, number=number).paint(Kit(shipped(), (1920, 1080))).image, int)
        red = (image[..., 0] - image[..., 1] > 120)[110:]
        return red[:, :114].sum(), red[:, 114:].sum()

    left, right = red_shapes(16)
    assert left == pytest.approx(right, rel=0.02)
    assert left > red_shapes(0)[0] * 0.6


def test_the_tall_tie_break_is_not_lopsided(plain_scenes):
    found = pieces(plain_scenes["tiebreak"], "portrait").values()
    rows = Counter(piece.y for piece in found if painter(piece) in ("back", "socket") and "seat" not in piece.id)
    assert [rows[y] for y in sorted(rows)] == [4, 5, 4]


def test_headlines_clear_the_arch_of_bulbs_on_a_projector(plain_scenes):
    ruler = Ruler("full", (1600, 1200), "marquee")
    [(path, _), *_] = light_paths(ruler.store.kit)
    across, down = np.array(path[:0:-1]).T
    for name, view in plain_scenes.items():
        for at in (ruler.ink(piece) for piece in ruler.pieces(view) if painter(piece) == "headline"):
            bulbs = 600 + np.interp(max(800 - at.left, at.right - 800), across, down)
            assert at.top > bulbs + 40, name
