"""The title, the cards that cover a wait, and each round's opening."""

from functools import partial

from display.art import cards
from display.art.lettering import headline, label
from display.art.logo import logo
from display.art.panels import panel
from display.pieces import Layer, Piece, Shot
from display.scenes.builder import MIDDLE, Builder, Situation, seat_colour, spread

# The cards that illustrate each kind of round. Any other kind gets backs.
_FANS = {
    "strategy": ("QD", "QC", "KS", "KD", "KH"),
    "wild": ("JH", "JS", "JD", "WILD"),
    "play_or_pay": ("JH", "QH", "KH", "AH"),
}


def title_card(title: str, notice: str = "") -> Shot:
    """The logo, with a line beneath it while the audience is waiting."""
    pieces = [Piece("title/logo", logo(title, 1180), MIDDLE, 474 if notice else 490, Layer.WORDS, "rise", 0.2)]
    if notice:
        pieces += [
            Piece("title/panel", panel(900, 96, "gold"), MIDDLE, 966, Layer.PANEL, "rise", 0.3),
            Piece("title/notice", label(notice.upper(), 34, 810, tracking=70), MIDDLE, 966, Layer.WORDS, "rise", 0.3),
        ]
    return Shot("title", pieces)


def opening(now: Situation) -> Shot:
    current, build = now.round, Builder("opening", now)
    build.enter("drop")
    if current["name"] not in ("", current["title"]):
        build.tag("title", current["title"], MIDDLE, 94, 30, 900)
    build.enter("slam", 0.1)
    build.put("name", headline((current["name"] or current["title"]).upper(), 124, 1560), MIDDLE, 228)
    build.enter("open", 0.3)
    build.panel("strip", MIDDLE, 378, 1500, 78)
    build.put("blurb", label(current["blurb"], 27, 1410, role="text", wrap=18), MIDDLE, 378)
    if "bonus" in current:
        _prizes(build)
        return build.shot
    pays, players = current["pays"], now.view["players"]
    two = len(players) == 2
    build.enter("rise", 0.5)
    above_scores = two and bool(pays)
    hand = _FANS.get(current["kind"], ("",) * 3)
    fan = cards.fan(hand, 226 if two and (pays or len(hand) > 3) else 280, now.word("wild"))
    build.put("fan", fan, 540 if pays else MIDDLE, 660 if above_scores else 730, Layer.CARD)
    if above_scores:
        _scores(build, spread(2, 436, 540), 956, 416, 140)
    elif two:
        _scores(build, spread(2, 1240), 730, 480, 250)
    if pays:
        height = min(556, 150 + 90 * len(pays))
        y = 748 if two else 670
        build.enter("from_right", 0.9)
        build.panel("pays", 1430, y, 760, height, "gold", True)
        build.tag("pays/title", now.word("pays"), 1430, y - height / 2, 24, 500)
        build.table("pays", pays, 1430, y + 10, 690, min(90, 476 / len(pays)))
        if "deal" in current:
            dealer = current["deal"]["dealer"]
            colour, down = seat_colour(dealer), y + height / 2 + 110
            build.panel("dealer", 1430, min(down, 966), 760, 120, colour)
            build.tag("dealer/title", now.word("dealer"), 1430, min(down, 966) - 60, 18, 500, colour)
            build.put("dealer/name", label(players[dealer]["name"], 38, 660, wrap=20), 1430, min(down, 966) + 6)
    return build.shot


def _scores(build: Builder, places: list[float], y: float, width: float, height: float) -> None:
    zoom, room = height / 140, width - 66
    for seat, (player, x) in enumerate(zip(build.now.view["players"], places, strict=True)):
        colour = seat_colour(seat)
        build.panel(f"{seat}/panel", x, y, width, height, colour)
        build.put(f"{seat}/name", label(player["name"], 27 * zoom, room, colour, wrap=15 * zoom), x, y - 24 * zoom)
        money = partial(label, size=32 * zoom, width=room, colour="gold")
        build.sum(f"{seat}/money", money, player["money"], x, y + 24 * zoom)


def _prizes(build: Builder) -> None:
    now = build.now
    ladder, pays = now.round["bonus"]["ladder"], now.round["pays"]
    x = 620 if pays else MIDDLE
    build.enter("from_left", 0.6)
    build.panel("ladder", x, 748, 1020, 556, "gold", True)
    build.tag("ladder/title", now.word("royal_flush"), x, 470, 24, 700)
    build.put("ladder/trump", label(now.word("trump").upper(), 24, 240, "quiet", "right", "text", 80), x + 424, 540)
    build.table("ladder", ladder, x, 780, 940, min(100, 420 / len(ladder)))
    if pays:
        build.enter("from_right", 1.0)
        build.panel("pays", 1490, 748, 640, 556)
        build.tag("pays/title", now.word("otherwise"), 1490, 470, 24, 540, "quiet")
        build.table("pays", pays, 1490, 780, 570, 100)
