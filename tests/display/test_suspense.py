"""One card from a royal flush."""

import numpy as np
import pytest

from display.renderer import Renderer
from display.themes import from_disk
from games.engine.suspense import FLIP, HELD
from games.views.layouts import LAYOUTS
from tests.display.gallery import ROYAL, public, table, turn, words

LAST = len(ROYAL)
ENDINGS = {"royal_flush": ROYAL[-1], "miss": "QC", "stop": "STOP"}
TURNS_AT = 10 + (HELD - FLIP) / 1000


def one_away(last=ROYAL[-1]):
    return turn(table(picks=[*ROYAL[:-1], last]).until("play", "bonus").move("trump", suit="H"), range(1, LAST))


def held(last, layout="full"):
    """The last pick is made at 10 seconds."""
    played, renderer = one_away(last), Renderer((320, 180), from_disk(), layout=layout)
    renderer.show(public(played), 0)
    renderer.show(public(turn(played, [LAST])), 10)
    return played, renderer


def test_the_board_says_which_card_wins_and_how_much_from_the_turned_cards_alone():
    views = [public(one_away(last)) for last in ENDINGS.values()]
    assert views[0] == views[1] == views[2]
    assert views[0]["round"]["bonus"]["one_away"] == [{"rank": "J", "suit": "H", "amount": 30_000, "text": "$30,000"}]
    for layout in LAYOUTS:
        seat = views[0]["round"]["bonus"]["seat"]
        assert "$30,000" in words(views[0], layout, seat=seat), layout


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_build_up_is_the_same_whatever_the_card(layout):
    renderers = {sound: held(last, layout)[1] for sound, last in ENDINGS.items()}
    for t in np.arange(10, TURNS_AT + 0.1, 0.05):
        first, *others = (renderer.sprites(t) for renderer in renderers.values())
        assert all(other == first for other in others), t
    for ending, renderer in renderers.items():
        assert [sound.name for sound in renderer.take_sounds(TURNS_AT + 0.4)] == ["take", "build_up", "flip"]
        assert renderer.take_sounds()[0] == (ending, pytest.approx(10 + HELD / 1000))


def test_the_operator_can_cut_the_wait_short_and_the_jackpot_still_sounds_once():
    played, renderer = held(ROYAL[-1])
    renderer.take_sounds(11)
    renderer.show(public(played.enter(kind="reveal")), 11)
    sounds = renderer.take_sounds()
    assert sounds[0] == ("flip", 11)
    assert [at for name, at in sounds if name == "royal_flush"] == [pytest.approx(11 + FLIP / 1000)]


def test_only_a_pick_that_could_win_is_held():
    played = table(picks=ROYAL).until("play", "bonus").move("trump", suit="H")
    assert ["held" in public(turn(played, [slot]))["change"] for slot in range(1, LAST + 1)] == [False] * 7 + [True] * 2
    assert "held" not in public(played.move("undo", cards="same").move("redo"))["change"]
