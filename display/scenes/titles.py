"""The title card, the cards that cover a wait, and each round's opening."""

from functools import partial

from display.art import cards
from display.art.lettering import halves, headline, label
from display.art.own.logo import logo
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import Block, block, column, fit, fitted, on_wall, row, scaled
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.pays import titled_pays
from display.scenes.scene import Scene, Situation, seat_colour

# The cards that illustrate each kind of round. Any other kind gets backs.
_FANS = {
    "strategy": ("QD", "QC", "KS", "KD", "KH"),
    "wild": ("JH", "JS", "JD", "WILD"),
    "play_or_pay": ("JH", "QH", "KH", "AH"),
}


@block
def title(build: Builder, box: Box, text: str, colour: str = "gold", lines: int = 1) -> None:
    """A headline that fills the box."""
    build.enter("slam", 0.15)
    texts = halves(text) if lines == 2 else (text,)
    for number, (words, place) in enumerate(zip(texts, box.rows(*[REST] * len(texts), gap=16), strict=True)):
        size = min(place.height, box.height / lines) * (0.72 if lines == 1 else 0.66)
        art = headline(words, size, box.width - size * 0.8, colour)
        build.put(f"title{number or ''}", art, box.x - size * 0.03, place.y - size * 0.04)


@block
def _logo(build: Builder, box: Box, delay: float) -> None:
    build.enter("rise", delay)
    build.put("logo", logo(build.now.view["show"]["title"], box.width), box.x, box.y - box.height * 0.02)


def show_logo(width: float, delay: float = 0.2) -> Block:
    return _logo(width, width * 0.7, delay)


def corner_logo(build: Builder, box: Box) -> None:
    """A small logo at the top right, for when the picture belongs to the people in it."""
    mark = show_logo(250)
    mark.draw(build.grouped("corner"), Box(box.right - 125, box.top + 88, mark.width, mark.height))


def nothing(build: Builder, box: Box) -> None:
    """An empty part."""


def logo_banner(now: Situation, words: str, heading: str = "", note: str = "") -> Banner:
    return Banner(words.upper(), logo(now.view["show"]["title"], 290), heading, note)


@block
def notice_panel(build: Builder, box: Box, text: str) -> None:
    build.enter("rise", 0.3)
    build.panel("notice/panel", box, "gold")
    build.put("notice", label(text.upper(), 34, box.width - 90, tracking=70, wrap=20), box.x, box.y)


def title_card(now: Situation, notice: str = "") -> Scene:
    """The logo, with a line beneath it while the audience is waiting."""
    mark = show_logo(1180)
    if not notice and now.tournament:
        notice = f"{now.tournament['name']} · {now.tournament['match']}"
    if not notice:
        banner = Banner(now.view["show"]["title"].upper(), cards.fan(_FANS["play_or_pay"], 84, ""), lift=0)
        return Scene("title", fitted(mark, most=1), header=False, cards=corner_logo, banner=banner)
    whole = fitted(column(mark, scaled(notice_panel(900, 96, notice), 1.25)), most=1)
    return Scene("title", whole, header=False, cards=nothing, banner=logo_banner(now, notice))


def opening(now: Situation) -> Scene:
    current, name = now.round, (now.round["name"] or now.round["title"])
    wide, narrow = _heading(1560, 370), _heading(960, 430)
    pays, dealer = current["pays"], current["deal"]["dealer"] if "deal" in current else None
    banner = logo_banner(now, name, current["title"] if current["title"] != name else "", current["blurb"])
    scene = partial(Scene, "opening", header=False, banner=banner, dealer=dealer)
    if "bonus" in current:
        ladder = titled_pays(1020, 570, "ladder", now.word("royal_flush"), current["bonus"]["ladder"])
        return scene(partial(_prizes, ladder), cards=fitted(ladder), lit=[current["bonus"]["seat"]])
    hand = _FANS.get(current["kind"], ("",) * 3)
    fan = _fan(200 + 130 * len(hand), 400, hand)
    scores = row(_score(416, 140, 0), _score(416, 140, 1), gap=20) if len(now.players) == 2 else None
    left = column(fan, scores, gap=20) if scores else scaled(fan, 1.2)
    table = titled_pays(760, min(570, 150 + 90 * len(pays)), "pays", now.word("pays"), pays) if pays else None
    deals = _dealer(760, 140, dealer) if dealer is not None else None
    right = column(table, deals) if table or deals else None
    whole = fitted(
        column(wide, row(left, right, gap=80)),
        column(narrow, fan, right, scores),
        row(narrow, right or left),
        most=1.05,
    )
    if not right:
        return scene(whole, cards=corner_logo)
    if deals:
        return scene(whole, cards=on_wall(fitted(right, most=1.2), right.height * 1.2 + 120))
    return scene(whole, cards=fitted(titled_pays(890, right.height, "pays", now.word("pays"), pays)))


def _prizes(ladder: Block, build: Builder, box: Box) -> None:
    """The bonus round's opening: what a royal flush pays, and what anything less does."""
    pays = build.now.round["pays"]
    size = (660, 570) if box.aspect > 1 else (1020, min(570, 130 + 110 * len(pays)))
    other = titled_pays(*size, "pays", build.now.word("otherwise"), pays, main=False) if pays else None
    if box.aspect > 2.2:  # There is no room for the headline, and the header above names the round.
        fit(build, box, column(_blurb(1708, 84), row(ladder, other), gap=14))
    elif box.aspect > 1:
        fit(build, box, column(_heading(1560, 370), row(ladder, other)))
    else:
        fit(build, box, column(_heading(1020, 430), ladder, other))


@block
def _heading(build: Builder, box: Box) -> None:
    """The round's number, its name and how it is played."""
    current = build.now.round
    number, name, blurb = box.rows(64, 200, REST, gap=14)
    build.enter("drop")
    if current["name"] not in ("", current["title"]):
        build.tag("number", current["title"], box.x, number.y + 6, 30, 900)
    title(box.width, 164, (current["name"] or current["title"]).upper()).draw(build, name)
    _blurb(blurb.width, blurb.height).draw(build, blurb)


@block
def _blurb(build: Builder, box: Box) -> None:
    build.enter("open", 0.3)
    build.panel("strip", box)
    size, wrap = (30, 28) if box.height > 100 else (27, 18)
    build.put("blurb", label(build.now.round["blurb"], size, box.width - 90, role="text", wrap=wrap), box.x, box.y)


@block
def _fan(build: Builder, box: Box, hand: tuple[str, ...]) -> None:
    build.enter("rise", 0.5)
    build.put("fan", cards.fan(hand, 226, build.now.word("wild")), box.x, box.y, Layer.CARD)


@block
def _score(build: Builder, box: Box, seat: int) -> None:
    player, colour, room = build.now.players[seat], seat_colour(seat), box.width - 66
    build.enter("rise", 0.5)
    build.panel(f"{seat}/panel", box, colour)
    build.put(f"{seat}/name", label(build.now.short_name(seat), 27, room, colour), box.x, box.y - 24)
    build.sum(f"{seat}/money", partial(label, size=32, width=room, colour="gold"), player["money"], box.x, box.y + 24)


@block
def _dealer(build: Builder, box: Box, seat: int) -> None:
    _, panel = box.rows(20, REST, gap=0)
    build.enter("from_right", 0.9)
    build.panel("dealer", panel, seat_colour(seat))
    build.tag("dealer/title", build.now.word("dealer"), box.x, panel.top, 18, 500, seat_colour(seat))
    build.put("dealer/name", label(build.now.players[seat]["name"], 38, 660, wrap=20), box.x, panel.y + 6)
