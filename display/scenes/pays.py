"""Pay tables."""

import math
from collections.abc import Sequence

from display.art import panels
from display.art.lettering import label
from display.pieces import Layer
from display.scenes.blocks import block
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.scene import seat_colour
from games.views.types import PayLine


def pay_lines(
    build: Builder, name: str, lines: Sequence[PayLine], box: Box, pitch: float, lit: dict[str, str] | None = None
) -> None:
    """Lines at most `pitch` apart. `lit` gives the colour of each line, by key, that has a bar behind it."""
    if not lines:
        return
    width, pitch = round(box.width), round(min(pitch, box.height / len(lines)), 1)
    size = round(min(pitch * 0.5, width / (23.5 if "trump_text" in lines[0] else 19)), 1)
    left, right = box.left + size, box.right - size
    inside = round(right - left)
    for line, level in zip(lines, spread(len(lines), pitch, box.y), strict=True):
        row, colour = f"{name}/{line['key']}", (lit or {}).get(line["key"])
        if colour:
            build.put(f"{name}/bar/{colour}", panels.bar(width, pitch - 3, colour), box.x, level, Layer.BAR)
        if line is not lines[-1]:
            build.put(f"{row}/rule", panels.rule(width), box.x, level + pitch / 2, Layer.BAR)
        trump = line.get("trump_text")
        room = inside * (0.33 if trump else 0.63)
        words = label(line["label"], size * 0.94, room, "night" if colour else "text", "left", "text")
        build.put(f"{row}/label", words, left, level)
        amounts = [(line["text"], right, "gold")]
        if trump:
            amounts = [(line["text"], right - inside * 0.345, "text"), (trump, right, "gold")]
        for place, (text, edge, ink) in enumerate(amounts):
            amount = label(text, size, inside * (0.28 if trump else 0.35), "night" if colour else ink, "right")
            build.put(f"{row}/{place}", amount, edge, level)


def live_pays(build: Builder, box: Box) -> None:
    """The round's table, with each player's present hand lit. A long low box gets several columns."""
    lines = build.now.round["pays"]
    lit: dict[str, str] = {}
    for seat, player in enumerate(build.now.players):
        kind = player.get("hand_kind", "")
        lit[kind] = "gold" if kind in lit else seat_colour(seat)
    build.panel("pays", box)
    count = min(math.ceil(len(lines) / 2), round(box.width / 400)) if box.aspect > 4 else 1
    rows = math.ceil(len(lines) / count)
    for number, place in enumerate(box.inset(28, 22).columns(*[REST] * count, gap=10)):
        own = lines[number * rows : (number + 1) * rows]
        pitch = min(60, place.height / rows)
        top = place.y - pitch * rows / 2
        pay_lines(build, "pays", own, Box.between(place.left, top, place.right, top + pitch * len(own)), pitch, lit)


@block
def titled_pays(build: Builder, box: Box, name: str, title: str, lines: Sequence[PayLine], main: bool = True) -> None:
    """A table to be read out, with its title on its top edge."""
    build.enter("from_right", 0.7 if main else 1.0)
    _, panel = box.rows(24, REST, gap=0)
    build.panel(name, panel, "gold" if main else "light", main)
    build.tag(f"{name}/title", title, box.x, panel.top, 24, box.width - 100, "gold" if main else "quiet")
    _, inside = panel.inset(36, 30).rows(20, REST, gap=0)
    if lines and "trump_text" in lines[0]:
        heading, inside = inside.rows(44, REST, gap=0)
        trump = label(build.now.word("trump").upper(), 24, 240, "quiet", "right", "text", 80)
        build.put(f"{name}/trump", trump, heading.right - 42, heading.y)
    pay_lines(build, name, lines, inside, 100)
