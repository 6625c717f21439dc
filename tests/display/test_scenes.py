import pygame
import pytest

from display import scenes
from display.art.kit import Kit
from display.art.store import PictureStore
from display.compositor import Compositor
from display.motion.effects import at_rest
from display.pieces import Layer
from display.renderer import Renderer
from display.scenes.builder import Situation
from display.themes import from_disk, shipped
from games.shows.show import Show
from tests.display.gallery import HARD_NAMES, ROYAL, every_scene, pixels, public, steps, table, turn
from tests.episodes import NAMES, Table, show_data

SMALL = (480, 270)
LETTERING = ("label", "headline", "figure", "written")


@pytest.fixture(scope="module")
def hard_scenes():
    return dict(every_scene(names=[HARD_NAMES[4], HARD_NAMES[3], *HARD_NAMES[:10]], rehearsal=True))


def pieces(view):
    return {piece.id: piece for piece in scenes.shots(Situation(view))[-1].pieces}


def words(view):
    return [
        piece.art.arguments[0] for piece in pieces(view).values() if piece.art.painter.__name__ in (*LETTERING, "tag")
    ]


def check_layout(name, view, compositor):
    """Words are title-safe, clear of one another, and wholly inside any panel that they are on."""
    placed = [(piece, compositor.place(at_rest(piece)).place) for piece in pieces(view).values()]
    lettering = [(piece, at) for piece, at in placed if piece.art.painter.__name__ in LETTERING and at.width > 1]
    panels = [
        pygame.FRect(0, 0, *piece.art.arguments[:2]).move_to(center=(piece.x, piece.y))
        for piece, _ in placed
        if piece.art.painter.__name__ == "panel"
    ]
    for piece, small in lettering:
        at = pygame.FRect([side * 4 for side in small]).inflate(-8, -8)  # Less a pixel of rounding.
        assert pygame.FRect(96, 54, 1728, 972).contains(at), (name, piece.id)
        assert all(panel.contains(at) for panel in panels if panel.collidepoint(piece.x, piece.y)), (name, piece.id)
        touching = [other.id for other, there in lettering if there.inflate(-3, -3).colliderect(small.inflate(-3, -3))]
        assert set(touching) <= {piece.id}, (name, piece.id)


@pytest.mark.parametrize("theme", ["modern", "marquee"])
def test_every_scene_paints_and_fits_the_hardest_names(theme, hard_scenes, caplog):
    compositor = Compositor(PictureStore(Kit(shipped(theme), SMALL)))
    for name, view in hard_scenes.items():
        check_layout(name, view, compositor)
    assert caplog.records == []


def test_play_or_pay_fits_any_number_of_players():
    compositor = Compositor(PictureStore(Kit(shipped(), SMALL)))
    for count in range(4, 12):
        played = table(NAMES[:count], "play-or-pay")
        for stage in ("meet", "play", "result"):
            check_layout((count, stage), public(played.until(stage)), compositor)


def test_a_show_with_odd_boards_many_tiers_and_live_odds_fits():
    data = show_data()
    data["rounds"] = [{**data["rounds"][2], "groups": [4] * 13, "wilds": 10}]
    tiers = [{**data["bonus"]["tiers"][0], "first_pick": pick, "last_pick": pick} for pick in range(5, 21)]
    data["bonus"] |= {"picks": 20, "tiers": tiers, "show_odds": True, "stops": 0}
    played, compositor = Table(Show.model_validate(data)), Compositor(PictureStore(Kit(shipped(), SMALL)))
    for stage, round_id in (("play", None), ("opening", "bonus")):
        check_layout(stage, public(played.until(stage, round_id)), compositor)
    view = public(steps(played, 10))
    check_layout("bonus", view, compositor)
    assert view["round"]["odds"]["text"] in words(view)
    assert "bonus/ladder/bar/gold" in pieces(view)


def test_a_rehearsal_is_marked_in_every_scene(hard_scenes):
    assert [name for name, view in hard_scenes.items() if "REHEARSAL" not in words(view)] == ["standby"]
    assert "REHEARSAL" not in words(public(table()))


def test_play_lights_the_turn_and_each_hands_line_and_says_what_a_wild_is(hard_scenes):
    view = hard_scenes["wild"]
    found = pieces(view)
    for seat, player in enumerate(view["players"]):
        assert found[f"match/{seat}/podium"].art.arguments[-1] == (seat == view["turn"])
        assert found[f"match/pays/bar/seat{seat}"].y == found[f"match/pays/{player['hand_kind']}/label"].y
    [wild] = [piece for piece in found.values() if piece.side == "WILD"]
    assert view["players"][0]["wild_rank"] in wild.art.arguments


def test_every_word_comes_from_the_view(hard_scenes):
    for view in hard_scenes.values():
        labels = view["show"]["words"]
        translated = {**view, "show": {**view["show"], "words": dict.fromkeys(labels, "x")}}
        current = view["round"] or {}
        own = {text.upper() for text in (current.get("name", ""), *(line["label"] for line in current.get("pays", ())))}
        english = {word.upper() for word in labels.values()} - own
        assert not english & {word.upper() for word in words(translated) if isinstance(word, str)}


def test_nothing_hints_at_the_missing_ace():
    pictures = set()
    for aces in (["AS", "AD"], ["AD", "AC"]):
        played = table(picks=[*ROYAL, *aces]).until("play", "bonus").move("trump", suit="H")
        renderer = Renderer(SMALL, from_disk(), "#00b140")
        renderer.show(public(turn(played, range(1, 8))), 0)
        pictures.add(pixels(renderer.still()))
    assert len(pictures) == 1


def test_the_bonus_result_turns_every_card_over(hard_scenes):
    sides = [piece.side for piece in pieces(hard_scenes["bonus-result"]).values() if piece.side]
    assert len(set(sides)) == 20
    assert "back" not in sides


def test_the_cards_are_the_largest_thing_in_play(hard_scenes):
    found = pieces(hard_scenes["dealt"]).values()
    cards = sum(piece.width**2 * 1.4 for piece in found if piece.side)
    panels = sum(piece.art.arguments[0] * piece.art.arguments[1] for piece in found if piece.layer == Layer.PANEL)
    assert cards > panels
