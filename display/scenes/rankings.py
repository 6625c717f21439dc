"""Lists in order of place: the standings and the hall of fame."""

import math
from functools import partial

from display.art import panels
from display.art.lettering import label
from display.art.own.pictures import portrait
from display.scenes.banners import Banner
from display.scenes.blocks import block, fit, fitted, tilings
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.names import short_names
from display.scenes.scene import Part, Scene, Situation, seat_colour
from display.scenes.seats import is_lit
from display.scenes.titles import nothing, title
from games.views.types import FameTable

FAME_ROWS = 5
GUTTER = 20


def under_title(key: str, part: Part, most_height: float = math.inf) -> Part:
    """A part with one of the show's words as a headline over it."""
    return lambda build, box: under_headline(build.now.word(key), part, most_height)(build, box)


def under_headline(text: str, part: Part, most_height: float = math.inf) -> Part:
    def draw(build: Builder, box: Box) -> None:
        box = box.sized(box.width, min(box.height - (16 if build.scene.header else 0), most_height))
        above, below = box.rows(min(150 if box.aspect < 1 else 124, box.height * 0.16), REST, gap=20)
        title(min(above.width, 1300), above.height, text.upper()).draw(build, above)
        part(build, below)

    return draw


def ranking(build: Builder, box: Box) -> None:
    """Everyone in order of place, in as many columns as give the largest type."""
    now = build.now
    order = sorted(enumerate(now.players), key=lambda entry: entry[1]["place"])
    has_worth = "winnings_text" in now.players[0]

    def type_size(columns: int) -> float:
        pitch = box.height / math.ceil(len(order) / columns)
        return round(min(54, 10 + pitch * 0.24, pitch * 0.42, box.width / columns / (22 if has_worth else 18)), 1)

    columns = max((1, 2, 3), key=type_size) if len(order) > 4 else 1
    rows, size = math.ceil(len(order) / columns), type_size(columns)
    wide, pitch = min(1240, (box.width + GUTTER) // columns - GUTTER), min(190, (box.height + 12) // rows)
    room = round(wide - size * (12.2 if has_worth else 8.6))
    names = short_names([player["name"] for player in now.players], max(12, round(room / size * 1.9)))
    for rank, (seat, player) in enumerate(order):
        x, y = spread(columns, wide + GUTTER, box.x)[rank // rows], spread(rows, pitch, box.y)[rank % rows]
        left, right, colour = x - wide / 2, x + wide / 2 - size * 0.5 - 14, seat_colour(seat)
        build.enter("rise", 0.1 + rank * 0.07)
        build.panel(f"{seat}/panel", Box(x, y, wide, pitch - 12), colour, is_lit(build, seat))
        medal = panels.medal(size * 1.6, text=str(player["place"]), colour="gold" if player["place"] == 1 else colour)
        build.put(f"{seat}/place", medal, left + 12 + size * 1.2, y)
        build.put(f"{seat}/name", label(names[seat], size, room, align="left"), left + 14 + size * 2.4, y)
        if worth := player.get("winnings_text"):
            build.put(f"{seat}/worth", label(worth, size * 0.7, size * 3.4, "quiet", "right"), right - size * 4.8, y)
        if chips := now.view["show"]["chips"]:
            build.put(f"{seat}/chip", panels.chip(size * 1.25), right - size * 0.55, y)
            right -= size * 1.5
        money = partial(label, size=size, width=size * (3 if chips else 4.8), colour="gold", align="right")
        build.sum(f"{seat}/money", money, player["money"], right, y)


def standings(now: Situation) -> Scene:
    return Scene("standings", under_title("standings", ranking, 260 + 190 * len(now.players)), cards=ranking)


def hall_of_fame(now: Situation) -> Scene:
    tables = [table for table in now.view["output"].get("fame", []) if table["rows"]][:4]
    banner = Banner(now.word("hall_of_fame").upper(), panels.crown(200))
    if not tables:
        whole = under_title("hall_of_fame", fitted(_crown(480, 440)))
        return Scene("fame", whole, header=False, cards=nothing, banner=banner)

    def all_tables(build: Builder, box: Box) -> None:
        width = 660 if 1 < box.aspect < 1.8 else 840
        fit(build, box, *tilings([_fame(width, 392, number, table) for number, table in enumerate(tables)]))

    return Scene("fame", under_title("hall_of_fame", all_tables), header=False, cards=all_tables, banner=banner)


@block
def _crown(build: Builder, box: Box) -> None:
    build.put("crown", panels.crown(420), box.x, box.y)


@block
def _fame(build: Builder, box: Box, number: int, table: FameTable) -> None:
    _, panel = box.rows(28, REST, gap=0)
    build.enter("rise", 0.15 + number * 0.12)
    build.panel(f"{number}/panel", panel, "gold")
    build.tag(f"{number}/title", table["title"], box.x, panel.top, 24, box.width - 120)
    indent = 70 if any("photo" in line for line in table["rows"][:FAME_ROWS]) else 0
    for place, line in enumerate(table["rows"][:FAME_ROWS]):
        y, size = panel.top + 68 + place * 60, 26 if place else 32
        medal = panels.medal(48, text=str(place + 1), colour="quiet" if place else "gold")
        build.put(f"{number}/{place}/place", medal, box.left + 66, y)
        if "photo" in line:
            face = portrait(line["photo"], 56 if place else 64, "quiet" if place else "gold", None)
            build.put(f"{number}/{place}/photo", face, box.left + 132, y - (0 if place else 3))
        name = label(line["name"], size, (box.width - 170) * 0.61 - indent, align="left", wrap=17)
        build.put(f"{number}/{place}/name", name, box.left + 108 + indent, y)
        text = label(line["text"], size, (box.width - 170) * 0.39, "gold", "right")
        build.put(f"{number}/{place}/text", text, box.right - 44, y)
