"""The Royal Flush round's picks, and what they come to."""

from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, label
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import block, column, fit, scaled
from display.scenes.bonus import moments, suspense
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.grid import grid
from display.scenes.pays import pay_lines
from display.scenes.scene import Scene, Situation, seat_colour
from games.views.types import BonusView

LADDER_ROWS = 5


def scenes(now: Situation) -> list[Scene]:
    bonus = now.round["bonus"]
    if bonus["trump"] is None and not bonus["picks_used"] and now.view["stage"] == "play":
        return [replace(moments.trump(now), line=_line)]
    picks = _picks(now, bonus)
    if "trump_named" in now.cues:
        return [replace(moments.trump(now), line=_line, hold=1.3), replace(picks, quiet=True)]
    if now.view["stage"] == "over" and bonus["ended"] in ("royal_flush", "stop"):
        climax = (moments.stop if bonus["ended"] == "stop" else moments.royal_flush)(now)
        return [replace(picks, quiet=True, hold=0.45), climax] if now.cues else [climax]
    return [picks]


def _picks(now: Situation, bonus: BonusView) -> Scene:
    scene = Scene("bonus", _whole, game=_grid_and_ladder, cards=_grid_and_stake, line=_line, lit=[bonus["seat"]])
    if suspense.winning_cards(now):
        banner = suspense.held_banner(now, now.held) if now.held else None
        return replace(scene, detail=suspense.wanted_on_podium(now), banner=banner)
    if not _is_paid(now):
        return replace(scene, detail=[scaled(block(_counters)(460, 160), 2.2)])
    name, badge = now.players[bonus["seat"]]["name"], panels.medal(190, bonus["royal_suit"] or "")
    prize = Banner(name, badge, now.word("prize"), _prize_name(now), bonus["prize_text"], ink="text")
    return replace(scene, banner=prize, cards=grid)


def _is_paid(now: Situation) -> bool:
    return now.view["stage"] == "result"


def _prize_name(now: Situation) -> str:
    bonus = now.round["bonus"]
    return now.word("royal_flush") if bonus["royal_suit"] else bonus["consolation_name"]


def _grid(build: Builder, box: Box) -> None:
    grid(build, box)
    if build.now.held:
        suspense.hold_up(build, box)


def _whole(build: Builder, box: Box) -> None:
    if box.aspect > 1:
        above, suits = box.rows(REST, 148, gap=22)
        cards_box, side = above.columns(REST, 470, gap=18)
        player, stakes = side.rows(144, REST)
        ladder, counters = stakes.rows(REST, 190)
    else:
        cards_box, suits, below = box.rows(REST, 312, 350, gap=24)
        ladder, side = below.columns(REST, 470)
        player, counters = side.rows(144, REST)
        if _is_paid(build.now):
            stakes, player = ladder, side
    _grid(build, cards_box)
    _suits(build, suits)
    build.enter("from_right")
    _player(build, player)
    build.enter("from_right", 0.05)
    if _is_paid(build.now):
        _prize(build, stakes)
    else:
        _ladder(build, ladder)
        build.enter("from_right", 0.1)
        _counters(build, counters)


def _grid_and_ladder(build: Builder, box: Box) -> None:
    cards_box, side = box.columns(REST, 470)
    _grid(build, cards_box)
    build.enter("from_right", 0.05)
    (_prize if _is_paid(build.now) else _ladder)(build, side)


def _grid_and_stake(build: Builder, box: Box) -> None:
    """The grid over the one line of the ladder that is at stake."""
    bonus = build.now.round["bonus"]
    above, below = box.rows(REST, 76, gap=10)
    _grid(build, above)
    if suspense.winning_cards(build.now):
        build.enter("fade", 0.4)
        suspense.wanted_line(build, below)
        return
    for line in bonus["ladder"]:
        if line["key"] == bonus["tier"]:
            build.enter("fade", 0.4)
            build.panel("stake", below, "gold")
            tier, plain, trump = below.inset(40, 0).columns(REST, REST, 420)
            build.put("stake/tier", label(line["label"], 26, tier.width, align="left", role="text"), tier.left, tier.y)
            build.put("stake/plain", label(line["text"], 30, plain.width), plain.x, plain.y)
            word = label(build.now.word("trump").upper(), 18, 170, "quiet", "right", "text", 80)
            build.put("stake/word", word, trump.right - 230, trump.y)
            build.put("stake/trump", label(line.get("trump_text", ""), 30, 210, "gold", "right"), trump.right, trump.y)


def _line(build: Builder, box: Box) -> None:
    build = build.grouped("bonus")  # It stays up from the naming of trump to the last pick.
    player, suits, counters = box.columns(320, REST, 390, gap=10)
    build.enter("rise")
    _player(build, player)
    if _is_paid(build.now):  # A running total beside the prize would look like a second prize.
        suits = Box.between(suits.left, box.top, box.right, box.foot)
    else:
        _counters(build, counters)
    _suits(build, suits)


def _player(build: Builder, box: Box) -> None:
    seat = build.now.round["bonus"]["seat"]
    player, colour = build.now.players[seat], seat_colour(seat)
    build.panel("player", box, colour, True)
    build, box = build.zoomed(box.inset(32, 0), max(1, box.height / 200))
    build.put("name", label(build.now.short_name(seat), 29, box.width, colour, wrap=16), box.x, box.y - 24)
    money = partial(label, size=32, width=box.width, colour="gold")
    build.sum("money", money, player["money"], box.x, box.y + 25, build.now.money_before(seat))


def _suits(build: Builder, box: Box) -> None:
    """How far each suit has come."""
    bonus = build.now.round["bonus"]
    places = box.cells(4, 4 if box.aspect > 5 else 2, gap=10 if box.height < 148 else 16)
    for number, (progress, place) in enumerate(zip(bonus["suits"], places, strict=True)):
        suit, pitch = progress["suit"], min(76, int((place.width - min(54, place.width * 0.13)) / 5))
        winning = next((card for card in suspense.winning_cards(build.now) if card["suit"] == suit), None)
        lit = suit in (bonus["trump"], bonus["royal_suit"]) or bool(winning)
        build.enter("rise", 0.5 + number * 0.15)  # After the wall and the column: all at once is slow to draw.
        build.panel(f"{suit}/panel", place, "gold" if lit else "light", lit)
        narrow = pitch < 50  # Then there is room above the cards for a heading.
        y = place.y + (19 if narrow else 2)
        for rank, x in zip(bonus["ranks"], spread(len(bonus["ranks"]), pitch, place.x), strict=True):
            token = cards.token(rank, suit, round(pitch * 0.92), rank in progress["ranks"])
            build.put(f"{suit}/{rank}", token, x, y, Layer.CARD)
        heading = place.top + (36 if narrow else 2)
        if winning:
            build.tag(f"{suit}/wins", winning["text"], place.x, heading, 18, place.width - 50)
        elif suit == bonus["trump"]:
            build.tag("trump", build.now.word("trump"), place.x, heading, 16, place.width - 50)
        elif narrow:
            build.put(f"{suit}/badge", panels.medal(34, suit), place.x, place.top + 36)


def _ladder(build: Builder, box: Box) -> None:
    now, bonus = build.now, build.now.round["bonus"]
    ladder, odds = bonus["ladder"], now.round.get("odds")
    left, right = box.left + 45, box.right - 45
    if odds:
        build.put("odds", label(now.word("odds"), 17, 270, "quiet", "left", "text"), left, box.foot - 46)
        build.put("chance", label(odds["text"], 23, 105, align="right"), right, box.foot - 46)
    if suspense.winning_cards(now):
        suspense.wanted_panel(build, box, foot=44 if odds else 0)
        return
    # A long ladder scrolls, keeping the tier at stake in sight.
    at_stake = next((place for place, line in enumerate(ladder) if line["key"] == bonus["tier"]), len(ladder))
    start = max(0, min(at_stake - 1, len(ladder) - LADDER_ROWS))
    build.panel("ladder", box)
    build.put("royal", label(now.word("royal_flush").upper(), 21, 270, "gold", "left", tracking=30), left, box.top + 46)
    build.put("in_trump", label(now.word("trump").upper(), 16, 105, "quiet", "right", "text", 60), right, box.top + 48)
    inside = Box.between(box.left + 26, box.top + 76, box.right - 26, box.foot - (74 if odds else 24))
    pay_lines(build, "ladder", ladder[start : start + LADDER_ROWS], inside, 84, {bonus["tier"] or "": "gold"})


def _counters(build: Builder, box: Box) -> None:
    word, bonus = build.now.word, build.now.round["bonus"]
    picks, so_far = box.columns(round(box.width * 0.38), REST, gap=12)
    step = min(50, box.height / 2 - 36)
    build.panel("picks", picks)
    build.caps("picks/label", word("picks_left"), picks.x, box.y - step, 16, picks.width * 0.68)
    build.put("picks/left", label(str(bonus["picks_left"]), step * 1.4, 110), picks.x, box.y + step * 0.4)
    build.panel("so_far", so_far)
    room = so_far.width - 56
    build.caps("so_far/label", word("consolation"), so_far.x, box.y - step, 16, room)
    build.sum("so_far/money", partial(figure, size=step * 0.88, width=room), bonus["consolation"], so_far.x, box.y)
    build.put("so_far/name", label(bonus["consolation_name"], 16, room, role="text"), so_far.x, box.y + step)


def _prize(build: Builder, box: Box) -> None:
    build.panel("prize", box, "gold", True)
    badge, words = _prize_badge(170, 170), _prize_words(390, 250)
    fit(build, box.inset(36, 26), column(badge, words, gap=10) if box.aspect < 1 else words, most=1)


@block
def _prize_badge(build: Builder, box: Box) -> None:
    build.put("prize/badge", panels.medal(170, build.now.round["bonus"]["royal_suit"] or ""), box.x, box.y)


@block
def _prize_words(build: Builder, box: Box) -> None:
    now = build.now
    build.caps("prize/label", now.word("prize"), box.x, box.y - 100, 26, box.width)
    build.put("prize/money", figure(now.round["bonus"]["prize_text"], 80, box.width - 10), box.x, box.y - 12)
    build.put("prize/name", label(_prize_name(now).upper(), 30, box.width, tracking=20, wrap=24), box.x, box.y + 94)
