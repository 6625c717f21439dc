"""The scenes about people: meeting them, the standings, the winner, the closing and the hall of fame."""

import math
from functools import partial

from display.art import panels
from display.art.lettering import figure, headline, label
from display.art.logo import logo
from display.pieces import Layer, Shot
from display.scenes.builder import MIDDLE, WIDTH, Builder, Situation, in_rows, seat_colour, spread
from games.views.types import PlayerView
from show_configs.fonts import drawable

TITLE_WIDTH = 1220  # Clear of a rehearsal's mark.
FAME_ROWS = 5
GUTTER = 24


def _title(build: Builder, key: str, y: float = 140) -> None:
    build.enter("drop")
    build.put("title", headline(build.now.word(key).upper(), 84, TITLE_WIDTH), MIDDLE, y)


def _badge(build: Builder, seat: int, player: PlayerView, size: float, x: float, y: float) -> None:
    """A crown for the champion, and an initial for anyone else."""
    initial = drawable(player["name"])[:1].upper()
    art = panels.crown(size * 1.1) if player["run"] else panels.medal(size, text=initial, colour=seat_colour(seat))
    build.put(f"{seat}/badge", art, x, y, Layer.BADGE)


def meet(now: Situation) -> Shot:
    build, players = Builder("meet", now), now.view["players"]
    _title(build, "meet")
    if len(players) > 2:
        _meet_many(build, players)
        return build.shot
    for seat, (player, x) in enumerate(zip(players, (456, 1464), strict=True)):
        colour = seat_colour(seat)
        build.enter("from_right" if seat else "from_left", 0.15 + seat * 0.3)
        build.panel(f"{seat}/panel", x, 660, 700, 580, colour, True)
        _badge(build, seat, player, 230, x, 380)
        run = player["run"]
        if any(other["run"] for other in players):
            role, tint = ("champion", "gold") if run else ("challenger", colour)
            build.tag(f"{seat}/role", now.word(role), x, 950, 30, 560, tint)
        build.put(f"{seat}/name", headline(player["name"], 96, 590, "text", "display", wrap=50), x, 630)
        build.put(f"{seat}/home", label(player["hometown"], 34, 600, "quiet", role="text"), x, 750)
        if run:
            build.put(f"{seat}/run", figure(run["text"], 46, 600), x, 842)
    build.enter("slam", 0.8)
    build.put("versus", headline(now.word("versus"), 116, 250), MIDDLE - 6, 660)
    return build.shot


def _meet_many(build: Builder, players: list[PlayerView]) -> None:
    rows = 1 if len(players) <= 4 else 2 if len(players) <= 8 else 3
    pitch, down = (WIDTH + 24) // math.ceil(len(players) / rows), (520, 390, 264)[rows - 1]
    width, height, zoom = pitch - 24, down - 70, (1.7, 1.3, 1)[rows - 1]
    for seat, (player, (x, y)) in enumerate(
        zip(players, in_rows(len(players), rows, pitch, down, MIDDLE, 660), strict=True)
    ):
        build.enter("rise", 0.15 + seat * 0.08)
        build.panel(f"{seat}/panel", x, y, width, height, seat_colour(seat), True)
        _badge(build, seat, player, 88 * zoom**1.4, x, y - height / 2)
        build.put(f"{seat}/name", label(player["name"], 38 * zoom, width - 64, wrap=20 * zoom), x, y - 2)
        run = player["run"]
        note = label(
            run["text"] if run else player["hometown"], 19 * zoom, width - 64, "gold" if run else "quiet", role="text"
        )
        build.put(f"{seat}/note", note, x, y + 54 * zoom)


def _columns(count: int) -> tuple[int, float]:
    """How many columns a ranking of so many has, and how wide each is."""
    return (1, 1240) if count <= 6 else (2, (WIDTH - GUTTER) / 2)


def _ranking(build: Builder, y: float, height: float, lit: list[int]) -> None:
    """Everyone in order of place."""
    now = build.now
    order = sorted(enumerate(now.view["players"]), key=lambda entry: entry[1]["place"])
    columns, wide = _columns(len(order))
    rows = math.ceil(len(order) / columns)
    pitch = min(190, height // rows)
    size = min(10 + pitch * 0.24, 54)
    for rank, (seat, player) in enumerate(order):
        across, down = spread(columns, wide + GUTTER)[rank // rows], spread(rows, pitch, y)[rank % rows]
        left, right, colour = across - wide / 2, across + wide / 2 - 44, seat_colour(seat)
        build.enter("rise", 0.1 + rank * 0.07)
        build.panel(f"{seat}/panel", across, down, wide, pitch - 14, colour, seat in lit)
        medal = panels.medal(size * 1.75, text=str(player["place"]), colour="gold" if player["place"] == 1 else colour)
        build.put(f"{seat}/place", medal, left + 26 + size, down)
        start, worth = left + 44 + size * 2, player.get("winnings_text")
        room = right - start - size * (8.6 if worth else 4.8)
        build.put(f"{seat}/name", label(player["name"], size, room, align="left", wrap=size * 0.56), start, down)
        if worth:
            build.put(f"{seat}/worth", label(worth, size * 0.7, size * 3.6, "quiet", "right"), right - size * 4.8, down)
        if now.view["show"]["chips"]:
            build.put(f"{seat}/chip", panels.chip(size * 1.25), right - size * 0.55, down)
            right -= size * 1.5
        build.sum(
            f"{seat}/money",
            partial(label, size=size, width=size * 3, colour="gold", align="right"),
            player["money"],
            right,
            down,
        )


def standings(now: Situation) -> Shot:
    build = Builder("standings", now)
    build.header()
    _title(build, "standings", 214)
    _ranking(build, 662, 730, now.round["winners"])
    return build.shot


def _winning_seat(now: Situation) -> int:
    episode = now.view["episode"]
    assert episode and episode["winner"] is not None
    return episode["winner"]


def winner(now: Situation) -> Shot:
    build, seat = Builder("winner", now), _winning_seat(now)
    player, colour = now.view["players"][seat], seat_colour(seat)
    build.burst(MIDDLE, 540, 1800, 920, colour)
    build.enter("drop")
    build.put("crown", panels.crown(250), MIDDLE, 170)
    build.tag("winner", now.word("winner"), MIDDLE, 330, 38, 900)
    build.enter("slam", 0.3)
    build.put("name", headline(player["name"], 190, 1600, "text", wrap=96), MIDDLE, 556)
    build.enter("rise", 0.7)
    build.panel("prize", MIDDLE, 886, 820, 230, colour, True)
    build.sum("money", partial(figure, size=124, width=700), player["money"], MIDDLE, 880, counts_from=0)
    if now.view["show"]["chips"]:
        build.tag("chips", now.word("chips"), MIDDLE, 998, 22, 400, colour)
    build.confetti(colour)
    return build.shot


def closing(now: Situation) -> Shot:
    build, seat, view = Builder("closing", now), _winning_seat(now), now.view
    player, colour = view["players"][seat], seat_colour(seat)
    many = len(view["players"]) > 2
    logo_x, x, width = 500.0, 1370.0, 860.0
    if many:  # The logo and the winner share the width of the ranking below them.
        columns, wide = _columns(len(view["players"]))
        width = wide if columns == 2 else 700
        edge = (columns * (wide + GUTTER) - GUTTER) / 2
        logo_x, x = MIDDLE - width / 2, MIDDLE + edge - width / 2
    build.enter("from_left", 0.6)  # Last, since it takes the longest to paint.
    build.put("logo", logo(view["show"]["title"], 560 if many else 860), logo_x, 256 if many else 470)
    build.enter("from_right", 0.1)
    zoom, top = (0.68, 138) if many else (1, 230)
    room = width - 100
    build.panel("winner", x, top + 230 * zoom, width, 460 * zoom, colour, True)
    run = player["run"]
    build.tag("role", now.word("champion" if run else "winner"), x, top, 28 * zoom**0.5, 600)
    build.put("name", label(player["name"], 72 * zoom, room, colour, wrap=40 * zoom), x, top + 116 * zoom)
    money = figure(player.get("winnings_text", player["money_text"]), 108 * zoom, room)
    build.put("money", money, x, top + 250 * zoom)
    build.put("run", label(run["text"] if run else "", 34 * zoom**0.5, room, role="text"), x, top + 378 * zoom)
    if many:
        _ranking(build, 712, 470, [seat])
    else:
        other = view["players"][1 - seat]
        build.enter("from_right", 0.3)
        build.panel("other", x, 790, 860, 140, seat_colour(1 - seat))
        build.put("other/name", label(other["name"], 42, 490, seat_colour(1 - seat), "left", wrap=24), x - 380, 790)
        build.put("other/money", label(other["money_text"], 46, 250, "gold", "right"), x + 380, 790)
    build.enter("rise", 0.8)
    build.tag("thanks", now.word("thanks"), MIDDLE, 990 if many else 966, 26 if many else 36, 1500)
    return build.shot


def hall_of_fame(now: Situation) -> Shot:
    build = Builder("fame", now)
    tables = [table for table in now.view["output"].get("fame", []) if table["rows"]][:4]
    _title(build, "hall_of_fame", 132)
    if not tables:
        build.put("crown", panels.crown(420), MIDDLE, 560)
        return build.shot
    places = in_rows(len(tables), math.ceil(len(tables) / 2), 876, 412, MIDDLE, 640)
    for number, (table, (x, y)) in enumerate(zip(tables, places, strict=True)):
        build.enter("rise", 0.15 + number * 0.12)
        build.panel(f"{number}/panel", x, y, 840, 364, "gold")
        build.tag(f"{number}/title", table["title"], x, y - 182, 24, 720)
        for place, row in enumerate(table["rows"][:FAME_ROWS]):
            level, size = y - 112 + place * 61, 26 if place else 32
            medal = panels.medal(48, text=str(place + 1), colour="quiet" if place else "gold")
            build.put(f"{number}/{place}/place", medal, x - 354, level)
            build.put(f"{number}/{place}/name", label(row["name"], size, 410, align="left", wrap=17), x - 312, level)
            build.put(f"{number}/{place}/text", label(row["text"], size, 260, "gold", "right"), x + 376, level)
    return build.shot
