import pytest

from display.pieces import Layer
from display.renderer import Renderer
from display.scenes.boxes import row_lengths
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


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_prize_has_no_running_total_beside_it(plain_scenes, layout):
    assert "SO FAR" not in words(plain_scenes["bonus-result"], layout)


def test_a_podium_says_why_it_shows_a_second_sum(plain_scenes):
    assert {"ONE CARD AWAY", "$30,000"} <= set(words(plain_scenes["one-away"], "podium"))


def test_a_champion_and_a_challenger_are_introduced_on_one_line(plain_scenes):
    found = pieces(plain_scenes["meet"])
    assert found["meet/0/name"].y == found["meet/1/name"].y


@pytest.mark.parametrize("layout", ["full", "strip", "camera", "portrait"])
def test_a_very_long_name_is_whole_in_its_introduction_and_shortened_beside_a_hand(layout):
    played = table([name := "María de los Ángeles Fernández-Villaverde", "Grace"])
    assert name in words(public(played.step()), layout)
    assert "María Fernández-Villaverde" in words(public(played.until("play")), layout)


def test_three_rows_of_cards_are_the_same_above_as_below():
    assert [row_lengths(count, 3) for count in (13, 16, 18, 20)] == [[4, 5, 4], [5, 6, 5], [6, 6, 6], [7, 6, 7]]
