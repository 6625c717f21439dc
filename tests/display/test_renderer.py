import math
import threading
from random import Random

import numpy as np
import pygame
import pytest

from display.art.store import PictureStore
from display.compositor import Compositor
from display.motion.effects import EFFECTS
from display.motion.timeline import Timeline
from display.renderer import Renderer
from display.themes import from_disk
from games.views.layouts import LAYOUTS
from tests.display.gallery import ROYAL, STOPPED, pieces, pixels, public, shots, steps, table, turn
from tests.episodes import NAMES, Table

SMALL = (320, 180)
GREEN = "#00b140"
LOOKS = from_disk()


def showing(view, backdrop=GREEN, size=SMALL, layout="full"):
    renderer = Renderer(size, LOOKS, backdrop, layout=layout)
    renderer.show(view, 0)
    return renderer


def sprites(renderer, t):
    return renderer.sprites(t)


def names(renderer):
    return [sound.name for sound in renderer.take_sounds()]


def before_last(picks):
    return turn(table(picks=picks).until("play", "bonus").move("trump", suit="H"), range(1, len(picks)))


def test_the_first_view_is_settled_and_silent():
    renderer = showing(public(turn(before_last(ROYAL), [len(ROYAL)])))
    renderer.draw(renderer.surface(), 0)
    assert not renderer.changed(5)
    assert renderer.take_sounds() == []


def test_a_flip_and_its_sound_start_as_the_view_arrives():
    played = table().until("play", "round3")
    renderer = showing(public(played))
    surface = renderer.still()
    renderer.show(public(played.move("turn", slot=16)), 10)
    assert renderer.take_sounds(10) == [("flip", 10)]
    assert renderer.update(surface, 10)


@pytest.mark.parametrize(("show", "seats"), [("pay-cards", 2), ("play-or-pay", 3)])
def test_every_move_changes_the_very_frame_that_it_arrives_in(show, seats):
    played = table(NAMES[:seats], show, seed=1)
    renderer, now = showing(public(played)), 0
    for _ in range(150):
        if played.game.finished:
            break
        now += 10
        still = sprites(renderer, now)
        renderer.show(public(played.step()), now)
        assert sprites(renderer, now) != still, played.log[-1]


def test_the_unpicked_cards_start_to_turn_at_once_when_the_picks_run_out():
    picks = [rank + suit for rank in ("10", "J", "Q", "K") for suit in "SHDC"][:14]
    played = turn(before_last(picks), [14])
    renderer = showing(public(played))
    renderer.show(public(played.step()), 10)
    assert renderer.take_sounds(10) == [("flip", 10)]


def test_results_wait_for_a_card_that_flips_and_then_flies():
    played = table().until("play", "round3").move("turn", slot=3).move("give")
    renderer = showing(public(played))
    resting = set(sprites(renderer, 0))
    renderer.show(public(played.move("turn", slot=7)), 10)
    landing = next(sound.at for sound in renderer.take_sounds() if sound.name == "take") + EFFECTS["fly"].seconds
    for t in np.arange(10, landing, 0.01):
        assert {sprite.id for sprite in resting ^ set(sprites(renderer, t))} <= {"card/round3/07", "socket/7"}
    assert any(sprite.id == "seat/0/hand" for sprite in set(sprites(renderer, 20)) - resting)


def test_money_counts_up_from_what_it_was():
    played = table().until("over", "round2")
    was = public(played)["players"][1]["money"]
    renderer = showing(public(played))
    renderer.show(public(played.step()), 10)
    counted = [
        s.art.arguments[1] for t in np.arange(10, 14, 0.02) for s in sprites(renderer, t) if s.id == "result/1/money"
    ]
    assert counted == sorted(counted)
    assert (counted[0], counted[-1]) == (was, public(played)["players"][1]["money"])
    assert len(set(counted)) > 8


@pytest.mark.parametrize(("picks", "fanfare"), [(ROYAL, "royal_flush"), (STOPPED, "stop")])
def test_a_big_moment_follows_its_card_and_sounds_only_once(picks, fanfare):
    played = before_last(picks)
    renderer = showing(public(played))
    renderer.show(public(turn(played, [len(picks)])), 10)
    assert not any(sprite.id.startswith(fanfare) for sprite in sprites(renderer, 10 + EFFECTS["flip"].seconds))
    assert any(sprite.id == f"{fanfare}/title" for sprite in sprites(renderer, 17))
    assert names(renderer).count(fanfare) == 1
    for at, output in enumerate(({"volume": 10}, {"mode": "hold"}, {}), 2):
        renderer.show(public(played, **output), at * 10)
    renderer.show(public(played.move("undo", cards="same")), 50)
    assert names(renderer) == []
    renderer.show(public(played.move("redo")), 60)
    assert fanfare not in names(renderer)


def test_a_deal_sounds_the_same_whatever_the_clock_reads():
    def heard(deal, at):
        timeline = Timeline()
        timeline.play(deal, at)
        return [(sound.name, round(sound.at - at, 3)) for sound in timeline.take_sounds(math.inf)]

    for seed in range(30):
        deal = shots(public(Table(seed=seed).until("play")), cues=("cards_dealt",))
        assert heard(deal, 0) == heard(deal, 2900) == heard(deal, 33_333.7) != []


def test_a_quick_undo_calls_off_the_moment():
    played = before_last(ROYAL)
    renderer = showing(public(played))
    renderer.show(public(turn(played, [len(ROYAL)])), 10)
    renderer.take_sounds(10)
    renderer.show(public(played.move("undo", cards="same")), 10.1)
    assert names(renderer) == []
    seen = {sprite.id for t in np.arange(10.1, 18, 0.05) for sprite in sprites(renderer, t)}
    assert not any(name.startswith(("royal_flush", "confetti")) for name in seen)


@pytest.mark.parametrize(
    ("show", "seats", "seed", "layout"),
    [
        *(("pay-cards", 2, seed, layout) for seed, layout in enumerate(("full", *LAYOUTS))),
        *(("play-or-pay", 5, 2, layout) for layout in ("full", "strip", "podium")),
    ],
)
def test_at_any_pace_the_board_catches_up_with_the_latest_view(show, seats, seed, layout):
    chance, played = Random(seed), table(NAMES[:seats], show, seed)
    renderer, now = showing(public(played), layout=layout), 0
    for _ in range(200):
        if played.game.finished:
            break
        now += chance.choice((0, 0.02, 0.15, 0.5, 1.1))
        played.step()
        if chance.random() < 0.1:
            renderer.show(public(played, mode=chance.choice(("live", "hold", "blackout"))), now)
            renderer.show(public(played.move("undo", cards="same")), now := now + 0.1)
            played.move("redo")
        renderer.show(view := public(played), now)
        assert renderer.settles_at < now + 12
        wanted = {(piece.id, piece.art, piece.x, piece.y) for piece in pieces(view, layout).values()}
        assert {sprite[1:5] for sprite in sprites(renderer, now + 12)} == wanted


@pytest.mark.parametrize(("backdrop", "layout"), [("stage", "full"), ("transparent", "full"), (None, "camera")])
def test_redrawing_only_what_changed_gives_the_whole_frame(backdrop, layout):
    played = table().until("over")
    played.move("undo")
    renderer, now = showing(public(played), backdrop, layout=layout), 0
    kept, whole = renderer.still(), renderer.surface()
    for _ in range(3):
        renderer.show(public(played.step()), now)
        for _ in range(14):
            now += 0.09
            renderer.update(kept, now)
            renderer.draw(whole, now)
            assert pixels(kept) == pixels(whole)
    renderer.update(kept, renderer.settles_at)
    areas = renderer.update(kept, renderer.settles_at + 1)
    assert bool(areas) == (backdrop == "stage")
    assert sum(area.width * area.height for area in areas) < SMALL[0] * SMALL[1] / 10


def test_lights_that_come_and_go_leave_no_trace_on_the_stage():
    played = before_last(ROYAL)
    renderer = showing(public(played), "stage")
    kept, expected = renderer.still(), renderer.surface()
    for start in (0, 7):
        renderer.show(public(played.step() if start else turn(played, [len(ROYAL)])), start)
        for t in np.arange(start or 4, (start or 4) + 3, 0.07):
            renderer.update(kept, t)
            fresh = Compositor(renderer._store)
            fresh._stage = renderer._compositor._stage
            # On no layer of light, everything is blended straight onto the frame.
            fresh.paint(expected, [sprite._replace(layer=1) for sprite in renderer._frame(t)], "stage", whole=True)
            assert pixels(kept) == pixels(expected)


def test_no_frame_has_to_paint_what_was_not_ordered_ahead(monkeypatch):
    monkeypatch.setattr("display.art.store.KEPT_PIXELS", 1_200_000)  # As tight for this small screen as for a real one.
    unordered, paint = [], PictureStore.paint
    played = table().until("play")
    renderer = showing(public(played))
    surface = renderer.still()
    store = renderer._store

    def order_and_finish(arts):
        PictureStore.order(store, arts)
        store._painter.submit(bool).result()

    def watched(art):
        if threading.current_thread() is threading.main_thread():
            unordered.append(art)
        return paint(store, art)

    monkeypatch.setattr(store, "order", order_and_finish)
    monkeypatch.setattr(store, "paint", watched)
    now = 0
    while not played.game.finished:
        renderer.show(public(played.step()), now)
        for t in np.linspace(now, renderer.settles_at, 4):
            renderer.update(surface, t)
        now = renderer.settles_at + 1
    assert unordered == []


def test_no_frame_shows_the_previous_episode():
    renderer, earlier = Renderer(SMALL, LOOKS), set()
    for number in range(5):
        played = table([f"First {number}", f"Second {number}"], seed=number)
        played.info.episode_id = number
        now = number * 100
        renderer.show(public(played), now)
        assert not earlier & {sprite.id for t in np.arange(now, now + 5, 0.01) for sprite in sprites(renderer, t)}
        renderer.show(public(played.until("closing")), now + 99)  # Still coming in when the next one starts.
        earlier = {sprite.id for sprite in sprites(renderer, now + 200)}


def test_a_royal_flush_does_not_flash():
    """A flash is a swing of a tenth of full brightness and back, over a ninth of the screen or more."""
    played = before_last(ROYAL)
    renderer = showing(public(played), "stage", (192, 108))
    surface, levels = renderer.still(), []
    renderer.show(public(turn(played, [len(ROYAL)])), 0)
    for frame in range(270):
        renderer.update(surface, frame / 30)
        light = (pygame.surfarray.array3d(surface) / 255) ** 2.2 @ (0.2126, 0.7152, 0.0722)
        levels.append(light.reshape(3, 64, 3, 36).mean((1, 3)).ravel())
    for ninth in np.array(levels).T:
        swings, extreme, way = [], ninth[0], 0
        for frame, level in enumerate(ninth):
            if (level - extreme) * way > 0:
                extreme = level
            elif abs(level - extreme) > 0.1:
                swings.append(frame)
                extreme, way = level, np.sign(level - extreme)
        assert all(sum(start <= frame < start + 30 for frame in swings) <= 6 for start in swings)


def test_a_transparent_frame_is_straight_alpha():
    view = public(steps(table().until("play"), 6))
    over_stage, clear = showing(view, "stage").still(), showing(view, "transparent").still()
    alpha = pygame.surfarray.array_alpha(clear)
    assert (alpha[0, 0], alpha.max()) == (0, 255)
    assert ((alpha > 20) & (alpha < 235)).mean() > 0.02
    stage = Renderer(SMALL, LOOKS)._compositor._stage
    stage.blit(clear, (0, 0))
    assert np.abs(pygame.surfarray.array3d(stage).astype(int) - pygame.surfarray.array3d(over_stage)).max() <= 6


def test_the_consoles_key_colour_is_flat_and_blackout_is_at_once():
    played = table().until("play")
    renderer = showing(public(played, key_colour=GREEN), "stage", (640, 360))
    surface = renderer.still()
    assert (pygame.surfarray.array3d(surface)[:30] == (0, 177, 64)).all()
    renderer.show(public(played, mode="blackout"), 1)
    renderer.update(surface, 1)
    assert not any(pixels(surface))


@pytest.mark.parametrize(
    ("size", "aspect"), [((400, 300), 4 / 3), ((400, 250), 16 / 9), ((630, 270), 16 / 9), ((270, 480), 9 / 16)]
)
def test_other_shapes_of_screen_are_filled_and_centred(size, aspect):
    view = public(table().until("play"))
    light = pygame.surfarray.array3d(showing(view, "stage", size).still()).sum(2)
    assert light[[0, -1]].all()
    assert light[:, [0, -1]].all()
    drawn = showing(view, "transparent", size).still().get_bounding_rect(200)
    assert abs(drawn.centerx - size[0] / 2) <= 2
    assert drawn.width / drawn.height == pytest.approx(aspect, abs=0.04)


def test_a_live_frame_moves_on_while_a_piece_is_being_painted_and_ends_as_any_other(monkeypatch):
    played = table().until("play", "round3")
    live, filmed = showing(public(played)), showing(public(played))
    surface = live.surface()
    live.update(surface, 9, live=True)
    paint, painters, go_on = PictureStore.paint, set(), threading.Event()

    def slowly(store, art):
        painters.add(threading.current_thread())
        assert threading.current_thread() is threading.main_thread() or go_on.wait(60)
        return paint(store, art)

    monkeypatch.setattr(PictureStore, "paint", slowly)
    turned = public(played.move("turn", slot=16))
    live.show(turned, 10)
    moved = [bool(live.update(surface, 10 + frame / 60, live=True)) for frame in range(20)]
    go_on.set()
    assert all(moved[:5]) and threading.main_thread() not in painters
    filmed.show(turned, 10)
    live.update(surface, live.settles_at, live=True)
    assert np.array_equal(pixels(surface), pixels(filmed.still()))
