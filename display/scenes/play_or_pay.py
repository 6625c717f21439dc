"""Play or Pay: four suits building, the card wanted, the pot, and 3 to 12 players."""

import math
from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, label
from display.art.stage import wall
from display.pieces import Layer, Piece, Shot
from display.scenes.builder import LEFT, MIDDLE, RIGHT, WIDTH, Builder, Situation, in_rows, seat_colour, spread
from display.scenes.players import standings
from games.views.types import DealView

SUITS, SUIT_LENGTH = 4, 13
TABLE_WIDTH, CARD_WIDTH = 1404, 100
COLUMN_WIDTH = WIDTH - TABLE_WIDTH - 18
COLUMN_X = RIGHT - COLUMN_WIDTH / 2
POT = (COLUMN_X - 52, 664)
HELD_WIDTH = 44

Place = tuple[float, float]


def shots(now: Situation) -> list[Shot]:
    if now.view["stage"] != "result":
        return [_table(now)]
    if not now.cues:
        return [standings(now)]
    return [replace(_table(now), hold=1.3), replace(standings(now), fanfare=None)]


def _table(now: Situation) -> Shot:
    build, deal = Builder("table", now), now.round["deal"]
    build.header()
    seats = _players(build, deal)
    _suits(build, deal, seats)
    _wanted(build, deal)
    _pot(build, deal, seats)
    return build.shot


def _mover(now: Situation, cue: str) -> int | None:
    change = now.view["change"]
    return change["seat"] if change and cue in now.cues else None


def _suits(build: Builder, deal: DealView, seats: list[Place]) -> None:
    now, x = build.now, LEFT + TABLE_WIDTH / 2
    build.enter("open")
    build.put("wall", wall(TABLE_WIDTH, 626), x, 447, Layer.LIGHT)
    columns, rows = spread(SUIT_LENGTH, 106, x), spread(SUITS, 151, 447)
    played = [rank + run["suit"] for run in deal["suits"] for rank in run["ranks"]]
    mover, wanted = _mover(now, "card_played"), deal["wanted"]
    for row, y in enumerate(rows):
        suit = deal["suits"][row]["suit"] if row < len(deal["suits"]) else ""
        build.enter("open", 0.1 + 0.05 * row)
        build.put(f"row{row}", cards.sockets(SUIT_LENGTH, CARD_WIDTH, 106, suit), x, y, Layer.PANEL)
    for place, card in enumerate(played):
        across, down = columns[place % SUIT_LENGTH], rows[place // SUIT_LENGTH]
        piece = Piece(f"card/{card}", now.face(card, CARD_WIDTH), across, down, Layer.CARD, side=card, width=CARD_WIDTH)
        if mover is not None and card == played[-1]:
            in_hand = Piece(piece.id, cards.back(0, HELD_WIDTH), *seats[mover], Layer.CARD, "cut", 0, card, HELD_WIDTH)
            piece = piece._replace(via=in_hand)
        build.add(piece)
    if now.view["turn"] is not None and len(played) < SUITS * SUIT_LENGTH:
        across, down = columns[len(played) % SUIT_LENGTH], rows[len(played) // SUIT_LENGTH]
        build.put("next/halo", cards.halo(CARD_WIDTH - 6), across, down, Layer.BAR)
        if wanted:
            build.put("next", cards.socket(CARD_WIDTH, "gold", wanted["suit"], wanted["rank"], True), across, down)


def _wanted(build: Builder, deal: DealView) -> None:
    now, wanted, winner = build.now, deal["wanted"], deal["winner"]
    build.enter("from_right", 0.1)
    build.panel("wanted", COLUMN_X, 340, COLUMN_WIDTH, 410, "gold", True)
    heading = "winner" if winner is not None else "wanted" if wanted else "lead"
    build.caps("wanted/label", now.word(heading), COLUMN_X, 180, 21, 240, "gold")
    if winner is None:
        art = now.face(wanted["rank"] + wanted["suit"], 216) if wanted else cards.back(0, 216)
        build.put("wanted/card", art, COLUMN_X, 362, Layer.CARD)
    else:
        build.put("wanted/crown", panels.crown(180), COLUMN_X, 320)
        name = label(now.view["players"][winner]["name"], 38, 240, seat_colour(winner), wrap=24)
        build.put("wanted/name", name, COLUMN_X, 455)


def _pot(build: Builder, deal: DealView, seats: list[Place]) -> None:
    now = build.now
    taken = now.view["stage"] == "result"
    pot = 0 if taken else deal["pot"]
    build.enter("from_right", 0.2)
    build.panel("pot", COLUMN_X, 661, COLUMN_WIDTH, 198)
    build.put("pot/chips", panels.chip_stacks(min(30, pot)), *POT, Layer.CARD)
    build.caps("pot/label", now.word("pot"), COLUMN_X + 78, 622, 20, 90)
    build.sum("pot/count", partial(figure, size=50, width=88), pot, COLUMN_X + 78, 684)
    payer = _mover(now, "chip_paid")
    if payer is not None:
        _toss(build, f"paid{pot}", seats[payer], POT, 0)
    if taken and deal["winner"] is not None:
        for number in range(min(9, deal["pot"])):
            _toss(build, f"won{number}", POT, seats[deal["winner"]], number * 0.07)


def _toss(build: Builder, name: str, start: Place, end: Place, delay: float) -> None:
    chip = Piece(f"chip/{name}", panels.chip(64), *end, Layer.AIR, "toss", delay)
    build.add(chip._replace(via=chip._replace(x=start[0], y=start[1])))


def _players(build: Builder, deal: DealView) -> list[Place]:
    """Returns where each seat is."""
    now = build.now
    players = now.view["players"]
    rows = 1 if len(players) <= 6 else 2
    pitch = (WIDTH + 14) // math.ceil(len(players) / rows)
    width, height = pitch - 14, (236, 120)[rows - 1]
    # A taller panel has larger type, as far as its width allows.
    zoom = round(min(1.7, width / 250), 2) if rows == 1 else 1
    places = in_rows(len(players), rows, pitch, height + 14, MIDDLE, 910)
    for seat, (player, (x, y)) in enumerate(zip(players, places, strict=True)):
        colour, lit = seat_colour(seat), seat in (now.view["turn"], deal["winner"])
        build.enter("rise", 0.1 + seat * 0.03)
        build.panel(f"{seat}/panel", x, y, width, height, colour, lit)
        name_y, level = (y - 50, y + 42) if rows == 1 else (y - 21, y + 24)
        size = 23 * zoom + 4 * (rows == 1)
        name = label(player["name"], size, width - 64, "night" if lit else colour, wrap=size * 0.52)
        if lit:
            build.put(f"{seat}/turn", panels.bar(width - 44, size * 1.75, colour), x, name_y, Layer.BAR)
        build.put(f"{seat}/name", name, x, name_y)
        held = min(HELD_WIDTH, 22 * zoom) if rows == 2 else HELD_WIDTH
        build.put(f"{seat}/held", cards.back(0, held), x - 88 * zoom, level)
        left = label(str(player.get("cards_left", 0)), 26 * zoom, 44 * zoom, align="left")
        build.put(f"{seat}/cards", left, x - 88 * zoom + held / 2 + 9, level)
        build.put(f"{seat}/chip", panels.chip(30 * zoom), x + 14 * zoom, level)
        chips = partial(label, size=26 * zoom, width=74 * zoom, colour="gold", align="left")
        build.sum(f"{seat}/chips", chips, player["money"], x + 35 * zoom, level)
        if seat == deal["dealer"]:
            build.tag("dealer", now.word("dealer"), x, y - height / 2, 13 if rows == 2 else 17, width - 60, "text")
    return places
