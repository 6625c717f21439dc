"""Which scene a view is. Scenes place what the view says; they know no rules and do no sums."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from display.art.line_up import test_card
from display.art.panels import tag
from display.pieces import Layer, Piece, Shot
from display.scenes import bonus, match, play_or_pay, players, titles
from display.scenes.builder import HEADER_Y, MARK_WIDTH, MIDDLE, RIGHT, Situation
from games.plugins import installed
from games.wording.board_words import BOARD_WORDS

PRODUCT = "Pay Cards"

Scene = Callable[[Situation], list[Shot]]

# Each kind of round names its scene. A plug-in adds its own under the entry point group `paycards.scenes`.
ROUND_SCENES: dict[str, Scene] = {
    "five_cards": lambda now: match.result(now) if now.view["stage"] == "result" else match.play(now),
    "tiebreak": lambda now: match.showdown(now) if now.view["stage"] == "result" else match.play(now),
    "royal_flush": bonus.shots,
    "play_or_pay": play_or_pay.shots,
}


@cache
def round_scene(name: str) -> Scene:
    return ROUND_SCENES.get(name) or installed("paycards.scenes")[name]


def before_any_view() -> Shot:
    return titles.title_card(PRODUCT, BOARD_WORDS["board_standby"])


def line_up(title: str = PRODUCT) -> Shot:
    return Shot("test_card", [Piece("test_card", test_card(title), MIDDLE, 540, Layer.LIGHT, "cut")])


def shots(now: Situation) -> list[Shot]:
    """The pictures that a view calls for, in order. The board settles on the last."""
    if now.view["output"]["mode"] == "blackout":
        return [Shot("blackout")]
    found = _scene(now)
    if now.rehearsal:
        mark = tag(now.word("rehearsal").upper(), 21, MARK_WIDTH, "stop")
        for shot in found:
            shot.pieces.append(Piece("rehearsal", mark, RIGHT - MARK_WIDTH / 2, HEADER_Y, Layer.MARK, "cut"))
    return found


def _scene(now: Situation) -> list[Shot]:
    view = now.view
    mode, stage, title = view["output"]["mode"], view["stage"], view["show"]["title"]
    if mode == "test_card":
        return [line_up(title)]
    if mode == "hall_of_fame":
        return [players.hall_of_fame(now)]
    if mode != "live" or stage == "standby":
        return [titles.title_card(title, now.word("hold" if mode == "hold" else "standby"))]
    if stage == "title":
        return [replace(titles.title_card(title), fanfare=now.fanfare)]
    single = {"meet": players.meet, "opening": titles.opening, "winner": players.winner, "closing": players.closing}
    if stage in single:
        return [single[stage](now)]
    return round_scene(now.round["scene"])(now)
