"""A tournament's bracket: the whole of it where that can be read, and otherwise the part in play."""

from functools import partial
from typing import Final

from display.art import tournament
from display.pieces import Layer
from display.scenes.banners import Banner
from display.scenes.blocks import on_wall
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.rankings import under_headline
from display.scenes.scene import Scene, Situation
from games.tournaments.chart import Chart, chart, path_to_final
from games.views.posters import Poster, PosterMatch

LEAST_ROW, MOST_ROW, MOST_TALL_ROW = 38, 96, 120
LEAST_COLUMN, MOST_COLUMN = 300, 620
HEADING: Final = 46


def scene(now: Situation, poster: Poster) -> Scene:
    matches = {match["number"]: match for match in poster["matches"]}
    draw = on_wall(partial(_bracket, poster, matches))
    to_come = matches.get(poster["up_next"])
    note = f"{now.word('up_next')}: {to_come['title']}" if to_come else ""
    banner = Banner(poster["title"].upper(), tournament.trophy(190), note=note)
    return Scene("bracket", under_headline(poster["title"], draw), header=False, cards=draw, banner=banner)


def _part_in_play(poster: Poster, matches: dict[int, PosterMatch], box: Box) -> Chart:
    """It always holds the last winner and the seat that they have won."""
    path = path_to_final(matches, poster["latest"] or poster["up_next"] or len(matches))
    whole = chart(matches, path[-1], matches[path[-1]]["stage"])
    parts = [chart(matches, path[:stages][-1], stages) for stages in (3, 2)]
    for each in (whole, *parts):
        if box.height / each.height >= LEAST_ROW and box.width / len(each.stages) >= LEAST_COLUMN:
            return each
    return chart(matches, path[:2][-1], 2, only=path)


def _bracket(poster: Poster, matches: dict[int, PosterMatch], build: Builder, box: Box) -> None:
    _, body = box.inset(-10, -14).rows(HEADING, REST, gap=0)
    shown = _part_in_play(poster, matches, body)
    pitch = min(MOST_ROW if box.aspect > 1 else MOST_TALL_ROW, body.height / shown.height)
    across = min(MOST_COLUMN, (box.width + 40) / len(shown.stages))
    gap, top = round(across * 0.14), body.y - shown.height * pitch / 2
    width = round(across - gap)
    columns = dict(zip(shown.stages, spread(len(shown.stages), across, box.x), strict=True))

    def seat(number: int, place: int) -> tuple[float, float]:
        match = matches[number]
        return columns[match["stage"]], top + (shown.middles[number] + place + 0.5 - len(match["rows"]) / 2) * pitch

    for number in shown.middles:
        match = matches[number]
        build.enter("fade", 0.15 * (match["stage"] - shown.stages[0]))
        build.caps(f"stage/{match['stage']}", match["heading"], seat(number, 0)[0], top - 26, 23, width, "gold")
        for place, row in enumerate(match["rows"]):
            (x, y), source = seat(number, place), row["source"]
            plate = partial(tournament.plate, width, round(pitch - 5), row["number"], row["name"], row["text"])
            won_at = _winning_place(matches[source]) if source in shown.middles else None
            if source in shown.middles:
                start = top + shown.middles[source] * pitch if won_at is None else seat(source, won_at)[1]
                # Lines from further away turn later, so that none lies over another.
                turn = 0.8 - 0.6 * min(place, len(match["rows"]) - 1 - place) / max(1, len(match["rows"]) // 2)
                line = tournament.link(gap, round(y - start), min(turn, 0.5), "quiet" if won_at is None else "gold")
                build.put(f"{number}/{place}/link", line, x - across / 2, (start + y) / 2, Layer.PANEL)
            if source == poster["latest"] and won_at is not None:
                empty = tournament.plate(width, round(pitch - 5), "", "", "", "")
                build.put(f"{number}/{place}/seat", empty, x, y, Layer.PANEL)
                name = f"{build.group}/moving up from {source}"
                # It rests in the match that it won, and then flies as a card does, which takes a change of width.
                before = build.card(name, plate("lit"), "up", *seat(source, won_at), width - 1)
                build.add(build.card(name, plate("lit"), "up", x, y, width)._replace(via=before, pause=0.9))
            else:
                look = row["state"] or ("next" if number == poster["up_next"] else "")
                build.put(f"{number}/{place}", plate(look), x, y)


def _winning_place(match: PosterMatch) -> int | None:
    return next((place for place, row in enumerate(match["rows"]) if row["state"] == "won"), None)
