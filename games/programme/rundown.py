"""An episode's run of show: its rows in order, with the time planned for each."""

from typing import Literal, NamedTuple

from games.engine.game import Game
from games.rounds.base import RoundRules
from games.shows.plan import CLOSING, INTRO, WINNER, seconds_in
from games.shows.show import Fixture, Show, fixture


class Row(NamedTuple):
    id: str
    segment: str
    title: str
    planned: int | None  # milliseconds
    state: Literal["to_come", "done", "dropped"]  # the row that is on air is still to come, until it has its result
    rules: RoundRules | None = None
    is_break: bool = False


def planned_length(show: Show) -> int | None:
    """Without its breaks. A plan that gives no length is as long as its segments, if they all have a time."""
    plan = show.plan
    if plan.length:
        return seconds_in(plan.length) * 1000
    is_whole = plan.times.keys() == show.timed_segments().keys()
    return sum(map(seconds_in, plan.times.values())) * 1000 if is_whole else None


def rundown(game: Game) -> list[Row]:
    """With any rounds that a tie has added. A break is dropped with the round that it was to follow."""
    breaks, rows = game.show.breaks(game.seats), list[Row]()
    for row in _segments(game):
        rows.append(row)
        if placed := breaks.get(row.id):
            ahead = row.state == "to_come" or row.id == game.row
            state: Literal["to_come", "done", "dropped"] = "to_come" if ahead else "dropped"
            if placed.id in game.breaks_taken:
                state = "done"
            rows.append(Row(placed.id, placed.id, placed.title, placed.seconds * 1000, state, is_break=True))
    return rows


def _segments(game: Game) -> list[Row]:
    show, titles = game.show, game.show.segments()
    times = {segment: seconds_in(length) * 1000 for segment, length in show.plan.times.items()}

    def plain(segment: str, done: bool) -> Row:
        return Row(segment, segment, titles[segment], times.get(segment), "done" if done else "to_come")

    def of_round(due: Fixture, planned: bool = True) -> Row:
        time = times.get(due.rules.id) if planned else None
        # The time of a round that is played several times is shared between its playings.
        row = Row(due.id, due.rules.id, due.title, time and time // due.rules.times(game.seats), "to_come", due.rules)
        if game.skipped_named(due.id):
            return row._replace(state="dropped")
        played = game.round_named(due.id)
        return row._replace(state="done") if played and played.paid else row

    # The introduction and the winner have no result. They are over once their break has begun.
    left_behind = bool(game.interval and game.interval.moves_on)
    match = game.fixtures
    usual = {due.id for due in match}
    extra = [Fixture(r.id, r.title, r.part, r.rules) for r in game.rounds if r.id not in usual and r.part != "bonus"]
    return [
        plain(INTRO, done=left_behind or game.phase not in ("title", "meet")),
        *map(of_round, match),
        *(of_round(due, planned=False) for due in extra),
        plain(WINNER, done=game.winner is not None and (left_behind or game.phase != "winner")),
        *([of_round(fixture(show.bonus, "bonus"))] if show.bonus else []),
        plain(CLOSING, done=False),
    ]
