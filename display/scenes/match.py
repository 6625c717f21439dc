"""Two players building hands, the tie-break, and what each comes to."""

from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, headline, label
from display.pieces import Layer, Piece, Shot
from display.scenes.builder import LEFT, MIDDLE, RIGHT, WIDTH, Builder, Situation, seat_colour, spread
from display.scenes.grid import lay_grid, shown
from games.views.types import PayLine, PlayerView

HAND_SIZE = 5
PODIUM_Y, PODIUM_WIDTH, PODIUM_HEIGHT = 892, 636, 292
PODIUM_X = (LEFT + PODIUM_WIDTH / 2, RIGHT - PODIUM_WIDTH / 2)


def _held(player: PlayerView) -> list[tuple[int, str]]:
    return list(zip(player.get("slots", []), player["hand"], strict=True))


def play(now: Situation) -> list[Shot]:
    view, build = now.view, Builder("match", now)
    tiebreak = now.round["part"] == "tiebreak"
    build.header()
    held = {slot: card for player in view["players"] for slot, card in _held(player)}
    left_from = lay_grid(build, MIDDLE, 430, WIDTH, 592, held)
    for seat, player in enumerate(view["players"]):
        x = PODIUM_X[seat]
        build.enter("rise")
        build.panel(f"{seat}/podium", x, PODIUM_Y, PODIUM_WIDTH, PODIUM_HEIGHT, seat_colour(seat), view["turn"] == seat)
        if run := player["run"]:
            build.tag(f"{seat}/run", f"{now.word('champion')} · {run['text']}", x, PODIUM_Y - 146, 15, 520)
        (_one_card if tiebreak else _five_cards)(build, seat, player, left_from)
    build.enter("rise", 0.08)
    if tiebreak:
        build.put("versus", headline(now.word("versus"), 110, 360), MIDDLE, PODIUM_Y)
    else:
        _pay_table(build)
    return [build.shot]


def _hold(
    build: Builder, player: PlayerView, places: list[float], y: float, width: int, left_from: dict[int, Piece]
) -> None:
    for (slot, card), x in zip(_held(player), places, strict=False):
        piece = shown(build.now, slot, card, x, y, width, player.get("wild_rank", ""))
        build.add(piece._replace(via=left_from[slot] if build.now.cues else None, entrance="rise"))


def _five_cards(build: Builder, seat: int, player: PlayerView, left_from: dict[int, Piece]) -> None:
    x, colour = PODIUM_X[seat], seat_colour(seat)
    left, right = x - 284, x + 284
    build.put(f"{seat}/name", label(player["name"], 30, 370, colour, "left", wrap=16), left, 795)
    build.sum(
        f"{seat}/money", partial(label, size=32, width=185, colour="gold", align="right"), player["money"], right, 795
    )
    places = spread(HAND_SIZE, 116, x)
    for place, across in enumerate(places):
        build.put(f"{seat}/socket{place}", cards.socket(108, colour), across, 899, Layer.BAR)
    _hold(build, player, places, 899, 108, left_from)
    build.put(f"{seat}/hand", label(player.get("hand_name", "").upper(), 19, 420, align="left", tracking=30), left, 998)
    worth = player.get("worth_text", "") if player.get("worth") else ""
    build.put(f"{seat}/worth", label(worth, 21, 140, "gold", "right"), right, 998)


def _one_card(build: Builder, seat: int, player: PlayerView, left_from: dict[int, Piece]) -> None:
    inward, colour = (1, -1)[seat], seat_colour(seat)
    x, card_x = PODIUM_X[seat] - 96 * inward, PODIUM_X[seat] + 200 * inward
    build.put(f"{seat}/name", label(player["name"], 44, 370, colour, wrap=26), x, PODIUM_Y - 42)
    build.sum(f"{seat}/money", partial(figure, size=54, width=360), player["money"], x, PODIUM_Y + 52)
    build.put(f"{seat}/socket", cards.socket(164, colour), card_x, PODIUM_Y, Layer.BAR)
    _hold(build, player, [card_x], PODIUM_Y, 164, left_from)


def _pay_table(build: Builder) -> None:
    lines = build.now.round["pays"]
    lit: dict[str, str] = {}
    for seat, player in enumerate(build.now.view["players"]):
        kind = player.get("hand_kind", "")
        lit[kind] = "gold" if kind in lit else seat_colour(seat)
    build.panel("pays", MIDDLE, PODIUM_Y, 420, PODIUM_HEIGHT)
    build.table("pays", lines, MIDDLE, PODIUM_Y, 364, min(46, 248 / len(lines)), lit)


def _grouped(player: PlayerView) -> list[tuple[int, str]]:
    """Like ranks side by side, the largest group first."""
    held = _held(player)
    ranks = [player.get("wild_rank", "") if card == "WILD" else card[:-1] for _, card in held]
    order = sorted(range(len(held)), key=lambda at: (-ranks.count(ranks[at]), ranks.index(ranks[at])))
    return [held[at] for at in order]


def result(now: Situation) -> list[Shot]:
    current, build = now.round, Builder("result", now)
    build.header()
    for seat, player in enumerate(now.view["players"]):
        y, colour, won = 358 + seat * 456, seat_colour(seat), seat in current["winners"]
        build.enter("open", 0.3 + seat * 0.16)
        build.panel(f"{seat}/panel", MIDDLE, y, WIDTH, 424, colour, won)
        build.enter("fade", 0.6 + seat * 0.16)
        build.put(f"{seat}/name", label(player["name"], 46, 470, colour, "left", wrap=24), LEFT + 50, y - 146)
        hand = label(player.get("hand_name", "").upper(), 32, 560, align="right", tracking=20)
        build.put(f"{seat}/hand", hand, LEFT + 1104, y - 146)
        for (slot, card), x in zip(_grouped(player), spread(HAND_SIZE, 214, LEFT + 576), strict=False):
            piece = shown(now, slot, card, x, y + 40, 198, player.get("wild_rank", ""))
            build.add(piece._replace(pause=0.16 + seat * 0.16))
        x, awards = RIGHT - 300, [award for award in current["awards"] if award["seat"] == seat]
        for place, award in enumerate(awards):
            build.enter("fade", 0.95 + place * 0.25)
            line: PayLine = {"key": award["why"], "label": award["label"], "text": "+" + award["text"]}
            lit = {"high_hand": "gold"}
            build.table(f"{seat}/award{place}", [line], x, y - 140 + place * 74, 500, 66, lit)
        build.enter("fade", 1.1)
        build.put(f"{seat}/rule", panels.rule(520, colour), x, y - 8)
        build.caps(f"{seat}/total", now.word("total"), x, y + 32, 20, 400)
        total = partial(figure, size=88, width=490)
        build.sum(f"{seat}/money", total, player["money"], x, y + 114, now.money_before(seat))
    return [build.shot]


def showdown(now: Situation) -> list[Shot]:
    """The tie-break's two cards, side by side."""
    build = Builder("showdown", now)
    build.header()
    build.enter("pop", 0.2)
    build.put("versus", headline(now.word("versus"), 120, 300), MIDDLE, 490)
    for seat, player in enumerate(now.view["players"]):
        x, colour, won = (520, 1400)[seat], seat_colour(seat), seat in now.round["winners"]
        for slot, card in _held(player):
            build.add(shown(now, slot, card, x, 490, 420))
        build.enter("rise", 0.2)
        build.panel(f"{seat}/panel", x, 922, 660, 160, colour, won)
        build.put(f"{seat}/name", label(player["name"], 56, 570, colour, wrap=32), x, 928)
        if won:
            build.burst(x, 490, 1040, 900, colour)
            build.enter("fade", 0.5)
            build.put("halo", cards.halo(420), x, 490, Layer.BAR)
            build.tag("winner", now.word("winner"), x, 838, 24, 400)
    return [build.shot]
