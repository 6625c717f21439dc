"""Play or Pay: four suits building, the card wanted, the pot, and 3 to 12 players."""

import math
from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, label
from display.pieces import Layer, Piece
from display.scenes.blocks import block, column, fit, row
from display.scenes.boxes import REST, Box, Place, spread
from display.scenes.builder import Builder
from display.scenes.rankings import standings
from display.scenes.scene import Scene, Situation, seat_colour
from display.scenes.seats import seats

SUITS, SUIT_LENGTH = 4, 13
HELD_WIDTH = 44
CARD_GAP = 6


def scenes(now: Situation) -> list[Scene]:
    deal = now.round["deal"]
    lit = [] if deal["winner"] is None else [deal["winner"]]
    table = Scene("table", _whole, game=_game, flights=_flights, lit=lit, dealer=deal["dealer"])
    if now.view["stage"] != "result":
        return [table]
    if not now.cues:
        return [standings(now)]
    return [replace(table, hold=1.3), replace(standings(now), quiet=True)]


def _seats_height(count: int, aspect: float) -> int:
    if aspect > 1:
        return 250 if aspect > 1.6 else 290
    return 116 * math.ceil(count / 3) if count > 6 else 150 * math.ceil(count / 3)


def _whole(build: Builder, box: Box) -> None:
    above, below = box.rows(REST, _seats_height(len(build.now.players), box.aspect), gap=22)
    _game(build, above)
    seats(build, below)


def _game(build: Builder, box: Box) -> None:
    if box.aspect > 3:
        table, wanted, pot = box.columns(REST, 290, 290)
    elif 1.2 < box.aspect < 1.7:
        table, below = box.rows(REST, 190)
        wanted, pot = below.columns(REST, REST)
    else:
        table, side = box.columns(REST, 306 if box.aspect > 1.2 else 280, gap=18)
        wanted, pot = side.rows(REST, 198 if box.height < 660 else box.height * 0.4)
    _suits(build, table)
    _wanted(build, wanted)
    _pot(build, pot)


def _played(now: Situation) -> list[str]:
    return [rank + run["suit"] for run in now.round["deal"]["suits"] for rank in run["ranks"]]


def _suit_names(now: Situation) -> list[str]:
    """In the order that they were led. One that has not been led yet is empty."""
    led = [run["suit"] for run in now.round["deal"]["suits"]]
    return led + [""] * (SUITS - len(led))


def _rows(build: Builder, box: Box) -> tuple[int, list[Place]]:
    """A row of sockets for each suit. Returns the cards' width and their places."""
    width = int(min(box.width / SUIT_LENGTH - CARD_GAP, (box.height / SUITS - CARD_GAP) / cards.TALL))
    across = round(min(width * 1.25, box.width / SUIT_LENGTH), 2)
    levels = spread(SUITS, min(width * cards.TALL + 50, box.height / SUITS), box.y)
    for number, (suit, y) in enumerate(zip(_suit_names(build.now), levels, strict=True)):
        build.enter("open", 0.1 + 0.05 * number)
        build.put(f"row{number}", cards.sockets(SUIT_LENGTH, width, across, suit), box.x, y, Layer.PANEL)
    return width, [(x, y) for y in levels for x in spread(SUIT_LENGTH, across, box.x)]


def _columns(build: Builder, box: Box) -> tuple[int, list[Place]]:
    """A column for each suit, where each card covers all but the rank and suit of the one before it."""
    width = int(min(box.width / SUITS - 2 * CARD_GAP, box.height / (cards.TALL + 0.46 * (SUIT_LENGTH - 1))))
    levels = spread(SUIT_LENGTH, (box.height - width * cards.TALL - CARD_GAP) / (SUIT_LENGTH - 1), box.y)
    middles = spread(SUITS, box.width / SUITS, box.x)
    for number, (suit, x) in enumerate(zip(_suit_names(build.now), middles, strict=True)):
        build.enter("fade", 0.1 + 0.05 * number)
        build.put(f"column{number}", cards.lane(width, round(box.height - CARD_GAP), suit), x, box.y, Layer.PANEL)
    return width, [(x, y) for x in middles for y in levels]


def _suits(build: Builder, box: Box) -> None:
    now, played = build.now, _played(build.now)
    build.enter("open")
    build.wall(box)
    inside = box.inset(26, 26) if build.over_camera else box.inset(13, 11)
    width, places = (_rows if box.aspect > 1 else _columns)(build, inside)
    build.enter("fade")
    for number, (card, (x, y)) in enumerate(zip(played, places, strict=False)):
        build.add(build.card(f"card/{number:02}/{card}", now.face(card, width), card, x, y, width))
    if now.view["turn"] is not None and len(played) < len(places):
        wanted = now.round["deal"]["wanted"] or {"rank": "", "suit": ""}
        build.enter("open", 0.25)
        build.put("next", cards.lit_socket(width, wanted["suit"], wanted["rank"]), *places[len(played)], Layer.BADGE)


@block
def _heading(build: Builder, box: Box, name: str, word: str, colour: str) -> None:
    build.caps(name, build.now.word(word), box.x, box.y, box.height * 0.7, box.width, colour)


@block
def _wanted_card(build: Builder, box: Box) -> None:
    now, deal = build.now, build.now.round["deal"]
    wanted, winner = deal["wanted"], deal["winner"]
    if winner is None:
        art = now.face(wanted["rank"] + wanted["suit"], 216) if wanted else cards.back(0, 216)
        build.put("wanted/card", art, box.x, box.y, Layer.CARD)
    else:
        build.put("wanted/crown", panels.crown(180), box.x, box.y - 46)
        name = label(now.players[winner]["name"], 38, 230, seat_colour(winner), wrap=26)
        build.put("wanted/name", name, box.x, box.y + 96)


def _wanted(build: Builder, box: Box) -> None:
    deal = build.now.round["deal"]
    word = "winner" if deal["winner"] is not None else "wanted" if deal["wanted"] else "lead"
    build.enter("from_right", 0.1)
    build.panel("wanted", box, "gold", True)
    card = _wanted_card(236, 306)
    above, beside = (_heading(width, height, "wanted/label", word, "gold") for width, height in ((236, 30), (520, 74)))
    fit(build, box.inset(26, 26), column(above, card, gap=14) if box.aspect < 1.5 else row(beside, card), most=1)


def _pot_size(now: Situation) -> int:
    """The winner has taken it by the result."""
    return 0 if now.view["stage"] == "result" else now.round["deal"]["pot"]


@block
def _chips(build: Builder, box: Box) -> None:
    build.put("pot/chips", panels.chip_stacks(min(30, _pot_size(build.now))), box.x, box.y, Layer.CARD)


@block
def _count(build: Builder, box: Box) -> None:
    build.caps("pot/label", build.now.word("pot"), box.x, box.y - 38, 20, box.width)
    build.sum("pot/count", partial(figure, size=50, width=box.width), _pot_size(build.now), box.x, box.y + 22)


def _pot(build: Builder, box: Box) -> None:
    build.enter("from_right", 0.2)
    build.panel("pot", box)
    chips, count = _chips(156, 140), _count(90, 110)
    fit(build, box.inset(32, 26), row(chips, count, gap=8), column(count, chips, gap=0), most=1.45)


def _flights(build: Builder) -> None:
    """A card from its player to the table, and chips to and from the pot."""
    now, deal, change = build.now, build.now.round["deal"], build.now.view["change"]
    pot = build.pieces["table/pot/chips"]

    def seat(number: int) -> Piece:
        return build.pieces[f"seat/{number}/panel"]

    def toss(name: str, start: Piece, end: Piece, delay: float) -> None:
        chip = Piece(f"chip/{name}", panels.chip(64), end.x, end.y, Layer.AIR, "toss", delay, hidden=end.hidden)
        build.add(chip._replace(via=chip._replace(x=start.x, y=start.y, hidden=start.hidden)))

    mover = change["seat"] if change else None
    if mover is not None and "card_played" in now.cues:
        played = _played(now)
        card, start = build.pieces[f"card/{len(played) - 1:02}/{played[-1]}"], seat(mover)
        held = card._replace(art=cards.back(0, HELD_WIDTH), entrance="cut", width=HELD_WIDTH)
        build.add(card._replace(via=held._replace(x=start.x, y=start.y, hidden=start.hidden)))
    if mover is not None and "chip_paid" in now.cues:
        toss(f"paid{_pot_size(now)}", seat(mover), pot, 0)
    if now.view["stage"] == "result" and deal["winner"] is not None:
        for number in range(min(9, deal["pot"])):
            toss(f"won{number}", pot, seat(deal["winner"]), number * 0.07)
