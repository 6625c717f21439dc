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
    chance = (
        ("Royal flush", report["bonus"]["royal"])
        if report["bonus"]
        else ("Champion wins", report["match"]["wins"][0]["value"])
    )
    return [
        Headline("Average episode", money(round(costs["episode"]["mean"]["value"]))),
        Headline("Average season", money(round(costs["season"]["mean"]["value"]))),
        Headline(chance[0], percent(chance[1])),
    ]


def sheet(show: Show, report: Report) -> list[Section]:
    bonus = [bonus_sheet(show, report["bonus"])] if report["bonus"] else []
    return [_cost(show, report), *bonus, _match(report["match"])]


def _chart(title: str, note: str, rows: Iterable[tuple[str, Any]], write: Callable[[float], str] = percent) -> Chart:
    """Each row's figure is exact, or an estimate with its error."""
    figures = [(label, each if isinstance(each, Mapping) else {"value": each}) for label, each in rows]
    longest = max(figure["value"] for _, figure in figures) or 1
    bars = [
        Bar(
            label, write(each["value"]), f"± {write(each['error'])}" if "error" in each else "", each["value"] / longest
        )
        for label, each in figures
    ]
    return Chart(title, note, bars)


def _whole(amount: float) -> int:
    """A small error is still an error, so it is never written as none."""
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


def bonus_sheet(show: Show, odds: Report) -> Section:
    voice = show.voice()
    endings = [("Royal flush", odds["royal"]), ("STOP", odds["stop"]), ("Out of picks", odds["out_of_picks"])]
    picks = [(f"Pick {pick}", chance) for pick, chance in odds["royal_by_pick"].items()]
    prizes = [
        (
            voice.score(band[0]) + f" to {voice.score(band[-1])}" * (len(band) > 1),
            sum(odds["prizes"][str(prize)] for prize in band),
        )
        for band in _bands([int(prize) for prize in odds["prizes"]])
    ]
    charts = [
        _chart("How it ends", f"A royal flush is exactly {odds['royal_exactly']}.", endings),
        _chart("A royal flush on each pick", "", picks),
        _chart("The prize", f"The average is {voice.score(round(odds['mean_prize']))}.", prizes),
    ]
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
