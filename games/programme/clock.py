"""How the programme stands against its plan, for the operator and the host. Every time is in milliseconds."""

from typing import Literal

from typing_extensions import TypedDict

from games.engine.episode import Episode
from games.programme.forecast import Pace, time_left
from games.programme.rundown import Row, planned_length, rundown
from games.programme.timing import Timing


class RowView(TypedDict):
    id: str
    title: str
    is_break: bool
    state: Literal["done", "on_air", "to_come", "dropped"]
    planned: int | None
    ran: int
    expected: int  # what it will have run by its end


class ProgrammeView(TypedDict):
    clock: int  # it stops for holds and breaks
    stopped: Literal["hold", "break"] | None
    length: int | None  # as planned
    expected: int  # what the clock will read at the end
    over: int | None  # `expected` less `length`, so below zero for under
    finish: int  # the time of day at the end, with the breaks, since 1970
    rows: list[RowView]


def programme_view(episode: Episode, timing: Timing, pace: Pace) -> ProgrammeView:
    game = episode.game
    planned = rundown(game)
    left = {row.id: time_left(row, episode, timing, pace) for row in planned}
    expected = timing.clock + sum(left[row.id] for row in planned if not row.is_break)
    length = planned_length(game.show)

    def view(row: Row) -> RowView:
        ran = timing.ran.get(row.id, 0)
        return {
            "id": row.id,
            "title": row.title,
            "is_break": row.is_break,
            "state": "on_air" if row.id == game.row and not game.struck else row.state,
            "planned": row.planned,
            "ran": ran,
            "expected": ran + left[row.id],
        }

    return {
        "clock": timing.clock,
        "stopped": "break" if game.stage == "break" else "hold" if timing.held_now else None,
        "length": length,
        "expected": expected,
        "over": None if length is None else expected - length,
        "finish": timing.at + sum(left.values()),
        "rows": list(map(view, planned)),
    }
