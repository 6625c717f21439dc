"""Two players building hands, the tie-break, and what each comes to."""

from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, headline, label
from display.pieces import Layer, Piece, Shot
from display.scenes.grid import lay_grid, shown
from display.scenes.layout import LEFT, MIDDLE, RIGHT, WIDTH, Layout, Moment, seat_colour, spread
from games.views.types import PayLine, PlayerView

HAND_SIZE = 5
PODIUM_Y, PODIUM_WIDTH, PODIUM_HEIGHT = 892, 636, 292
PODIUM_X = (LEFT + PODIUM_WIDTH / 2, RIGHT - PODIUM_WIDTH / 2)


def _held(player: PlayerView) -> list[tuple[int, str]]:
    return list(zip(player.get("slots", []), player["hand"], strict=True))


def play(moment: Moment) -> list[Shot]:
    view, layout = moment.view, Layout("match", moment)
    tiebreak = moment.round["part"] == "tiebreak"
    layout.header()
    held = {slot: card for player in view["players"] for slot, card in _held(player)}
    left_from = lay_grid(layout, MIDDLE, 430, WIDTH, 592, held)
    for seat, player in enumerate(view["players"]):
        x = PODIUM_X[seat]
        layout.enter("rise")
        layout.panel(
            f"{seat}/podium", x, PODIUM_Y, PODIUM_WIDTH, PODIUM_HEIGHT, seat_colour(seat), view["turn"] == seat
        )
        if run := player["run"]:
            layout.tag(f"{seat}/run", f"{moment.word('champion')} · {run['text']}", x, PODIUM_Y - 146, 15, 520)
        (_one_card if tiebreak else _five_cards)(layout, seat, player, left_from)
    layout.enter("rise", 0.08)
    if tiebreak:
        layout.put("versus", headline(moment.word("versus"), 110, 360), MIDDLE, PODIUM_Y)
    else:
        _pay_table(layout)
    return [layout.shot]


def _hold(
    layout: Layout, player: PlayerView, places: list[float], y: float, width: int, left_from: dict[int, Piece]
) -> None:
    for (slot, card), x in zip(_held(player), places, strict=False):
        piece = shown(layout.moment, slot, card, x, y, width, player.get("wild_rank", ""))
        layout.add(piece._replace(via=left_from[slot] if layout.moment.cues else None, entrance="rise"))


def _five_cards(layout: Layout, seat: int, player: PlayerView, left_from: dict[int, Piece]) -> None:
    x, colour = PODIUM_X[seat], seat_colour(seat)
    left, right = x - 284, x + 284
    layout.put(f"{seat}/name", label(player["name"], 30, 370, colour, "left", wrap=16), left, 795)
    layout.sum(
        f"{seat}/money", partial(label, size=32, width=185, colour="gold", align="right"), player["money"], right, 795
    )
    places = spread(HAND_SIZE, 116, x)
    for place, across in enumerate(places):
        layout.put(f"{seat}/socket{place}", cards.socket(108, colour), across, 899, Layer.BAR)
    _hold(layout, player, places, 899, 108, left_from)
    layout.put(
        f"{seat}/hand", label(player.get("hand_name", "").upper(), 19, 420, align="left", tracking=30), left, 998
    )
    worth = player.get("worth_text", "") if player.get("worth") else ""
    layout.put(f"{seat}/worth", label(worth, 21, 140, "gold", "right"), right, 998)


def _one_card(layout: Layout, seat: int, player: PlayerView, left_from: dict[int, Piece]) -> None:
    inward, colour = (1, -1)[seat], seat_colour(seat)
    x, card_x = PODIUM_X[seat] - 96 * inward, PODIUM_X[seat] + 200 * inward
    layout.put(f"{seat}/name", label(player["name"], 44, 370, colour, wrap=26), x, PODIUM_Y - 42)
    layout.sum(f"{seat}/money", partial(figure, size=54, width=360), player["money"], x, PODIUM_Y + 52)
    layout.put(f"{seat}/socket", cards.socket(164, colour), card_x, PODIUM_Y, Layer.BAR)
    _hold(layout, player, [card_x], PODIUM_Y, 164, left_from)


def _pay_table(layout: Layout) -> None:
    lines = layout.moment.round["pays"]
    lit: dict[str, str] = {}
    for seat, player in enumerate(layout.moment.view["players"]):
        kind = player.get("hand_kind", "")
        lit[kind] = "gold" if kind in lit else seat_colour(seat)
    layout.panel("pays", MIDDLE, PODIUM_Y, 420, PODIUM_HEIGHT)
    layout.table("pays", lines, MIDDLE, PODIUM_Y, 364, min(46, 248 / len(lines)), lit)


def _grouped(player: PlayerView) -> list[tuple[int, str]]:
    """Like ranks side by side, the largest group first."""
    held = _held(player)
    ranks = [player.get("wild_rank", "") if card == "WILD" else card[:-1] for _, card in held]
    order = sorted(range(len(held)), key=lambda at: (-ranks.count(ranks[at]), ranks.index(ranks[at])))
    return [held[at] for at in order]


def result(moment: Moment) -> list[Shot]:
    current, layout = moment.round, Layout("result", moment)
    layout.header()
    for seat, player in enumerate(moment.view["players"]):
        y, colour, won = 358 + seat * 456, seat_colour(seat), seat in current["winners"]
        layout.enter("open", 0.3 + seat * 0.16)
        layout.panel(f"{seat}/panel", MIDDLE, y, WIDTH, 424, colour, won)
        layout.enter("fade", 0.6 + seat * 0.16)
        layout.put(f"{seat}/name", label(player["name"], 46, 470, colour, "left", wrap=24), LEFT + 50, y - 146)
        hand = label(player.get("hand_name", "").upper(), 32, 560, align="right", tracking=20)
        layout.put(f"{seat}/hand", hand, LEFT + 1104, y - 146)
        for (slot, card), x in zip(_grouped(player), spread(HAND_SIZE, 214, LEFT + 576), strict=False):
            piece = shown(moment, slot, card, x, y + 40, 198, player.get("wild_rank", ""))
            layout.add(piece._replace(pause=0.16 + seat * 0.16))
        x, awards = RIGHT - 300, [award for award in current["awards"] if award["seat"] == seat]
        for place, award in enumerate(awards):
            layout.enter("fade", 0.95 + place * 0.25)
            line: PayLine = {"key": award["why"], "label": award["label"], "text": "+" + award["text"]}
            lit = {"high_hand": "gold"}
            layout.table(f"{seat}/award{place}", [line], x, y - 140 + place * 74, 500, 66, lit)
        layout.enter("fade", 1.1)
        layout.put(f"{seat}/rule", panels.rule(520, colour), x, y - 8)
        layout.caps(f"{seat}/total", moment.word("total"), x, y + 32, 20, 400)
        total = partial(figure, size=88, width=490)
        layout.sum(f"{seat}/money", total, player["money"], x, y + 114, moment.money_before(seat))
    return [layout.shot]


def showdown(moment: Moment) -> list[Shot]:
    """The tie-break's two cards, side by side."""
    layout = Layout("showdown", moment)
    layout.header()
    layout.enter("pop", 0.2)
    layout.put("versus", headline(moment.word("versus"), 120, 300), MIDDLE, 490)
    for seat, player in enumerate(moment.view["players"]):
        x, colour, won = (520, 1400)[seat], seat_colour(seat), seat in moment.round["winners"]
        for slot, card in _held(player):
            layout.add(shown(moment, slot, card, x, 490, 420))
        layout.enter("rise", 0.2)
        layout.panel(f"{seat}/panel", x, 922, 660, 160, colour, won)
        layout.put(f"{seat}/name", label(player["name"], 56, 570, colour, wrap=32), x, 928)
        if won:
            layout.burst(x, 490, 1040, 900, colour)
            layout.enter("fade", 0.5)
            layout.put("halo", cards.halo(420), x, 490, Layer.BAR)
            layout.tag("winner", moment.word("winner"), x, 838, 24, 400)
    return [layout.shot]
