"""Two players building hands, the tie-break, and what each comes to."""

from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, headline, label
from display.pieces import Layer
from display.scenes.blocks import block, column, fit, fitted, row
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.grid import grid, shown
from display.scenes.pays import live_pays, pay_lines
from display.scenes.scene import Scene, Situation, seat_colour
from display.scenes.seats import plate, seats
from games.views.types import PayLine, PlayerView

HAND_SIZE = 5
HAND_WIDTH, HAND_HEIGHT = 1152, 424  # Of a hand in the result.


def five_cards(now: Situation) -> list[Scene]:
    if now.view["stage"] != "result":
        return [Scene("match", _play, game=_grid_and_pays, cards=grid)]
    stacked = [_result(HAND_WIDTH, 680, seat) for seat in (0, 1)]
    hands = column(*(_result(HAND_WIDTH, HAND_HEIGHT, seat) for seat in (0, 1)))

    def whole(build: Builder, box: Box) -> None:
        wide = [_result(max(1728, int(hands.height * box.aspect)), HAND_HEIGHT, seat) for seat in (0, 1)]
        fit(build, box, column(*wide), row(*stacked), column(*stacked))

    return [Scene("result", whole, cards=fitted(hands))]


def tiebreak(now: Situation) -> list[Scene]:
    if now.view["stage"] != "result":
        return [Scene("match", _play, game=grid)]
    first, second = (_high_card(620, 830, seat) for seat in (0, 1))
    whole = fitted(row(first, versus(280, 160), second), column(first, versus(280, 170), second))
    return [Scene("showdown", whole)]


def _play(build: Builder, box: Box) -> None:
    has_pays, middle = build.now.round["hand_size"] > 1, None
    if box.width > 1700:
        above, below = box.rows(REST, 292, gap=20)
        first, middle, second = below.columns(REST, round(box.width * 0.243), REST, gap=18)
    else:
        above, below = box.rows(REST, 330 if box.aspect > 1 else 320, gap=24)
        first, second = below.columns(REST, REST, gap=18)
        if has_pays:
            above, middle = above.rows(REST, 136 if box.aspect > 1 else 200, gap=24)
    grid(build, above)
    if box.aspect > 1:
        plate(build, first, 0)
        plate(build, second, 1)
    else:
        seats(build, below)
    build.enter("rise", 0.08)
    if middle and has_pays:
        live_pays(build, middle)
    elif middle:
        build.put("versus", headline(build.now.word("versus"), 110, 360), middle.x, middle.y)


def _grid_and_pays(build: Builder, box: Box) -> None:
    cards_box, pays = box.columns(REST, 420)
    grid(build, cards_box)
    build.enter("from_right", 0.08)
    live_pays(build, pays)


@block
def versus(build: Builder, box: Box) -> None:
    build.enter("slam", 0.8)
    build.put("versus", headline(build.now.word("versus"), 116, box.width - 30), box.x - 6, box.y)


def _held(player: PlayerView) -> list[tuple[int, str]]:
    return list(zip(player.get("slots", []), player["hand"], strict=True))


def _grouped(player: PlayerView) -> list[tuple[int, str]]:
    """Like ranks side by side, the largest group first."""
    held = _held(player)
    ranks = [player.get("wild_rank", "") if card == "WILD" else card[:-1] for _, card in held]
    order = sorted(range(len(held)), key=lambda at: (-ranks.count(ranks[at]), ranks.index(ranks[at])))
    return [held[at] for at in order]


def _show_large(build: Builder, slot: int, card: str, x: float, y: float, width: int, seat: int) -> None:
    piece = shown(build, slot, card, x, y, width, build.now.players[seat].get("wild_rank", ""))
    if build.over_camera:  # The strip keeps the card itself, so this is a second one.
        piece = piece._replace(id=f"large/{piece.id}")
    build.add(piece._replace(pause=0.16 + seat * 0.16))


@block
def _result(build: Builder, box: Box, seat: int) -> None:
    """A player's hand. Any room beside it or under it shows what the hand won."""
    build = build.grouped(f"result/{seat}")
    player, colour = build.now.players[seat], seat_colour(seat)
    build.enter("open", 0.3 + seat * 0.16)
    build.panel("panel", box, colour, seat in build.now.round["winners"])
    build.enter("fade", 0.6 + seat * 0.16)
    x, y = box.left + HAND_WIDTH / 2, box.top + HAND_HEIGHT / 2
    build.put("name", label(build.now.short_name(seat), 46, 490, colour, "left"), x - 526, y - 146)
    hand = label(player.get("hand_name", "").upper(), 32, 560, align="right", tracking=20)
    build.put("hand", hand, x + 528, y - 146)
    for (slot, card), across in zip(_grouped(player), spread(HAND_SIZE, 214, x), strict=False):
        _show_large(build, slot, card, across, y + 40, 198, seat)
    if box.width > HAND_WIDTH:
        x = box.right - 300
        _winnings(build, seat, Box(x, y - 103, 500, 148), Box(x, y + 80, 500, 140))
        build.put("rule", panels.rule(520, colour), x, y - 8)
    elif box.height > HAND_HEIGHT:
        y = box.foot - 142
        _winnings(build, seat, Box(box.left + 340, y, 590, 170), Box(box.right - 270, y, 440, 140))


def _winnings(build: Builder, seat: int, awards_box: Box, total: Box) -> None:
    now = build.now
    awards = [award for award in now.round["awards"] if award["seat"] == seat]
    for number, (award, place) in enumerate(
        zip(awards, awards_box.rows(*[REST] * max(2, len(awards)), gap=8), strict=False)
    ):
        build.enter("fade", 0.95 + number * 0.25)
        line: PayLine = {"key": award["why"], "label": award["label"], "text": "+" + award["text"]}
        pay_lines(build, f"award{number}", [line], place, 80, {"high_hand": "gold"})
    build.enter("fade", 1.1)
    build.caps("total", now.word("total"), total.x, total.y - 48, 20, 400)
    paint = partial(figure, size=88, width=total.width - 10)
    build.sum("money", paint, now.players[seat]["money"], total.x, total.y + 34, now.money_before(seat))


@block
def _high_card(build: Builder, box: Box, seat: int) -> None:
    """A player's tie-break card, over their name."""
    build = build.grouped(f"showdown/{seat}")
    player, colour, won = build.now.players[seat], seat_colour(seat), seat in build.now.round["winners"]
    _, above, below = box.rows(10, REST, 150, gap=32)
    for slot, card in _held(player):
        _show_large(build, slot, card, above.x, above.y, 420, seat)
    build.enter("rise", 0.2)
    build.panel("panel", below, colour, won)
    build.put("name", label(player["name"], 56, 530, colour, wrap=30), below.x, below.y + 6)
    if won:
        build.burst(above.sized(240, 300), colour)
        build.enter("fade", 0.5)
        build.put("halo", cards.halo(420), above.x, above.y, Layer.BAR)
        build.tag("winner", build.now.word("winner"), below.x, below.top - 4, 24, 400)
