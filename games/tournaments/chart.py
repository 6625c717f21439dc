"""Where each match of a bracket goes, for the board and for paper."""

from collections.abc import Container, Mapping
from typing import Final, NamedTuple

from games.views.posters import PosterMatch

GAP: Final = 0.5  # between matches, in rows


class Chart(NamedTuple):
    middles: dict[int, float]  # each match's, in rows from the top
    height: float
    stages: range


def chart(matches: Mapping[int, PosterMatch], last: int, stages: int, only: Container[int] | None = None) -> Chart:
    """A match and those that lead to it, over at most so many stages. With `only`, no others are included."""
    middles: dict[int, float] = {}
    first_stage, foot = matches[last]["stage"] - stages + 1, 0.0

    def place(number: int) -> float:
        nonlocal foot
        match = matches[number]
        earlier = [row["source"] for row in match["rows"] if row["source"] and match["stage"] > first_stage]
        if found := [place(source) for source in earlier if only is None or source in only]:
            middles[number] = (found[0] + found[-1]) / 2
        else:
            middles[number] = foot + len(match["rows"]) / 2
            foot += len(match["rows"]) + GAP
        return middles[number]

    place(last)
    top = min(middle - len(matches[number]["rows"]) / 2 for number, middle in middles.items())
    foot = max(middle + len(matches[number]["rows"]) / 2 for number, middle in middles.items())
    shown = range(min(matches[number]["stage"] for number in middles), matches[last]["stage"] + 1)
    return Chart({number: middle - top for number, middle in middles.items()}, foot - top, shown)


def path_to_final(matches: Mapping[int, PosterMatch], number: int) -> list[int]:
    leads_to = {row["source"]: match["number"] for match in matches.values() for row in match["rows"]}
    path = [number]
    while path[-1] in leads_to:
        path.append(leads_to[path[-1]])
    return path
