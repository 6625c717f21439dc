"""Each player's name, money and hand, on a panel of their own. These come from the view alone, for any game."""

import math
from collections.abc import Sequence
from functools import partial

from display.art import cards, panels
from display.art.lettering import Align, figure, label
from display.pieces import Layer
from display.scenes.boxes import REST, Box, Place, spread
from display.scenes.builder import Builder
from display.scenes.grid import card_id
from display.scenes.names import short_names
from display.scenes.scene import seat_colour

CELL_WIDTH, CELL_HEIGHT = 276, 84
SLIM_HEIGHT = 140


def is_lit(build: Builder, seat: int) -> bool:
    view = build.now.view
    return seat == view["turn"] or seat in build.scene.lit or bool(view["round"] and seat in view["round"]["winners"])


def line_height(build: Builder) -> int:
    """How high a box the seats need, across a whole wide stage."""
    return SLIM_HEIGHT if len(build.now.players) <= 6 else 2 * CELL_HEIGHT + 10


def for_seat(build: Builder, seat: int) -> Builder:
    return build.grouped(f"seat/{seat}")


def hand_size(build: Builder) -> int:
    """How many cards to make room for. Between rounds, where there is no header, the last hand is not shown."""
    current = build.now.view["round"]
    return current["hand_size"] if current and build.scene.header else 0


def hand(build: Builder, seat: int, places: Sequence[Place], width: int) -> None:
    """A socket at each place, and the cards that the player holds so far."""
    now, player = build.now, build.now.players[seat]
    for number, (x, y) in enumerate(places):
        build.put(f"socket{number}", cards.socket(width, seat_colour(seat)), x, y, Layer.BAR)
    slots = player.get("slots", [])
    for number, (card, (x, y)) in enumerate(zip(player["hand"], places, strict=False)):
        name = card_id(build, slots[number]) if slots else f"{build.group}/card{number}"
        piece = build.card(name, now.face(card, width, player.get("wild_rank", "")), card, x, y, width)
        build.add(piece._replace(via=build.left_from.get(slots[number]) if slots and now.cues else None))


def plate(build: Builder, box: Box, seat: int) -> None:
    """One of two players, on a panel about twice as wide as it is high."""
    build, box = for_seat(build, seat).zoomed(box, min(box.width / 636, box.height / 292))
    player, colour = build.now.players[seat], seat_colour(seat)
    build.enter("rise")
    build.panel("panel", box, colour, is_lit(build, seat))
    if run := player["run"]:
        build.tag("run", f"{build.now.word('champion')} · {run['text']}", box.x, box.top, 15, 520)
    count = hand_size(build)
    if count == 1:
        inward = (1, -1)[seat]
        x = box.x - 96 * inward
        build.put("name", label(player["name"], 44, 370, colour, wrap=26), x, box.y - 42)
        build.sum("money", partial(figure, size=54, width=360), player["money"], x, box.y + 52)
        hand(build, seat, [(box.x + 200 * inward, box.y)], 164)
        return
    left, right = box.x - 284, box.x + 284
    build.put("name", label(build.now.short_name(seat), 30, 370, colour, "left"), left, box.y - 97)
    money = partial(label, size=32, width=185, colour="gold", align="right")
    build.sum("money", money, player["money"], right, box.y - 97)
    hand(build, seat, [(x, box.y + 7) for x in spread(count, 116, box.x)], 108)
    held = label(player.get("hand_name", "").upper(), 19, 420, align="left", tracking=30)
    build.put("hand", held, left, box.y + 106)
    worth = player.get("worth_text", "") if player.get("worth") else ""
    build.put("worth", label(worth, 21, 140, "gold", "right"), right, box.y + 106)


def _slim_plate(build: Builder, box: Box, seat: int, mirrored: bool) -> None:
    """One of two players, on a long low panel. A `mirrored` one has its words on the right."""
    build, box = for_seat(build, seat).zoomed(box, min(box.height / SLIM_HEIGHT, box.width / 800))
    player, colour, count = build.now.players[seat], seat_colour(seat), hand_size(build)
    build.enter("rise")
    build.panel("panel", box, colour, is_lit(build, seat))
    way = -1 if mirrored else 1
    near: Align = "right" if mirrored else "left"
    far: Align = "left" if mirrored else "right"
    start, end = box.x - way * (box.width / 2 - 34), box.x + way * (box.width / 2 - 26)
    before = build.now.money_before(seat)
    crown = 46 if player["run"] else 0
    if crown:
        build.put("crown", panels.crown(38), start + way * 18, box.y - (28 if count else 0))
    if not count:
        name = label(player["name"], 40, round(box.width - 380 - crown), colour, near, wrap=24)
        build.put("name", name, start + way * crown, box.y)
        money = partial(label, size=46, width=280, colour="gold", align=far)
        build.sum("money", money, player["money"], end - way * 10, box.y, before)
        return
    pitch = min(82, 410 // count)
    hand(build, seat, [(x, box.y) for x in spread(count, pitch, end - way * count * pitch / 2)], pitch - 6)
    room = round(abs(end - start) - count * pitch - 16)
    build.put(
        "name", label(build.now.short_name(seat), 28, room - crown, colour, near), start + way * crown, box.y - 27
    )
    money = partial(label, size=32, width=room * 0.5, colour="gold", align=near)
    build.sum("money", money, player["money"], start, box.y + 27, before)
    words = player.get("hand_name", "").upper() if count > 1 else ""
    build.put("hand", label(words, 16, room * 0.46, align=far, wrap=15), start + way * room, box.y + 27)


def _cell(build: Builder, box: Box, seat: int, name: str) -> None:
    """One of many players: the name above, and the counts below."""
    now, player, colour, lit = build.now, build.now.players[seat], seat_colour(seat), is_lit(build, seat)
    build.enter("rise", 0.1 + seat * 0.03)
    build.panel("panel", box, colour, lit)
    has_room_for_a_tag = box.height > 200
    build, box = build.zoomed(box, min(1.7, box.width / CELL_WIDTH, box.height / CELL_HEIGHT))
    rise = min(box.height * 0.2, 27)
    above, below, width = box.y - rise, box.y + rise + 1, round(box.width)
    if lit:
        build.put("turn", panels.bar(width - 30, 33, colour), box.x, above, Layer.BAR)
    build.put("name", label(name, 20, width - 52, "night" if lit else colour), box.x, above)
    x = box.x - 28
    if "cards_left" in player:
        build.put("held", cards.back(0, 20), box.x - 76, below)
        build.put("cards", label(str(player["cards_left"]), 22, 40, align="left"), box.x - 59, below)
        x = box.x + 14
    if now.view["show"]["chips"]:
        build.put("chip", panels.chip(27), x, below)
        build.sum(
            "money", partial(label, size=22, width=82, colour="gold", align="left"), player["money"], x + 20, below
        )
    else:
        build.sum("money", partial(label, size=22, width=130, colour="gold"), player["money"], x + 36, below)
    if seat == build.scene.dealer and has_room_for_a_tag:
        build.tag("dealer", now.word("dealer"), box.x, box.top, 11, width - 60, "text")
    elif seat == build.scene.dealer:
        button = panels.medal(28, text=now.word("dealer")[:1].upper(), colour="text")
        build.put("dealer", button, box.x - 109, below, Layer.BADGE)


def seats(build: Builder, box: Box) -> None:
    """Every player, in a box of any shape."""
    players = build.now.players
    if len(players) == 2:
        beside = box.aspect > 6
        for seat, place in enumerate(box.columns(REST, REST) if beside else box.rows(REST, REST)):
            _slim_plate(build, place, seat, mirrored=beside and seat == 1)
        return

    def zoom(columns: int) -> float:
        rows = math.ceil(len(players) / columns)
        return min(box.width / columns / CELL_WIDTH, box.height / rows / CELL_HEIGHT)

    places = box.cells(len(players), max(range(1, len(players) + 1), key=zoom), gap=10)
    names = short_names([player["name"] for player in players], 18)
    for seat, (place, name) in enumerate(zip(places, names, strict=True)):
        _cell(for_seat(build, seat), place, seat, name)
