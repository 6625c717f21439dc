"""Who is up next, the leaderboard, and a tournament's winner."""

import math
from functools import partial

from display.art import panels, tournament
from display.art.lettering import figure, headline, label
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import Block, block, column, fitted, on_wall, row, scaled, tilings
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.match import versus
from display.scenes.names import short_names
from display.scenes.rankings import under_title
from display.scenes.scene import Scene, Situation, seat_colour
from display.scenes.titles import nothing, title
from games.views.posters import Poster, PosterRow


@block
def _tag(build: Builder, box: Box, name: str, text: str) -> None:
    build.enter("drop")
    build.tag(name, text, box.x, box.y, box.height * 0.45, box.width)


def up_next(now: Situation, poster: Poster) -> Scene:
    players, heading = poster["rows"], now.word("up_next").upper()
    which = _tag(1000, 72, "match", f"{poster['title']} · {poster['heading']}")
    names = short_names([player["name"] for player in players], 22 if len(players) == 2 else 14)
    arrangements: list[Block]
    if len(players) == 2:
        first, second = (_entrant(700, 450, seat, player) for seat, player in enumerate(players))
        arrangements = [row(first, versus(270, 130), second), column(first, versus(270, 130), second, gap=44)]
        words, note = f" {now.word('versus').lower()} ".join(names), f"{poster['title']} · {poster['heading']}"
    else:
        tiles = [scaled(_entrant(700, 450, seat, player), 0.6) for seat, player in enumerate(players)]
        arrangements, words, note = tilings(tiles, gap=16), poster["heading"].upper(), " · ".join(names)
    whole = fitted(*(column(title(1000, 170, heading), which, each) for each in arrangements), most=1.1)
    banner = Banner(words, tournament.trophy(190), now.word("up_next"), note, ink="text")
    cards = fitted(*(column(scaled(which, 1.2), each) for each in arrangements))
    return Scene("up_next", whole, header=False, cards=on_wall(cards, 220 * len(players)), banner=banner)


@block
def _entrant(build: Builder, box: Box, seat: int, player: PosterRow) -> None:
    _, panel = box.rows(64, REST, gap=0)
    build.enter("from_right" if seat % 2 else "from_left", 0.3 + seat * 0.1)
    build.panel(f"{seat}/panel", panel, seat_colour(seat), True)
    seed = panels.medal(128, text=player["number"], colour=seat_colour(seat))
    build.put(f"{seat}/seed", seed, box.x, panel.top, Layer.BADGE)
    name = headline(player["name"], 84, 600, "text", "display", wrap=40)
    build.put(f"{seat}/name", name, box.x, panel.y + (-16 if player["text"] else 14))
    build.put(f"{seat}/record", label(player["text"], 38, 600, "gold"), box.x, panel.y + 116)


def leaderboard(now: Situation, poster: Poster) -> Scene:
    draw, first = on_wall(partial(_leaders, poster), 170 + 100 * len(poster["rows"])), poster["rows"][:1]
    note = " · ".join(
        (poster["title"], *(f"{each['name']}, {each['text']}" for each in first if each["state"] == "won"))
    )
    banner = Banner(now.word("leaderboard").upper(), tournament.trophy(190), note=note)
    whole = under_title("leaderboard", draw)
    return Scene(f"leaderboard {first}", whole, header=False, cards=draw, banner=banner)


def _leaders(poster: Poster, build: Builder, box: Box) -> None:
    leaders, (above, box) = poster["rows"], box.inset(0, -8).rows(40, REST, gap=14)
    if not leaders:
        return

    def type_size(columns: int) -> float:
        return min(box.height / math.ceil(len(leaders) / columns), box.width / columns / 8, 100)

    columns = max((1, 2, 3), key=type_size)
    rows = math.ceil(len(leaders) / columns)
    pitch = min(100, box.height / rows)
    across = min(1200, (box.width + 20) / columns)
    top = box.y - rows * pitch / 2
    build.caps("name", poster["title"], box.x, above.y + top - box.top, 26, box.width, "gold")
    names = short_names([leader["name"] for leader in leaders], max(22, round(across / 28)))
    for rank, (leader, name) in enumerate(zip(leaders, names, strict=True)):
        build.enter("rise", 0.1 + rank * 0.03)
        look = "lit" if leader["state"] == "won" else ""
        place = leader["number"] or "•"  # Those who are still in have no place yet.
        art = tournament.plate(round(across - 20), round(pitch * 0.91), place, name, leader["text"], look, 21, 0.5)
        build.put(f"{rank}", art, spread(columns, across, box.x)[rank // rows], top + (rank % rows + 0.5) * pitch)


def trophy(now: Situation, poster: Poster) -> Scene:
    [winner] = poster["rows"]
    cup, role = _cup(560, 560), _tag(900, 84, "role", now.word("tournament_winner"))

    def words(width: float) -> Block:
        return column(title(width, 130, poster["title"].upper()), role, _winner(width, 400, winner), gap=18)

    whole = fitted(row(scaled(cup, 1.3), words(1060), gap=0), column(scaled(cup, 1.4), words(1000)), most=1)
    note = f"{poster['title']} · {winner['text']}"
    banner = Banner(winner["name"], tournament.trophy(210), now.word("tournament_winner"), note, ink="text", rays=True)
    return Scene("trophy", whole, header=False, cards=nothing, banner=banner, confetti=True)


@block
def _cup(build: Builder, box: Box) -> None:
    build.burst(box.sized(200, 200))
    build.enter("rise", 0.1)
    build.put("cup", tournament.trophy(box.height * 0.94), box.x, box.y, Layer.BADGE)


@block
def _winner(build: Builder, box: Box, winner: PosterRow) -> None:
    name, record = box.rows(REST, 110, gap=10)
    build.enter("slam", 0.5)
    build.put("name", headline(winner["name"], 170, box.width - 60, "text", wrap=84), box.x, name.y)
    build.enter("fade", 1)
    build.panel("record/panel", record.sized(680, 110), "gold")
    build.put("record", figure(winner["text"], 48, 560), box.x, record.y)
