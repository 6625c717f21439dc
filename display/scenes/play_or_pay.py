"""Play or Pay: four suits building, the card wanted, the pot, and 3 to 12 players."""

import math
from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, label
from display.art.stage import wall
from display.pieces import Layer, Piece, Shot
from display.scenes.layout import LEFT, MIDDLE, RIGHT, WIDTH, Layout, Moment, in_rows, seat_colour, spread
from display.scenes.players import standings
from games.views.types import DealView

SUITS, SUIT_LENGTH = 4, 13
TABLE_WIDTH, CARD_WIDTH = 1404, 100
COLUMN_WIDTH = WIDTH - TABLE_WIDTH - 18
COLUMN_X = RIGHT - COLUMN_WIDTH / 2
POT = (COLUMN_X - 52, 664)
HELD_WIDTH = 44

Place = tuple[float, float]


def shots(moment: Moment) -> list[Shot]:
    if moment.view["stage"] != "result":
        return [_table(moment)]
    if not moment.cues:
        return [standings(moment)]
    return [replace(_table(moment), hold=1.3), replace(standings(moment), fanfare=None)]


def _table(moment: Moment) -> Shot:
    layout, deal = Layout("table", moment), moment.round["deal"]
    layout.header()
    seats = _players(layout, deal)
    _suits(layout, deal, seats)
    _wanted(layout, deal)
    _pot(layout, deal, seats)
    return layout.shot


def _mover(moment: Moment, cue: str) -> int | None:
    change = moment.view["change"]
    return change["seat"] if change and cue in moment.cues else None


def _suits(layout: Layout, deal: DealView, seats: list[Place]) -> None:
    moment, x = layout.moment, LEFT + TABLE_WIDTH / 2
    layout.enter("open")
    layout.put("wall", wall(TABLE_WIDTH, 626), x, 447, Layer.LIGHT)
    columns, rows = spread(SUIT_LENGTH, 106, x), spread(SUITS, 151, 447)
    played = [rank + run["suit"] for run in deal["suits"] for rank in run["ranks"]]
    mover, wanted = _mover(moment, "card_played"), deal["wanted"]
    for row, y in enumerate(rows):
        suit = deal["suits"][row]["suit"] if row < len(deal["suits"]) else ""
        layout.enter("open", 0.1 + 0.05 * row)
        layout.put(f"row{row}", cards.sockets(SUIT_LENGTH, CARD_WIDTH, 106, suit), x, y, Layer.PANEL)
    for place, card in enumerate(played):
        across, down = columns[place % SUIT_LENGTH], rows[place // SUIT_LENGTH]
        piece = Piece(
            f"card/{card}", moment.face(card, CARD_WIDTH), across, down, Layer.CARD, side=card, width=CARD_WIDTH
        )
        if mover is not None and card == played[-1]:
            in_hand = Piece(piece.id, cards.back(0, HELD_WIDTH), *seats[mover], Layer.CARD, "cut", 0, card, HELD_WIDTH)
            piece = piece._replace(via=in_hand)
        layout.add(piece)
    if moment.view["turn"] is not None and len(played) < SUITS * SUIT_LENGTH:
        across, down = columns[len(played) % SUIT_LENGTH], rows[len(played) // SUIT_LENGTH]
        layout.put("next/halo", cards.halo(CARD_WIDTH - 6), across, down, Layer.BAR)
        if wanted:
            layout.put("next", cards.socket(CARD_WIDTH, "gold", wanted["suit"], wanted["rank"], True), across, down)


def _wanted(layout: Layout, deal: DealView) -> None:
    moment, wanted, winner = layout.moment, deal["wanted"], deal["winner"]
    layout.enter("from_right", 0.1)
    layout.panel("wanted", COLUMN_X, 340, COLUMN_WIDTH, 410, "gold", True)
    heading = "winner" if winner is not None else "wanted" if wanted else "lead"
    layout.caps("wanted/label", moment.word(heading), COLUMN_X, 180, 21, 240, "gold")
    if winner is None:
        art = moment.face(wanted["rank"] + wanted["suit"], 216) if wanted else cards.back(0, 216)
        layout.put("wanted/card", art, COLUMN_X, 362, Layer.CARD)
    else:
        layout.put("wanted/crown", panels.crown(180), COLUMN_X, 320)
        name = label(moment.view["players"][winner]["name"], 38, 240, seat_colour(winner), wrap=24)
        layout.put("wanted/name", name, COLUMN_X, 455)


def _pot(layout: Layout, deal: DealView, seats: list[Place]) -> None:
    moment = layout.moment
    taken = moment.view["stage"] == "result"
    pot = 0 if taken else deal["pot"]
    layout.enter("from_right", 0.2)
    layout.panel("pot", COLUMN_X, 661, COLUMN_WIDTH, 198)
    layout.put("pot/chips", panels.chip_stacks(min(30, pot)), *POT, Layer.CARD)
    layout.caps("pot/label", moment.word("pot"), COLUMN_X + 78, 622, 20, 90)
    layout.sum("pot/count", partial(figure, size=50, width=88), pot, COLUMN_X + 78, 684)
    payer = _mover(moment, "chip_paid")
    if payer is not None:
        _toss(layout, f"paid{pot}", seats[payer], POT, 0)
    if taken and deal["winner"] is not None:
        for number in range(min(9, deal["pot"])):
            _toss(layout, f"won{number}", POT, seats[deal["winner"]], number * 0.07)


def _toss(layout: Layout, name: str, start: Place, end: Place, delay: float) -> None:
    chip = Piece(f"chip/{name}", panels.chip(64), *end, Layer.AIR, "toss", delay)
    layout.add(chip._replace(via=chip._replace(x=start[0], y=start[1])))


def _players(layout: Layout, deal: DealView) -> list[Place]:
    """Returns where each seat is."""
    moment = layout.moment
    players = moment.view["players"]
    rows = 1 if len(players) <= 6 else 2
    pitch = (WIDTH + 14) // math.ceil(len(players) / rows)
    width, height = pitch - 14, (236, 120)[rows - 1]
    # A taller panel has larger type, as far as its width allows.
    zoom = round(min(1.7, width / 250), 2) if rows == 1 else 1
    places = in_rows(len(players), rows, pitch, height + 14, MIDDLE, 910)
    for seat, (player, (x, y)) in enumerate(zip(players, places, strict=True)):
        colour, lit = seat_colour(seat), seat in (moment.view["turn"], deal["winner"])
        layout.enter("rise", 0.1 + seat * 0.03)
        layout.panel(f"{seat}/panel", x, y, width, height, colour, lit)
        name_y, level = (y - 50, y + 42) if rows == 1 else (y - 21, y + 24)
        size = 23 * zoom + 4 * (rows == 1)
        name = label(player["name"], size, width - 64, "night" if lit else colour, wrap=size * 0.52)
        if lit:
            layout.put(f"{seat}/turn", panels.bar(width - 44, size * 1.75, colour), x, name_y, Layer.BAR)
        layout.put(f"{seat}/name", name, x, name_y)
        held = min(HELD_WIDTH, 22 * zoom) if rows == 2 else HELD_WIDTH
        layout.put(f"{seat}/held", cards.back(0, held), x - 88 * zoom, level)
        left = label(str(player.get("cards_left", 0)), 26 * zoom, 44 * zoom, align="left")
        layout.put(f"{seat}/cards", left, x - 88 * zoom + held / 2 + 9, level)
        layout.put(f"{seat}/chip", panels.chip(30 * zoom), x + 14 * zoom, level)
        chips = partial(label, size=26 * zoom, width=74 * zoom, colour="gold", align="left")
        layout.sum(f"{seat}/chips", chips, player["money"], x + 35 * zoom, level)
        if seat == deal["dealer"]:
            layout.tag("dealer", moment.word("dealer"), x, y - height / 2, 13 if rows == 2 else 17, width - 60, "text")
    return places
