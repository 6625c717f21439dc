import pytest

from display.pieces import Layer
from display.renderer import Renderer
from display.themes import from_disk
from games.views.layouts import LAYOUTS
from tests.display.gallery import ROYAL, pieces, pixels, public, table, turn, words

SMALL = (480, 270)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_rehearsal_is_marked_in_every_scene(hard_scenes, layout):
    assert [name for name, view in hard_scenes.items() if "REHEARSAL" not in words(view, layout)] == ["standby"]
    assert "REHEARSAL" not in words(public(table()), layout)


def test_play_lights_the_turn_and_each_hands_line_and_says_what_a_wild_is(hard_scenes):
    view = hard_scenes["wild"]
    found = pieces(view)
    for seat, player in enumerate(view["players"]):
        assert found[f"seat/{seat}/panel"].art.arguments[-1] == (seat == view["turn"])
        assert found[f"match/pays/bar/seat{seat}"].y == found[f"match/pays/{player['hand_kind']}/label"].y
    [wild] = [piece for piece in found.values() if piece.side == "WILD"]
    assert view["players"][0]["wild_rank"] in wild.art.arguments


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_word_comes_from_the_view(hard_scenes, layout):
    for view in hard_scenes.values():
        labels = view["show"]["words"]
        translated = {**view, "show": {**view["show"], "words": dict.fromkeys(labels, "x")}}
        current = view["round"] or {}
        own = {text.upper() for text in (current.get("name", ""), *(line["label"] for line in current.get("pays", ())))}
        own |= {figure["label"].upper() for figure in current.get("figures", ())}
        english = {word.upper() for word in labels.values()} - own
        assert not english & {word.upper() for word in words(translated, layout) if isinstance(word, str)}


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


@pytest.mark.parametrize("scene", ["winner", "closing", "slate"])
def test_the_header_names_no_round_that_is_over_and_is_never_an_empty_bar(plain_scenes, scene):
    found = pieces(plain_scenes[scene], "camera")
    said = [found[key].art.arguments[0] for key in ("header/round", "header/caption") if key in found]
    assert "header/panel" not in found or (not said[0] and said[1])


@pytest.mark.parametrize("scene", ["recap", "up-next"])
def test_the_grid_alone_names_both_players(plain_scenes, scene):
    view = plain_scenes[scene]
    players = view["output"]["poster"]["rows"] if scene == "up-next" else view["players"]
    assert {player["name"] for player in players} <= set(words(view, "grid"))
