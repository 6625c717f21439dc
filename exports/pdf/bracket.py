"""A tournament's bracket, on as many pages as it needs."""

from collections.abc import Iterator
from datetime import date
from typing import Final

from exports.pdf.paper import GOLD, INK, MUTED, RULE, TINT, Stationery
from games.tournaments.chart import Chart, chart
from games.tournaments.posters import Coverage
from games.views.posters import PosterMatch
from models.office.history import day_text

_MOST_ROWS: Final = 40
_MOST_STAGES: Final = 5
_MOST_PITCH: Final = 9  # millimetres


def bracket_paper(coverage: Coverage, aired_by: date | None) -> Stationery:
    paper = Stationery(f"{coverage.name} · Bracket", landscape=True)
    matches, winner = {match["number"]: match for match in coverage.matches()}, coverage.bracket.winner
    facts = [f"Won by {coverage.names[winner]}"] if winner else []
    facts += [f"as aired by {day_text(aired_by.isoformat())}"] if aired_by else []
    for last, shown in _pages(matches, len(matches)):
        part = "Bracket" if last == len(matches) else f"The way to {matches[last]['title']}"
        paper.letterhead(part, coverage.name, facts)
        _draw(paper, matches, shown)
    return paper


def _pages(matches: dict[int, PosterMatch], last: int) -> Iterator[tuple[int, Chart]]:
    """What does not fit is on later pages, one for each match that is cut off from those that lead to it."""
    charts = (chart(matches, last, stages) for stages in range(_MOST_STAGES, 0, -1))
    shown = next(each for each in charts if each.height <= _MOST_ROWS)
    if (matches[last]["stage"] > _MOST_STAGES) and len(shown.stages) > 3:
        shown = chart(matches, last, 3)
    yield last, shown
    for number in sorted(shown.middles):
        cut_off = [row["source"] for row in matches[number]["rows"] if row["source"] not in (0, *shown.middles)]
        for each in cut_off if number == last else [number] if cut_off else []:
            yield from _pages(matches, each)


def _draw(paper: Stationery, matches: dict[int, PosterMatch], shown: Chart) -> None:
    top = paper.y + 6
    pitch, across = min(_MOST_PITCH, (paper.h - 20 - top) / shown.height), paper.epw / max(3, len(shown.stages))
    width, size = across - 8, min(10.5, pitch * 2.2)
    paper.set_auto_page_break(False)
    for number, middle in shown.middles.items():
        match = matches[number]
        x = paper.l_margin + (match["stage"] - shown.stages[0]) * across
        if number == min(other for other in shown.middles if matches[other]["stage"] == match["stage"]):
            paper.style(8.5, MUTED, bold=True)
            paper.set_xy(x, top - 7)
            paper.cell(width, 5, paper.legible(match["heading"].upper()))
        for place, row in enumerate(match["rows"]):
            y, won = top + (middle + place - len(match["rows"]) / 2) * pitch, row["state"] == "won"
            paper.set_line_width(0.25)
            paper.set_draw_color(MUTED)
            if row["source"] in shown.middles:
                start, end = top + shown.middles[row["source"]] * pitch, y + pitch / 2
                paper.polyline([(x - 8, start), (x - 4, start), (x - 4, end), (x, end)])
            paper.set_draw_color(RULE)
            paper.set_fill_color(TINT if won else "#ffffff")
            paper.rect(x, y, width, pitch, "DF")
            if won:
                paper.set_fill_color(GOLD)
                paper.rect(x, y, 0.9, pitch, "F")
            paper.style(size * 0.8, MUTED)
            paper.set_xy(x + 1, y)
            paper.cell(6, pitch, row["number"], align="C")
            name = paper.legible(f"{row['name']} ({row['text']})" if row["text"] else row["name"])
            paper.style(size, MUTED if row["state"] == "out" else INK, bold=won)
            paper.set_font_size(min(size, size * (width - 9) / max(1, paper.get_string_width(name))))
            paper.cell(width - 8, pitch, name)
