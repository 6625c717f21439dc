"""The Royal Flush round: naming trump, the picks, its two big moments and the result."""

from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, headline, label
from display.pieces import Layer, Shot
from display.scenes.grid import lay_grid, shown
from display.scenes.layout import LEFT, MIDDLE, RIGHT, Layout, Moment, seat_colour, spread
from games.views.types import BonusView

COLUMN_WIDTH = 470
COLUMN_X = RIGHT - COLUMN_WIDTH / 2
GRID_WIDTH = RIGHT - LEFT - COLUMN_WIDTH - 18
LADDER_ROWS = 5


def shots(moment: Moment) -> list[Shot]:
    bonus = moment.round["bonus"]
    if bonus["trump"] is None and not bonus["picks_used"] and moment.view["stage"] == "play":
        return [_trump(moment, bonus)]
    picks = _picks(moment, bonus)
    if "trump_named" in moment.cues:
        return [replace(_trump(moment, bonus), hold=1.3), replace(picks, fanfare=None)]
    if moment.view["stage"] == "over" and bonus["ended"] in ("royal_flush", "stop"):
        climax = (_stop if bonus["ended"] == "stop" else _royal_flush)(moment, bonus)
        return [replace(picks, fanfare=None, hold=0.45), climax] if moment.cues else [climax]
    return [picks]


def _trump(moment: Moment, bonus: BonusView) -> Shot:
    layout, colour = Layout("trump", moment), seat_colour(bonus["seat"])
    layout.header()
    layout.enter("drop", 0.1)
    layout.put("title", headline(moment.word("trump").upper(), 130, 1400), MIDDLE, 262)
    for place, (progress, x) in enumerate(zip(bonus["suits"], spread(4, 410), strict=True)):
        suit = progress["suit"]
        if bonus["trump"] not in (None, suit):
            continue
        layout.enter("pop", 0.2 + place * 0.1)
        layout.put(suit, panels.medal(340, suit), MIDDLE if bonus["trump"] else x, 590, Layer.CARD)
    if bonus["trump"]:
        layout.burst(MIDDLE, 590, 1100, 900)
    layout.enter("rise", 0.3)
    layout.panel("player", MIDDLE, 930, 820, 150, colour, True)
    layout.put("name", label(moment.view["players"][bonus["seat"]]["name"], 54, 720, colour, wrap=30), MIDDLE, 930)
    return layout.shot


def _picks(moment: Moment, bonus: BonusView) -> Shot:
    layout = Layout("bonus", moment)
    seat, paid = bonus["seat"], moment.view["stage"] == "result"
    player, colour = moment.view["players"][seat], seat_colour(seat)
    layout.header()
    lay_grid(layout, LEFT + GRID_WIDTH / 2, 500, GRID_WIDTH, 732, {})
    _suits(layout, bonus)
    layout.enter("from_right")
    layout.panel("player", COLUMN_X, 208, COLUMN_WIDTH, 144, colour, True)
    layout.put("name", label(player["name"], 29, 400, colour, wrap=16), COLUMN_X, 184)
    money = partial(label, size=32, width=400, colour="gold")
    layout.sum("money", money, player["money"], COLUMN_X, 233, moment.money_before(seat))
    layout.enter("from_right", 0.05)
    if paid:
        _prize(layout, bonus)
    else:
        _ladder(layout, bonus)
        layout.enter("from_right", 0.1)
        _counters(layout, bonus)
    return layout.shot


def _suits(layout: Layout, bonus: BonusView) -> None:
    for place, (progress, x) in enumerate(zip(bonus["suits"], spread(4, 436), strict=True)):
        suit = progress["suit"]
        lit = suit in (bonus["trump"], bonus["royal_suit"])
        layout.enter("rise", 0.5 + place * 0.15)  # After the wall and the column: all at once is slow to draw.
        layout.panel(f"{suit}/panel", x, 962, 420, 148, "gold" if lit else "light", lit)
        for rank, across in zip(bonus["ranks"], spread(len(bonus["ranks"]), 73, x), strict=True):
            layout.put(
                f"{suit}/{rank}", cards.token(rank, suit, 67, rank in progress["ranks"]), across, 964, Layer.CARD
            )
        if suit == bonus["trump"]:
            layout.tag("trump", layout.moment.word("trump"), x, 890, 16, 300)


def _ladder(layout: Layout, bonus: BonusView) -> None:
    moment, ladder = layout.moment, bonus["ladder"]
    odds = moment.round.get("odds")
    # A long ladder scrolls, keeping the tier at stake in sight.
    at_stake = next((place for place, line in enumerate(ladder) if line["key"] == bonus["tier"]), len(ladder))
    start = max(0, min(at_stake - 1, len(ladder) - LADDER_ROWS))
    lines = ladder[start : start + LADDER_ROWS]
    layout.panel("ladder", COLUMN_X, 478, COLUMN_WIDTH, 364)
    layout.put(
        "royal", label(moment.word("royal_flush").upper(), 21, 270, "gold", "left", tracking=30), COLUMN_X - 190, 342
    )
    layout.put(
        "in_trump", label(moment.word("trump").upper(), 16, 105, "quiet", "right", "text", 60), COLUMN_X + 190, 344
    )
    room = 214 if odds else 264
    layout.table(
        "ladder", lines, COLUMN_X, 372 + room / 2, 418, min(62, room / len(lines)), {bonus["tier"] or "": "gold"}
    )
    if odds:
        layout.put("odds", label(moment.word("odds"), 17, 270, "quiet", "left", "text"), COLUMN_X - 190, 614)
        layout.put("chance", label(odds["text"], 23, 105, align="right"), COLUMN_X + 190, 614)


def _counters(layout: Layout, bonus: BonusView) -> None:
    word, left, right = layout.moment.word, COLUMN_X - 146, COLUMN_X + 96
    layout.panel("picks", left, 771, 178, 190)
    layout.caps("picks/label", word("picks_left"), left, 720, 16, 116)
    layout.put("picks/left", label(str(bonus["picks_left"]), 70, 120), left, 790)
    layout.panel("so_far", right, 771, 278, 190)
    layout.caps("so_far/label", word("consolation"), right, 720, 16, 220)
    layout.sum("so_far/money", partial(figure, size=44, width=220), bonus["consolation"], right, 770)
    layout.put("so_far/name", label(bonus["consolation_name"], 16, 220, role="text", wrap=12), right, 820)


def _prize(layout: Layout, bonus: BonusView) -> None:
    word, suit = layout.moment.word, bonus["royal_suit"]
    layout.panel("prize", COLUMN_X, 581, COLUMN_WIDTH, 570, "gold", True)
    layout.put("prize/badge", panels.medal(170, suit or ""), COLUMN_X, 425)
    layout.caps("prize/label", word("prize"), COLUMN_X, 566, 26, 390)
    layout.put("prize/money", figure(bonus["prize_text"], 80, 380), COLUMN_X, 656)
    what = word("royal_flush") if suit else bonus["consolation_name"]
    layout.put("prize/name", label(what.upper(), 30, 390, tracking=20, wrap=24), COLUMN_X, 774)


def _slots(moment: Moment) -> dict[str, int]:
    return {slot["card"]: slot["slot"] for slot in moment.view["board"] if "card" in slot}


def _royal_flush(moment: Moment, bonus: BonusView) -> Shot:
    layout, slots, suit = Layout("royal_flush", moment), _slots(moment), bonus["royal_suit"] or ""
    layout.burst(MIDDLE, 520, 1900, 1040)
    layout.enter("slam", 0.2)
    layout.put(
        "title", headline(moment.word("royal_flush").upper(), 136, 1240 if moment.rehearsal else 1600), MIDDLE, 176
    )
    for rank, x, drop in zip(bonus["ranks"], spread(5, 326), (36, 10, 0, 10, 36), strict=True):
        layout.add(shown(moment, slots[rank + suit], rank + suit, x, 520 + drop, 300)._replace(pause=0.14))
    layout.enter("rise", 0.85)
    layout.panel("prize", MIDDLE, 922, 900, 208, "gold", True)
    layout.sum("money", partial(figure, size=106, width=800), bonus["prize"], MIDDLE, 922, counts_from=0)
    layout.tag("name", moment.view["players"][bonus["seat"]]["name"], MIDDLE, 808, 32, 760, seat_colour(bonus["seat"]))
    layout.confetti(seat_colour(bonus["seat"]))
    return layout.shot


def _stop(moment: Moment, bonus: BonusView) -> Shot:
    layout, x = Layout("stop", moment), 1330
    layout.burst(520, 540, 1300, 1080, "stop")
    layout.add(shown(moment, _slots(moment)["STOP"], "STOP", 520, 540, 560))
    layout.enter("slam", 0.2)
    layout.put("title", headline(moment.word("stop").upper(), 210, 860, "text"), x, 330)
    layout.enter("rise", 0.9)
    layout.panel("prize", x, 730, 820, 380, "stop", True)
    name = moment.view["players"][bonus["seat"]]["name"]
    layout.put("name", label(name, 44, 720, seat_colour(bonus["seat"]), wrap=26), x, 620)
    layout.put("money", figure(bonus["prize_text"], 116, 720), x, 740)
    layout.caps("what", bonus["consolation_name"], x, 856, 26, 720)
    return layout.shot
