"""The Royal Flush round: naming trump, the picks, its two big moments and the result."""

from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, headline, label
from display.pieces import Layer, Shot
from display.scenes.builder import LEFT, MIDDLE, RIGHT, Builder, Situation, seat_colour, spread
from display.scenes.grid import lay_grid, shown
from games.views.types import BonusView

COLUMN_WIDTH = 470
COLUMN_X = RIGHT - COLUMN_WIDTH / 2
GRID_WIDTH = RIGHT - LEFT - COLUMN_WIDTH - 18
LADDER_ROWS = 5


def shots(now: Situation) -> list[Shot]:
    bonus = now.round["bonus"]
    if bonus["trump"] is None and not bonus["picks_used"] and now.view["stage"] == "play":
        return [_trump(now, bonus)]
    picks = _picks(now, bonus)
    if "trump_named" in now.cues:
        return [replace(_trump(now, bonus), hold=1.3), replace(picks, fanfare=None)]
    if now.view["stage"] == "over" and bonus["ended"] in ("royal_flush", "stop"):
        climax = (_stop if bonus["ended"] == "stop" else _royal_flush)(now, bonus)
        return [replace(picks, fanfare=None, hold=0.45), climax] if now.cues else [climax]
    return [picks]


def _trump(now: Situation, bonus: BonusView) -> Shot:
    build, colour = Builder("trump", now), seat_colour(bonus["seat"])
    build.header()
    build.enter("drop", 0.1)
    build.put("title", headline(now.word("trump").upper(), 130, 1400), MIDDLE, 262)
    for place, (progress, x) in enumerate(zip(bonus["suits"], spread(4, 410), strict=True)):
        suit = progress["suit"]
        if bonus["trump"] not in (None, suit):
            continue
        build.enter("pop", 0.2 + place * 0.1)
        build.put(suit, panels.medal(340, suit), MIDDLE if bonus["trump"] else x, 590, Layer.CARD)
    if bonus["trump"]:
        build.burst(MIDDLE, 590, 1100, 900)
    build.enter("rise", 0.3)
    build.panel("player", MIDDLE, 930, 820, 150, colour, True)
    build.put("name", label(now.view["players"][bonus["seat"]]["name"], 54, 720, colour, wrap=30), MIDDLE, 930)
    return build.shot


def _picks(now: Situation, bonus: BonusView) -> Shot:
    build = Builder("bonus", now)
    seat, paid = bonus["seat"], now.view["stage"] == "result"
    player, colour = now.view["players"][seat], seat_colour(seat)
    build.header()
    lay_grid(build, LEFT + GRID_WIDTH / 2, 500, GRID_WIDTH, 732, {})
    _suits(build, bonus)
    build.enter("from_right")
    build.panel("player", COLUMN_X, 208, COLUMN_WIDTH, 144, colour, True)
    build.put("name", label(player["name"], 29, 400, colour, wrap=16), COLUMN_X, 184)
    money = partial(label, size=32, width=400, colour="gold")
    build.sum("money", money, player["money"], COLUMN_X, 233, now.money_before(seat))
    build.enter("from_right", 0.05)
    if paid:
        _prize(build, bonus)
    else:
        _ladder(build, bonus)
        build.enter("from_right", 0.1)
        _counters(build, bonus)
    return build.shot


def _suits(build: Builder, bonus: BonusView) -> None:
    for place, (progress, x) in enumerate(zip(bonus["suits"], spread(4, 436), strict=True)):
        suit = progress["suit"]
        lit = suit in (bonus["trump"], bonus["royal_suit"])
        build.enter("rise", 0.5 + place * 0.15)  # After the wall and the column: all at once is slow to draw.
        build.panel(f"{suit}/panel", x, 962, 420, 148, "gold" if lit else "light", lit)
        for rank, across in zip(bonus["ranks"], spread(len(bonus["ranks"]), 73, x), strict=True):
            build.put(f"{suit}/{rank}", cards.token(rank, suit, 67, rank in progress["ranks"]), across, 964, Layer.CARD)
        if suit == bonus["trump"]:
            build.tag("trump", build.now.word("trump"), x, 890, 16, 300)


def _ladder(build: Builder, bonus: BonusView) -> None:
    now, ladder = build.now, bonus["ladder"]
    odds = now.round.get("odds")
    # A long ladder scrolls, keeping the tier at stake in sight.
    at_stake = next((place for place, line in enumerate(ladder) if line["key"] == bonus["tier"]), len(ladder))
    start = max(0, min(at_stake - 1, len(ladder) - LADDER_ROWS))
    lines = ladder[start : start + LADDER_ROWS]
    build.panel("ladder", COLUMN_X, 478, COLUMN_WIDTH, 364)
    build.put(
        "royal", label(now.word("royal_flush").upper(), 21, 270, "gold", "left", tracking=30), COLUMN_X - 190, 342
    )
    build.put("in_trump", label(now.word("trump").upper(), 16, 105, "quiet", "right", "text", 60), COLUMN_X + 190, 344)
    room = 214 if odds else 264
    build.table(
        "ladder", lines, COLUMN_X, 372 + room / 2, 418, min(62, room / len(lines)), {bonus["tier"] or "": "gold"}
    )
    if odds:
        build.put("odds", label(now.word("odds"), 17, 270, "quiet", "left", "text"), COLUMN_X - 190, 614)
        build.put("chance", label(odds["text"], 23, 105, align="right"), COLUMN_X + 190, 614)


def _counters(build: Builder, bonus: BonusView) -> None:
    word, left, right = build.now.word, COLUMN_X - 146, COLUMN_X + 96
    build.panel("picks", left, 771, 178, 190)
    build.caps("picks/label", word("picks_left"), left, 720, 16, 116)
    build.put("picks/left", label(str(bonus["picks_left"]), 70, 120), left, 790)
    build.panel("so_far", right, 771, 278, 190)
    build.caps("so_far/label", word("consolation"), right, 720, 16, 220)
    build.sum("so_far/money", partial(figure, size=44, width=220), bonus["consolation"], right, 770)
    build.put("so_far/name", label(bonus["consolation_name"], 16, 220, role="text", wrap=12), right, 820)


def _prize(build: Builder, bonus: BonusView) -> None:
    word, suit = build.now.word, bonus["royal_suit"]
    build.panel("prize", COLUMN_X, 581, COLUMN_WIDTH, 570, "gold", True)
    build.put("prize/badge", panels.medal(170, suit or ""), COLUMN_X, 425)
    build.caps("prize/label", word("prize"), COLUMN_X, 566, 26, 390)
    build.put("prize/money", figure(bonus["prize_text"], 80, 380), COLUMN_X, 656)
    what = word("royal_flush") if suit else bonus["consolation_name"]
    build.put("prize/name", label(what.upper(), 30, 390, tracking=20, wrap=24), COLUMN_X, 774)


def _slots(now: Situation) -> dict[str, int]:
    return {slot["card"]: slot["slot"] for slot in now.view["board"] if "card" in slot}


def _royal_flush(now: Situation, bonus: BonusView) -> Shot:
    build, slots, suit = Builder("royal_flush", now), _slots(now), bonus["royal_suit"] or ""
    build.burst(MIDDLE, 520, 1900, 1040)
    build.enter("slam", 0.2)
    build.put("title", headline(now.word("royal_flush").upper(), 136, 1240 if now.rehearsal else 1600), MIDDLE, 176)
    for rank, x, drop in zip(bonus["ranks"], spread(5, 326), (36, 10, 0, 10, 36), strict=True):
        build.add(shown(now, slots[rank + suit], rank + suit, x, 520 + drop, 300)._replace(pause=0.14))
    build.enter("rise", 0.85)
    build.panel("prize", MIDDLE, 922, 900, 208, "gold", True)
    build.sum("money", partial(figure, size=106, width=800), bonus["prize"], MIDDLE, 922, counts_from=0)
    build.tag("name", now.view["players"][bonus["seat"]]["name"], MIDDLE, 808, 32, 760, seat_colour(bonus["seat"]))
    build.confetti(seat_colour(bonus["seat"]))
    return build.shot


def _stop(now: Situation, bonus: BonusView) -> Shot:
    build, x = Builder("stop", now), 1330
    build.burst(520, 540, 1300, 1080, "stop")
    build.add(shown(now, _slots(now)["STOP"], "STOP", 520, 540, 560))
    build.enter("slam", 0.2)
    build.put("title", headline(now.word("stop").upper(), 210, 860, "text"), x, 330)
    build.enter("rise", 0.9)
    build.panel("prize", x, 730, 820, 380, "stop", True)
    name = now.view["players"][bonus["seat"]]["name"]
    build.put("name", label(name, 44, 720, seat_colour(bonus["seat"]), wrap=26), x, 620)
    build.put("money", figure(bonus["prize_text"], 116, 720), x, 740)
    build.caps("what", bonus["consolation_name"], x, 856, 26, 720)
    return build.shot
