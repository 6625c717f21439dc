"""An odds report in words and bars. The terminal and the editor both lay out this one sheet."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Final, NamedTuple

from games.odds.planning import MEASURES
from games.odds.report import Report
from games.shows.show import Show
from games.wording.prose import counted, percent

_MOST_BARS: Final = 12


class Bar(NamedTuple):
    label: str
    text: str
    error: str
    length: float  # as a share of the chart's longest


class Chart(NamedTuple):
    title: str
    note: str
    bars: list[Bar]


class Section(NamedTuple):
    title: str
    note: str
    charts: list[Chart]


class Headline(NamedTuple):
    label: str
    text: str


def headlines(show: Show, report: Report) -> list[Headline]:
    """The few figures that a producer watches while changing a show."""
    money, costs = show.voice().money, report["cost"]
    charts = show.bonus.exact_odds().charts() if show.bonus else []
    label, chance = (
        next(iter(charts[0][2].items())) if charts else ("Champion wins", report["match"]["wins"][0]["value"])
    )
    return [
        Headline("Average episode", money(round(costs["episode"]["mean"]["value"]))),
        Headline("Average season", money(round(costs["season"]["mean"]["value"]))),
        Headline(label, percent(float(chance))),
    ]


def sheet(show: Show, report: Report) -> list[Section]:
    bonus = [bonus_sheet(show)] if report["bonus"] else []
    return [_cost(show, report), *bonus, _match(report["match"])]


def _chart(title: str, note: str, rows: Iterable[tuple[str, Any]], write: Callable[[float], str] = percent) -> Chart:
    """Each row's figure is exact, or an estimate with its error."""
    figures = [(label, each if isinstance(each, Mapping) else {"value": float(each)}) for label, each in rows]
    longest = max(figure["value"] for _, figure in figures) or 1
    bars = [
        Bar(
            label, write(each["value"]), f"± {write(each['error'])}" if "error" in each else "", each["value"] / longest
        )
        for label, each in figures
    ]
    return Chart(title, note, bars)


def _whole(amount: float) -> int:
    """Rounds to a whole amount, but never rounds a real sampling error down to 0."""
    return 1 if 1e-6 < amount < 1 else round(amount)


def _cost(show: Show, report: Report) -> Section:
    costs, voice = report["cost"], show.voice()
    if not costs["episode"]["upper_bound"]:
        return Section("Cost", "This show pays no money.", [])
    charts = [
        _chart(title, "", [(label, cost[key]) for key, label in MEASURES.items()], lambda x: voice.money(_whole(x)))
        for title, cost in (
            ("One episode", costs["episode"]),
            (f"A season of {counted(costs['season']['episodes'], 'episode')}", costs["season"]),
        )
    ]
    note = "The cost passes the 95th percentile 1 time in 20, and the 99th 1 time in 100. ± is one standard error."
    if costs["each_replay_at_most"]:
        most = voice.money(costs["each_replay_at_most"])
        note += f" Each round played again to break a tie can add up to {most} to the upper bound."
    return Section("Cost", note, charts)


def bonus_sheet(show: Show) -> Section:
    assert show.bonus
    score, exact = show.voice().score, show.bonus.exact_odds()
    prizes = [
        (f"{score(band[0])} to {score(band[-1])}" if band[1:] else score(band[0]), sum(exact.prizes[p] for p in band))
        for band in _bands(list(exact.prizes))
    ]
    charts = [_chart(title, note, chances.items()) for title, note, chances in exact.charts()]
    charts.append(_chart("The prize", f"The average is {score(round(exact.mean_prize))}.", prizes))
    return Section("Bonus round", "Worked out exactly.", charts)


def _bands(prizes: list[int]) -> list[list[int]]:
    """Joins the neighbours that are closest in proportion, until a chart can hold them."""
    bands = [[prize] for prize in prizes]
    while len(bands) > _MOST_BARS:
        at = max(range(len(bands) - 1), key=lambda at: bands[at][0] / bands[at + 1][-1])
        bands[at : at + 2] = [bands[at] + bands[at + 1]]
    return bands


def _match(match: Report) -> Section:
    seats = [(f"Seat {seat + 1}" if seat else "Champion’s seat", wins) for seat, wins in enumerate(match["wins"])]
    charts = [_chart("Who wins", f"{percent(match['tied']['value'])} of matches are tied at first.", seats)]
    charts += [
        _chart(played["title"], f"{played['counts']}.", [(each["label"], each) for each in played["outcomes"]])
        for played in match["rounds"]
        if played["outcomes"]
    ]
    return Section(
        "The match", f"{match['simulated']:,} played by the computer, with {match['players']} players.", charts
    )
