"""The scenes about people: meeting them, the winner and the closing."""

from functools import partial

from display.art import panels
from display.art.kit import Art
from display.art.lettering import Align, figure, headline, label
from display.art.own.pictures import portrait
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import block, column, fit, fitted, row, scaled, tilings
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.match import versus
from display.scenes.rankings import ranking, under_title
from display.scenes.scene import Scene, Situation, seat_colour
from display.scenes.titles import corner_logo, nothing, notice_panel, show_logo, title
from games.views.types import PlayerView
from show_configs.fonts import drawable


def _badge(seat: int, player: PlayerView, size: float) -> Art:
    """Their photo, or else a crown for the champion and an initial for anyone else."""
    initial, colour = drawable(player["name"])[:1].upper(), "gold" if player["run"] else seat_colour(seat)
    plain = panels.crown(size * 1.1) if player["run"] else panels.medal(size, text=initial, colour=colour)
    return portrait(player["photo"], size * 1.3, colour, plain) if "photo" in player else plain


def _winners_badge(player: PlayerView) -> Art:
    return portrait(player["photo"], 200, "gold", panels.crown(220)) if "photo" in player else panels.crown(220)


def _role(build: Builder, seat: int, x: float, y: float, size: float) -> None:
    players = build.now.players
    if any(player["run"] for player in players):
        role, tint = ("champion", "gold") if players[seat]["run"] else ("challenger", seat_colour(seat))
        build.tag(f"{seat}/role", build.now.word(role), x, y, size, 560, tint)


def meet(now: Situation) -> Scene:
    if len(now.players) > 2:
        tile = partial(_introduction, 700, 730) if len(now.players) <= 4 else partial(_tile, 414, 244)
        tiles = tilings([tile(seat) for seat in range(len(now.players))], gap=20)
        return Scene("meet", under_title("meet", fitted(*tiles, most=1.3)), header=False, cards=corner_logo)
    first, second = (_introduction(700, 730, seat) for seat in (0, 1))
    heading, between = now.word("meet").upper(), versus(270, 130)
    whole = fitted(
        column(title(1300, 120, heading), row(first, between, second)),
        column(title(1040, 120, heading), first, between, second, gap=10),
        row(first, title(720, 280, heading, lines=2), second),
    )
    return Scene("meet", whole, header=False, cards=corner_logo, banner=_name_straps)


@block
def _introduction(build: Builder, box: Box, seat: int) -> None:
    player, panel = build.now.players[seat], Box.between(box.left, box.top + 120, box.right, box.foot - 30)
    build.enter("from_right" if seat else "from_left", 0.15 + seat * 0.3)
    build.panel(f"{seat}/panel", panel, seat_colour(seat), True)
    build.put(
        f"{seat}/badge", _badge(seat, player, 230), box.x, panel.top + (32 if "photo" in player else 4), Layer.BADGE
    )
    _role(build, seat, box.x, panel.foot, 30)
    y = panel.y + (0 if any(each["run"] for each in build.now.players) else 36)
    build.put(f"{seat}/name", headline(player["name"], 96, 590, "text", "display", wrap=50), box.x, y - 30)
    build.put(f"{seat}/home", label(player["hometown"], 34, 600, "quiet", role="text"), box.x, y + 102)
    if run := player["run"]:
        build.put(f"{seat}/run", figure(run["text"], 46, 600), box.x, y + 190)


@block
def _tile(build: Builder, box: Box, seat: int) -> None:
    player, (_, panel) = build.now.players[seat], box.rows(46, REST, gap=0)
    build.enter("rise", 0.15 + seat * 0.08)
    build.panel(f"{seat}/panel", panel, seat_colour(seat), True)
    build.put(f"{seat}/badge", _badge(seat, player, 88), box.x, panel.top, Layer.BADGE)
    build.put(f"{seat}/name", label(player["name"], 34, 330, wrap=20), box.x, panel.y - 4)
    run = player["run"]
    note = label(run["text"] if run else player["hometown"], 21, 330, "gold" if run else "quiet", role="text")
    build.put(f"{seat}/note", note, box.x, panel.y + 51)


def _name_straps(build: Builder, box: Box) -> None:
    """Two players' names as a lower third."""
    first, middle, second = box.columns(REST, 190, REST)
    scaled(versus(270, 130), 0.66).draw(build, middle)
    for seat, (player, place) in enumerate(zip(build.now.players, (first, second), strict=True)):
        way = -1 if seat else 1
        align: Align = "right" if seat else "left"
        edge, run = place.x - way * place.width / 2, player["run"]
        build.enter("from_right" if seat else "from_left", 0.15 + seat * 0.3)
        build.panel(f"{seat}/panel", place, seat_colour(seat), True)
        build.put(f"{seat}/badge", _badge(seat, player, 104), edge + way * 98, box.y, Layer.BADGE)
        _role(build, seat, place.x, box.top, 20)
        name = label(player["name"], 50, 530, align=align, wrap=24)
        build.put(f"{seat}/name", name, edge + way * 176, box.y - 14)
        note = " · ".join(filter(None, (player["hometown"], run and run["text"])))
        build.put(
            f"{seat}/note",
            label(note, 22, 530, "gold" if run else "quiet", align, "text"),
            edge + way * 176,
            box.y + 47,
        )


def _winning_seat(now: Situation) -> int:
    episode = now.view["episode"]
    assert episode and episode["winner"] is not None
    return episode["winner"]


def winner(now: Situation) -> Scene:
    seat = _winning_seat(now)
    player, colour = now.players[seat], seat_colour(seat)
    crown, money = scaled(_crown(600, 320), 1.35 if "photo" in player else 1), _winnings(820, 250, seat)

    def whole(build: Builder, box: Box) -> None:
        if box.aspect > 2.2:
            badge = scaled(_crown(340, 320), 1.55)
            fit(build, box, row(badge, column(_name(1000, 320, seat), money, gap=0), gap=0), most=1)
        else:
            wide, tall = _name(1640, 320, seat), _name(960, 320, seat)
            fit(build, box, column(crown, wide, money), column(scaled(crown, 1.5), tall, money), most=1)

    note = now.word("chips") if now.view["show"]["chips"] else ""
    amount = player["money_text"] if note else player["money"]
    banner = Banner(
        player["name"], _winners_badge(player), now.word("winner"), amount=amount, colour=colour, ink="text", rays=True
    )
    badge, total = scaled(_crown(330, 320), 1.5), _total(1050, 300, seat)
    detail = row(badge, total, gap=0), column(scaled(badge, 1.4), total)
    return Scene("winner", whole, header=False, cards=nothing, banner=banner, detail=detail, lit=[seat], confetti=True)


@block
def _total(build: Builder, box: Box, seat: int) -> None:
    paint = partial(figure, size=230, width=box.width - 40)
    money = build.now.players[seat]["money"]
    build.sum("total", paint, money, box.x, box.y, counts_from=money // 2)


@block
def _crown(build: Builder, box: Box) -> None:
    build.enter("drop")
    if photo := build.now.players[_winning_seat(build.now)].get("photo"):
        build.put("photo", portrait(photo, 230, "gold", None), box.x, box.top + 158)
        build.put("crown", panels.crown(88), box.x, box.top + 32, Layer.BADGE)
    else:
        build.put("crown", panels.crown(250), box.x, box.top + 116)
    build.tag(
        "winner", build.now.word("winner"), box.x, box.top + (290 if photo else 276), 28 if photo else 38, box.width
    )


@block
def _name(build: Builder, box: Box, seat: int) -> None:
    build.burst(box.sized(1000, 320), seat_colour(seat))
    build.enter("slam", 0.3)
    name = headline(build.now.players[seat]["name"], 190, box.width - 60, "text", wrap=box.height * 0.3)
    build.put("name", name, box.x, box.y - 10)


@block
def _winnings(build: Builder, box: Box, seat: int) -> None:
    panel, _ = box.rows(REST, 20, gap=0)
    build.enter("rise", 0.7)
    build.panel("prize", panel, seat_colour(seat), True)
    paint = partial(figure, size=124, width=700)
    money = build.now.players[seat]["money"]
    build.sum("money", paint, money, box.x, panel.y - 4, counts_from=money // 2)
    if build.now.view["show"]["chips"]:
        build.tag("chips", build.now.word("chips"), box.x, panel.foot - 2, 22, 400, seat_colour(seat))


def _role_at_close(now: Situation, player: PlayerView) -> str:
    return now.tournament["outcome"] if now.tournament else now.word("champion" if player["run"] else "winner")


def _last_word(now: Situation) -> str:
    """A tournament's match closes with what comes next."""
    if now.tournament and now.tournament["onward"]:
        return now.tournament["up_next"] or now.tournament["name"]
    return now.word("thanks")


def closing(now: Situation) -> Scene:
    seat = _winning_seat(now)
    player, champion, thanks = now.players[seat], _champion(860, 490, seat), notice_panel(960, 92, _last_word(now))
    role, amount = _role_at_close(now, player), player.get("winnings_text", player["money_text"])
    banner = Banner(player["name"], _winners_badge(player), role, _last_word(now), amount, seat_colour(seat), "text")
    scene = partial(Scene, "closing", header=False, banner=banner, lit=[seat])
    # The logo comes in last, since it takes the longest to paint.
    mark = show_logo(860, delay=0.6)
    if len(now.players) == 2:
        people = column(champion, _runner_up(860, 140, 1 - seat))
        whole = fitted(
            column(row(mark, people, gap=8), thanks),
            column(mark, people, thanks),
            row(column(scaled(mark, 0.9), thanks, gap=0), people),
            most=1.05,
        )
        return scene(whole, cards=corner_logo)

    def everyone(build: Builder, box: Box) -> None:
        if box.aspect > 2.2:
            side, places = box.columns(520, REST, gap=30)
            fit(build, side, column(scaled(mark, 0.5), champion, scaled(thanks, 0.9), gap=10))
        else:
            height = min(box.height * 0.53, 190 * len(now.players))
            above, places, below = box.rows(REST, height, 64, gap=20)
            fit(build, above, row(scaled(mark, 0.9), champion), column(scaled(mark, 0.8), champion, gap=0))
            fit(build, below, thanks)
        ranking(build, places)

    return scene(everyone, cards=ranking)


@block
def _champion(build: Builder, box: Box, seat: int) -> None:
    player, colour, room = build.now.players[seat], seat_colour(seat), box.width - 100
    run, match, (_, panel) = player["run"], build.now.tournament, box.rows(30, REST, gap=0)
    build.enter("from_right", 0.1)
    build.panel("winner", panel, colour, True)
    build.tag("role", _role_at_close(build.now, player), box.x, panel.top, 30, 760)
    build.put("name", label(player["name"], 72, room, colour, wrap=40), box.x, panel.top + 112)
    build.put("money", figure(player.get("winnings_text", player["money_text"]), 108, room), box.x, panel.top + 258)
    build.put(
        "run",
        label(run["text"] if run else match["name"] if match else "", 36, room, role="text"),
        box.x,
        panel.top + 386,
    )


@block
def _runner_up(build: Builder, box: Box, seat: int) -> None:
    player, colour = build.now.players[seat], seat_colour(seat)
    build.enter("from_right", 0.3)
    build.panel("other", box, colour)
    build.put("other/name", label(player["name"], 42, 490, colour, "left", wrap=24), box.left + 50, box.y)
    build.put("other/money", label(player["money_text"], 46, 250, "gold", "right"), box.right - 50, box.y)
