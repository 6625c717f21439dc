"""The Royal Flush round's big moments: naming trump, a royal flush and the STOP card."""

from display.art import panels
from display.art.lettering import figure, label
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import block, column, fitted, on_wall, row, scaled, tilings, with_rays
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.grid import shown
from display.scenes.scene import Scene, Situation, seat_colour
from display.scenes.titles import title


def trump(now: Situation) -> Scene:
    bonus = now.round["bonus"]
    heading, name = title(1240, 170, now.word("pick_suit").upper()), _name(820, 150)
    suits = [_suit(380, 360, progress["suit"], place) for place, progress in enumerate(bonus["suits"])]
    if bonus["trump"]:
        suits = [
            suit for suit, progress in zip(suits, bonus["suits"], strict=True) if progress["suit"] == bonus["trump"]
        ]
    choices = tilings(suits)[:2]
    two_lines = title(880, 300, now.word("pick_suit").upper(), lines=2)
    whole = fitted(column(heading, choices[0], name), column(two_lines, choices[-1], name), most=1.1)
    game = fitted(*(column(scaled(heading, 0.8), choice) for choice in choices), most=1)
    return Scene("trump", whole, game=game, cards=on_wall(game, 470), lit=[bonus["seat"]])


@block
def _suit(build: Builder, box: Box, suit: str, place: int) -> None:
    build.enter("pop", 0.2 + place * 0.1)
    build.put(suit, panels.medal(340, suit), box.x, box.y, Layer.CARD)
    if build.now.round["bonus"]["trump"]:
        build.burst(box)


@block
def _name(build: Builder, box: Box) -> None:
    seat = build.now.round["bonus"]["seat"]
    build.enter("rise", 0.3)
    build.panel("player", box, seat_colour(seat), True)
    build.put("name", label(build.now.players[seat]["name"], 54, 720, seat_colour(seat), wrap=30), box.x, box.y)


def _slot_of(build: Builder, card: str) -> int:
    return next(slot["slot"] for slot in build.now.view["board"] if slot.get("card") == card)


def royal_flush(now: Situation) -> Scene:
    bonus, words = now.round["bonus"], now.word("royal_flush").upper()
    suit, seat = bonus["royal_suit"] or "", bonus["seat"]
    hand = [rank + suit for rank in bonus["ranks"]]
    arch = row(*(_card(300, 456, card, drop) for card, drop in zip(hand, (18, -8, -18, -8, 18), strict=True)))
    stack = tilings([_card(300, 420, card, 0) for card in hand])[1]
    arch, stack = with_rays(arch), with_rays(stack)
    heading, two_lines, prize = title(1600, 170, words), title(940, 360, words, lines=2), _jackpot(900, 256)
    whole = fitted(
        column(heading, arch, prize, gap=34),
        column(two_lines, stack, prize),
        row(column(two_lines, prize), scaled(arch, 0.8)),
        most=1.05,
    )
    banner = Banner(
        words, panels.medal(190, suit), now.players[seat]["name"], amount=bonus["prize_text"], ink="text", rays=True
    )
    detail = (
        column(title(1500, 200, words), _amount(1500, 320), gap=20),
        column(scaled(title(620, 360, words, lines=2), 1.5), _amount(940, 280)),
    )
    return Scene(
        "royal_flush",
        whole,
        header=False,
        cards=on_wall(fitted(arch), 380),
        banner=banner,
        detail=detail,
        lit=[seat],
        confetti=True,
    )


@block
def _card(build: Builder, box: Box, card: str, drop: float) -> None:
    build.add(shown(build, _slot_of(build, card), card, box.x, box.y + drop, box.width)._replace(pause=0.14))


@block
def _amount(build: Builder, box: Box) -> None:
    art = figure(build.now.round["bonus"]["prize_text"], box.height * 0.68, box.width)
    build.put("prize/money", art, box.x, box.y)


@block
def _jackpot(build: Builder, box: Box) -> None:
    seat = build.now.round["bonus"]["seat"]
    _, panel = box.rows(32, REST, gap=0)
    build.enter("rise", 0.85)
    build.panel("prize", panel, "gold", True)
    _amount(800, 156).draw(build, panel._replace(y=panel.y + 6))
    build.tag("name", build.now.players[seat]["name"], box.x, panel.top - 4, 32, 760, seat_colour(seat))


def stop(now: Situation) -> Scene:
    bonus, word = now.round["bonus"], now.word("stop").upper()
    card = with_rays(_card(560, 784, "STOP", 0), "stop")
    heading, prize = title(880, 270, word, "text"), _consolation(820, 380)
    whole = fitted(
        row(card, column(heading, prize, gap=70), gap=110),
        column(heading, card, prize, gap=56),
        row(scaled(heading, 0.9), card, prize, gap=60),
        most=1.1,
    )
    name = now.players[bonus["seat"]]["name"]
    banner = Banner(name, now.face("STOP", 140), word, bonus["consolation_name"], bonus["prize_text"], "stop", "text")
    detail = row(_card(340, 476, "STOP", 0), _amount(1000, 320)), column(card, _amount(940, 300))
    return Scene("stop", whole, header=False, cards=fitted(card), banner=banner, detail=detail, lit=[bonus["seat"]])


@block
def _consolation(build: Builder, box: Box) -> None:
    bonus = build.now.round["bonus"]
    seat = bonus["seat"]
    build.enter("rise", 0.9)
    build.panel("prize", box, "stop", True)
    build.put("name", label(build.now.players[seat]["name"], 44, 720, seat_colour(seat), wrap=26), box.x, box.y - 110)
    build.put("money", figure(bonus["prize_text"], 116, 720), box.x, box.y + 10)
    build.caps("what", bonus["consolation_name"], box.x, box.y + 126, 26, 720)
