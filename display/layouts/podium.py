"""One seat's name, money and hand, large enough to read across a studio."""

import math
from dataclasses import replace
from functools import partial

from display.art import cards, panels
from display.art.lettering import figure, label
from display.graphics.overlays import BUG_WIDTH, Places, around_the_game, make_room
from display.layouts.full import Full, least_room, whole_scene
from display.layouts.layout import confetti, mark
from display.layouts.overlays import both
from display.pieces import Layer
from display.scenes.blocks import block, column, fit, row
from display.scenes.boxes import REST, Box, in_rows
from display.scenes.builder import Builder
from display.scenes.scene import Situation, seat_colour
from display.scenes.seats import for_seat, hand, hand_size, is_lit
from display.scenes.titles import show_logo


def _shows_the_board(now: Situation) -> bool:
    mode = now.view["output"]["mode"]
    in_a_break = mode == "live" and now.view["stage"] == "break"
    return mode in ("standby", "hold") or in_a_break or bool(now.cover) or not now.players


class Podium(Full):
    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        super().__init__(size)
        self._seat = seat

    def arrange(self, build: Builder) -> None:
        now, seat = build.now, self._seat
        mode = now.view["output"]["mode"]
        places = self.places(now)
        if _shows_the_board(now):
            whole_scene(build, self.safe, places)
            return
        inner, box = make_room(
            build, self._desk, places, (1200, 800) if self.safe.aspect > 1 else least_room(self.safe)
        )
        if mode != "live" or seat >= len(now.players):  # Nobody to show: the podium is part of the set.
            fit(inner.grouped("title"), box.inset(0, 50), show_logo(1180), most=1)
            mark(build, self.safe.right, self.safe.top + 25)
            return
        # The rest of the game plays unseen, so the money waits for the cards just as it does on the board.
        unseen = replace(build, hidden=True)
        both(unseen, unseen)
        for name in [name for name in build.pieces if name.startswith((f"seat/{seat}/", "grid/"))]:
            del build.pieces[name]
        self._player(inner, box)
        mark(build, self.safe.right - 40, self.safe.top + 34)
        if seat in build.scene.lit:
            confetti(build, self.screen)

    @property
    def _desk(self) -> Box:
        """It leaves room for the tags on its top edge."""
        return self.safe.rows(24, REST, gap=0)[1]

    def places(self, now: Situation) -> Places:
        """The QR code is larger than the board's, since it is scanned from the audience."""
        if _shows_the_board(now):
            return super().places(now)
        bug = Box(self.safe.left + 40 + BUG_WIDTH / 2, self.safe.top + 34, BUG_WIDTH, 68)
        return around_the_game(now, bug, self._desk, self.safe.width * 0.29)

    def _player(self, build: Builder, box: Box) -> None:
        seat = self._seat
        own, player, scene = for_seat(build, seat), build.now.players[seat], build.scene
        own.enter("open")
        own.panel("panel", box, seat_colour(seat), is_lit(build, seat), rim=1.8)
        own.enter("fade", 0.2)
        role = "dealer" if seat == scene.dealer else "champion" if player["run"] else ""
        if role:
            own.tag("role", build.now.word(role), box.x, box.top + 10, 32, box.width - 700)
        inside = Box.between(box.left + 56, box.top + 60, box.right - 56, box.foot - 46)
        wide, count = box.aspect > 1, hand_size(build)
        details = scene.detail if seat in scene.lit else ()
        detail = next(iter(details), None)
        name, rest = inside.rows(340 if not wide else 200 if count > 1 else 260 if detail else 350, REST, gap=10)
        _name(own, name, seat)
        if detail and scene.banner:
            fit(own, rest.inset(20, 10), *details)
            return
        if count > 1:
            detail = _hand(inside.width, 470 if wide else 900, seat, count)
        elif count:
            detail = _hand(380, 450, seat, count)
        elif "cards_left" in player and scene.header:
            detail = _cards_left(540, 330, player["cards_left"])
        has_row = wide and detail is not None and detail.width < 600
        money = _money(1000 if has_row else inside.width, 330 if has_row or not detail else 180 if wide else 260, seat)
        fit(own, rest, row(money, detail) if has_row else column(money, detail, gap=20), most=1)


def _name(build: Builder, box: Box, seat: int) -> None:
    """It stands on a bar of the seat's colour while it is that player's turn."""
    name, size = build.now.players[seat]["name"], min(230, round(box.height * 0.62))
    wrap = min(size, box.height * 0.26)
    if build.now.view["turn"] == seat:
        build.put("turn", panels.bar(box.width, box.height - 14, seat_colour(seat)), box.x, box.y, Layer.BAR)
        build.put("name", label(name, size, box.width - 120, "night", wrap=wrap), box.x, box.y)
    else:
        build.put("name", label(name, size, box.width - 120, seat_colour(seat), wrap=wrap), box.x, box.y)


@block
def _money(build: Builder, box: Box, seat: int) -> None:
    now, size = build.now, round(box.height * 0.74)
    x, width = box.x, box.width - 60
    if now.view["show"]["chips"]:
        size = min(size, round(width / 4.2))
        x, width = box.x + size * 0.7, size * 0.9 * min(3, len(str(now.players[seat]["money"])))
        build.put("chip", panels.chip(size * 1.15), box.x - width / 2 - size * 0.1, box.y)
    paint = partial(figure, size=size, width=width)
    build.sum("money", paint, now.players[seat]["money"], x, box.y, now.money_before(seat))


@block
def _hand(build: Builder, box: Box, seat: int, count: int) -> None:
    player, rows = build.now.players[seat], 1 if box.aspect > 2 or count < 3 else 2
    above, below = box.rows(REST, 80, gap=8) if count > 1 else (box, box)
    across = above.width / math.ceil(count / rows)
    width = int(min(across - 18, (above.height / rows - 18) / cards.TALL, 420))
    hand(build, seat, in_rows(count, rows, width + 18, width * cards.TALL + 18, above.x, above.y), width)
    if count > 1:
        build.put("hand", label(player.get("hand_name", "").upper(), 52, box.width - 60, tracking=30), box.x, below.y)


@block
def _cards_left(build: Builder, box: Box, count: int) -> None:
    build.put("held", cards.back(0, 200), box.x - 160, box.y, Layer.CARD)
    build.put("cards", label(str(count), 210, 290), box.x + 120, box.y)
