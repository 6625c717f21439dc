"""One card from a royal flush: which cards would do it, and the pick that is held up large."""

from dataclasses import replace

from display.art import cards, panels
from display.art.lettering import figure, label
from display.art.stage import spotlight
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import Block, block, column, fit, row, tilings
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.grid import card_id
from display.scenes.scene import Held, Situation
from games.views.types import WinningCard


def winning_cards(now: Situation) -> list[WinningCard]:
    return now.round["bonus"].get("one_away", [])


@block
def _winning_card(build: Builder, box: Box, card: WinningCard) -> None:
    """The card, and what it pays beside it or under it."""
    name = card["rank"] + card["suit"]
    if box.aspect > 2:
        face, money = box.columns(box.height / cards.TALL, REST, gap=box.height * 0.12)
    else:
        face, money = box.rows(REST, 86, gap=10)
    build.put(f"wanted/{name}", build.now.face(name, round(face.height / cards.TALL)), face.x, face.y, Layer.CARD)
    build.put(f"wanted/{name}/money", figure(card["text"], max(62, money.height * 0.4), money.width), money.x, money.y)


def wanted(now: Situation) -> list[Block]:
    """Arrangements of the cards that would win."""
    winning = winning_cards(now)
    upright = tilings([_winning_card(340, 280, card) for card in winning], gap=16)
    return [*upright[:1], *_level(now)]


def _level(now: Situation) -> list[Block]:
    return tilings([_winning_card(470, 154, card) for card in winning_cards(now)], gap=16)


def wanted_panel(build: Builder, box: Box, foot: float) -> None:
    """It takes the ladder's place, and leaves so much room at its `foot`."""
    build.panel("wanted", box, "gold", True)
    heading, rest = Box.between(box.left, box.top, box.right, box.foot - foot).inset(36, 30).rows(44, REST, gap=8)
    words = label(build.now.word("one_away").upper(), 27, heading.width, "gold", tracking=40)
    build.put("wanted/title", words, heading.x, heading.y)
    fit(build, rest, *wanted(build.now), most=1.1)


def wanted_line(build: Builder, box: Box) -> None:
    """The same in a long low box."""
    build.panel("stake", box, "gold", True)
    heading, rest = box.inset(36, 10).columns(300, REST)
    words = label(build.now.word("one_away").upper(), 25, heading.width, "text", "left", tracking=30)
    build.put("wanted/title", words, heading.left, heading.y)
    fit(build, rest, row(*(_winning_token(250, 56, card) for card in winning_cards(build.now))), most=1)


@block
def _winning_token(build: Builder, box: Box, card: WinningCard) -> None:
    name, (token, money) = card["rank"] + card["suit"], box.columns(44, REST, gap=10)
    build.put(f"wanted/{name}", cards.token(card["rank"], card["suit"], 38, True), token.x, token.y, Layer.CARD)
    build.put(f"wanted/{name}/money", label(card["text"], 34, money.width, "gold", "left"), money.left, money.y)


def wanted_on_podium(now: Situation) -> list[Block]:
    best, *others = winning_cards(now)
    return [column(_one_away(900, 64), _level(now)[0] if others else _winning_card(800, 230, best), gap=20)]


@block
def _one_away(build: Builder, box: Box) -> None:
    build.tag("one_away", build.now.word("one_away"), box.x, box.y, 30, box.width)


def held_banner(now: Situation, held: Held) -> Banner:
    """For a picture that has the strip and no grid."""
    card = now.face(held.card, 140) if held.card else cards.back(held.slot, 140)
    return Banner(
        now.word("held").upper(), card, now.word("one_away"), amount=winning_cards(now)[0]["text"], ink="text"
    )


def hold_up(build: Builder, box: Box) -> None:
    """Dims the grid in the box, and lifts the held pick out of it."""
    held = build.now.held
    assert held
    build = replace(build, entrance="under", delay=0)
    build.put("spotlight", spotlight(round(box.width), round(box.height)), box.x, box.y, Layer.BADGE)
    width = int(min(box.width * 0.6, box.height * 0.88 / cards.TALL))
    art = build.now.face(held.card, width) if held.card else cards.back(held.slot, width)
    large = build.card(card_id(build, held.slot), art, held.card or "back", box.x, box.y, width)
    build.add(large._replace(layer=Layer.AIR))
    if not held.card:
        _count_down(build, box, width)


def _count_down(build: Builder, box: Box, width: float) -> None:
    """Lamps light in pairs, closing in on the card."""
    room = (box.width - width) / 2
    size = round(min(64, room / 5.5))
    for step in range(3):
        build.enter("lamp", 0.8 + step * 0.7)
        for side in (-1, 1):
            x = box.x + side * (width / 2 + room * (0.76 - step * 0.26))
            build.put(f"lamp/{step}/{side}", panels.lamp(size), x, box.y, Layer.SWEEP)
