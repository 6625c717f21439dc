"""The scenes about people: meeting them, the standings, the winner, the closing and the hall of fame."""

import math
from functools import partial

from display.art import panels
from display.art.lettering import figure, headline, label
from display.art.logo import logo
from display.pieces import Layer, Shot
from display.scenes.layout import MIDDLE, WIDTH, Layout, Moment, in_rows, seat_colour, spread
from games.views.types import PlayerView

TITLE_WIDTH = 1220  # Clear of a rehearsal's mark.
FAME_ROWS = 5
GUTTER = 24


def _title(layout: Layout, key: str, y: float = 140) -> None:
    layout.enter("drop")
    layout.put("title", headline(layout.moment.word(key).upper(), 84, TITLE_WIDTH), MIDDLE, y)


def _badge(layout: Layout, seat: int, player: PlayerView, size: float, x: float, y: float) -> None:
    """A crown for the champion, and an initial for anyone else."""
    initial = player["name"][:1].upper()
    art = panels.crown(size * 1.1) if player["run"] else panels.medal(size, text=initial, colour=seat_colour(seat))
    layout.put(f"{seat}/badge", art, x, y, Layer.BADGE)


def meet(moment: Moment) -> Shot:
    layout, players = Layout("meet", moment), moment.view["players"]
    _title(layout, "meet")
    if len(players) > 2:
        _meet_many(layout, players)
        return layout.shot
    for seat, (player, x) in enumerate(zip(players, (456, 1464), strict=True)):
        colour = seat_colour(seat)
        layout.enter("from_right" if seat else "from_left", 0.15 + seat * 0.3)
        layout.panel(f"{seat}/panel", x, 660, 700, 580, colour, True)
        _badge(layout, seat, player, 230, x, 380)
        run = player["run"]
        if any(other["run"] for other in players):
            role, tint = ("champion", "gold") if run else ("challenger", colour)
            layout.tag(f"{seat}/role", moment.word(role), x, 950, 30, 560, tint)
        layout.put(f"{seat}/name", headline(player["name"], 96, 590, "text", "display", wrap=50), x, 630)
        layout.put(f"{seat}/home", label(player["hometown"], 34, 600, "quiet", role="text"), x, 750)
        if run:
            layout.put(f"{seat}/run", figure(run["text"], 46, 600), x, 842)
    layout.enter("slam", 0.8)
    layout.put("versus", headline(moment.word("versus"), 116, 250), MIDDLE - 6, 660)
    return layout.shot


def _meet_many(layout: Layout, players: list[PlayerView]) -> None:
    rows = 1 if len(players) <= 4 else 2 if len(players) <= 8 else 3
    pitch, down = (WIDTH + 24) // math.ceil(len(players) / rows), (520, 390, 264)[rows - 1]
    width, height, zoom = pitch - 24, down - 70, (1.7, 1.3, 1)[rows - 1]
    for seat, (player, (x, y)) in enumerate(
        zip(players, in_rows(len(players), rows, pitch, down, MIDDLE, 660), strict=True)
    ):
        layout.enter("rise", 0.15 + seat * 0.08)
        layout.panel(f"{seat}/panel", x, y, width, height, seat_colour(seat), True)
        _badge(layout, seat, player, 88 * zoom**1.4, x, y - height / 2)
        layout.put(f"{seat}/name", label(player["name"], 38 * zoom, width - 64, wrap=20 * zoom), x, y - 2)
        run = player["run"]
        note = label(
            run["text"] if run else player["hometown"], 19 * zoom, width - 64, "gold" if run else "quiet", role="text"
        )
        layout.put(f"{seat}/note", note, x, y + 54 * zoom)


def _columns(count: int) -> tuple[int, float]:
    """How many columns a ranking of so many has, and how wide each is."""
    return (1, 1240) if count <= 6 else (2, (WIDTH - GUTTER) / 2)


def _ranking(layout: Layout, y: float, height: float, lit: list[int]) -> None:
    """Everyone in order of place."""
    moment = layout.moment
    order = sorted(enumerate(moment.view["players"]), key=lambda entry: entry[1]["place"])
    columns, wide = _columns(len(order))
    rows = math.ceil(len(order) / columns)
    pitch = min(190, height // rows)
    size = min(10 + pitch * 0.24, 54)
    for rank, (seat, player) in enumerate(order):
        across, down = spread(columns, wide + GUTTER)[rank // rows], spread(rows, pitch, y)[rank % rows]
        left, right, colour = across - wide / 2, across + wide / 2 - 44, seat_colour(seat)
        layout.enter("rise", 0.1 + rank * 0.07)
        layout.panel(f"{seat}/panel", across, down, wide, pitch - 14, colour, seat in lit)
        medal = panels.medal(size * 1.75, text=str(player["place"]), colour="gold" if player["place"] == 1 else colour)
        layout.put(f"{seat}/place", medal, left + 26 + size, down)
        start, worth = left + 44 + size * 2, player.get("winnings_text")
        room = right - start - size * (8.6 if worth else 4.8)
        layout.put(f"{seat}/name", label(player["name"], size, room, align="left", wrap=size * 0.56), start, down)
        if worth:
            layout.put(
                f"{seat}/worth", label(worth, size * 0.7, size * 3.6, "quiet", "right"), right - size * 4.8, down
            )
        if moment.view["show"]["chips"]:
            layout.put(f"{seat}/chip", panels.chip(size * 1.25), right - size * 0.55, down)
            right -= size * 1.5
        layout.sum(
            f"{seat}/money",
            partial(label, size=size, width=size * 3, colour="gold", align="right"),
            player["money"],
            right,
            down,
        )


def standings(moment: Moment) -> Shot:
    layout = Layout("standings", moment)
    layout.header()
    _title(layout, "standings", 214)
    _ranking(layout, 662, 730, moment.round["winners"])
    return layout.shot


def _winning_seat(moment: Moment) -> int:
    episode = moment.view["episode"]
    assert episode and episode["winner"] is not None
    return episode["winner"]


def winner(moment: Moment) -> Shot:
    layout, seat = Layout("winner", moment), _winning_seat(moment)
    player, colour = moment.view["players"][seat], seat_colour(seat)
    layout.burst(MIDDLE, 540, 1800, 920, colour)
    layout.enter("drop")
    layout.put("crown", panels.crown(250), MIDDLE, 170)
    layout.tag("winner", moment.word("winner"), MIDDLE, 330, 38, 900)
    layout.enter("slam", 0.3)
    layout.put("name", headline(player["name"], 190, 1600, "text", wrap=96), MIDDLE, 556)
    layout.enter("rise", 0.7)
    layout.panel("prize", MIDDLE, 886, 820, 230, colour, True)
    layout.sum("money", partial(figure, size=124, width=700), player["money"], MIDDLE, 880, counts_from=0)
    if moment.view["show"]["chips"]:
        layout.tag("chips", moment.word("chips"), MIDDLE, 998, 22, 400, colour)
    layout.confetti(colour)
    return layout.shot


def closing(moment: Moment) -> Shot:
    layout, seat, view = Layout("closing", moment), _winning_seat(moment), moment.view
    player, colour = view["players"][seat], seat_colour(seat)
    many = len(view["players"]) > 2
    logo_x, x, width = 500.0, 1370.0, 860.0
    if many:  # The logo and the winner share the width of the ranking below them.
        columns, wide = _columns(len(view["players"]))
        width = wide if columns == 2 else 700
        edge = (columns * (wide + GUTTER) - GUTTER) / 2
        logo_x, x = MIDDLE - width / 2, MIDDLE + edge - width / 2
    layout.enter("from_left", 0.6)  # Last, since it takes the longest to paint.
    layout.put("logo", logo(view["show"]["title"], 560 if many else 860), logo_x, 256 if many else 470)
    layout.enter("from_right", 0.1)
    zoom, top = (0.68, 138) if many else (1, 230)
    room = width - 100
    layout.panel("winner", x, top + 230 * zoom, width, 460 * zoom, colour, True)
    run = player["run"]
    layout.tag("role", moment.word("champion" if run else "winner"), x, top, 28 * zoom**0.5, 600)
    layout.put("name", label(player["name"], 72 * zoom, room, colour, wrap=40 * zoom), x, top + 116 * zoom)
    money = figure(player.get("winnings_text", player["money_text"]), 108 * zoom, room)
    layout.put("money", money, x, top + 250 * zoom)
    layout.put("run", label(run["text"] if run else "", 34 * zoom**0.5, room, role="text"), x, top + 378 * zoom)
    if many:
        _ranking(layout, 712, 470, [seat])
    else:
        other = view["players"][1 - seat]
        layout.enter("from_right", 0.3)
        layout.panel("other", x, 790, 860, 140, seat_colour(1 - seat))
        layout.put("other/name", label(other["name"], 42, 490, seat_colour(1 - seat), "left", wrap=24), x - 380, 790)
        layout.put("other/money", label(other["money_text"], 46, 250, "gold", "right"), x + 380, 790)
    layout.enter("rise", 0.8)
    layout.tag("thanks", moment.word("thanks"), MIDDLE, 990 if many else 966, 26 if many else 36, 1500)
    return layout.shot


def hall_of_fame(moment: Moment) -> Shot:
    layout = Layout("fame", moment)
    tables = [table for table in moment.view["output"].get("fame", []) if table["rows"]][:4]
    _title(layout, "hall_of_fame", 132)
    if not tables:
        layout.put("crown", panels.crown(420), MIDDLE, 560)
        return layout.shot
    places = in_rows(len(tables), math.ceil(len(tables) / 2), 876, 412, MIDDLE, 640)
    for number, (table, (x, y)) in enumerate(zip(tables, places, strict=True)):
        layout.enter("rise", 0.15 + number * 0.12)
        layout.panel(f"{number}/panel", x, y, 840, 364, "gold")
        layout.tag(f"{number}/title", table["title"], x, y - 182, 24, 720)
        for place, row in enumerate(table["rows"][:FAME_ROWS]):
            level, size = y - 112 + place * 61, 26 if place else 32
            medal = panels.medal(48, text=str(place + 1), colour="quiet" if place else "gold")
            layout.put(f"{number}/{place}/place", medal, x - 354, level)
            layout.put(f"{number}/{place}/name", label(row["name"], size, 410, align="left", wrap=17), x - 312, level)
            layout.put(f"{number}/{place}/text", label(row["text"], size, 260, "gold", "right"), x + 376, level)
    return layout.shot
