"""The as-run report: each row of the run of show as it was planned, and as it went out. Times are milliseconds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine.game import Game
from games.programme.rundown import Row, planned_length, rundown
from games.programme.timing import Timing


class Line(NamedTuple):
    id: str
    title: str
    starts: int | None  # since the episode went on air
    planned: int | None
    actual: int | None
    held: int = 0  # its stop-downs, which are no part of `actual`
    note: str = ""
    is_break: bool = False

    @property
    def over(self) -> int | None:
        return None if self.planned is None else (self.actual or 0) - self.planned


class AsRun(NamedTuple):
    lines: list[Line]
    programme: Line
    breaks: Line
    graphics: list[Line]


def as_run(games: Sequence[Game], timing: Timing, starts: Mapping[str, int], graphics: list[Line]) -> AsRun:
    """`games` are all that the programme went through, and `timing` is as it stood at its end."""
    rows, first = {row.id: row for row in rundown(timing.game)}, games[0]
    for game in games:
        if game.row not in rows:  # It was played, and then undone or set aside.
            rows[game.row] = next(row for row in rundown(game) if row.id == game.row)._replace(state="dropped")
    earlier = {row.id for row in rundown(first) if row.state != "to_come"} if first.interval else set()
    lines = [
        Line(
            *(row.id, row.title, starts.get(row.id), row.planned),
            *(timing.ran.get(row.id, 0) if row.id in starts else None, timing.held.get(row.id, 0)),
            *(_note(row, row.id in starts, timing.game), row.is_break),
        )
        for row in rows.values()
        if row.id in starts or row.id not in earlier
    ]
    breaks = [line for line in lines if line.is_break]
    planned, actual = sum(line.planned or 0 for line in breaks), sum(line.actual or 0 for line in breaks)
    return AsRun(
        lines,
        Line("programme", "Programme", None, planned_length(first.show), timing.clock, sum(timing.held.values())),
        Line("breaks", "Breaks", None, planned, actual, is_break=True),
        graphics,
    )


def _note(row: Row, began: bool, game: Game) -> str:
    if row.state == "dropped":
        return "Stopped, and paid nothing" if began else "Not taken" if row.is_break else "Not played"
    if row.state == "done" or (row.id == game.row and game.finished and not game.struck):
        return ""
    if game.continued:
        return "To be continued"
    return "Unfinished" if began else "Not reached"
