"""The programme clock, folded from the times of a log's entries. Every time is in milliseconds.

It stops for breaks and stop-downs. It does not go back for an undo, since that time has been on air.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from games.engine.episode import GAME_KINDS, Episode
from games.engine.game import Game
from games.shows.plan import CLOSING, seconds_in
from games.views.types import Mode, State

_IN_PROGRAMME: Final = ("live", "hall_of_fame")


class Timing(NamedTuple):
    at: int  # the moment that it has been brought up to
    game: Game
    mode: Mode
    ran: Mapping[str, int]  # for each row
    held: Mapping[str, int]
    clock: int = 0
    idle: int = 0  # how much of the clock has run since the game last changed

    @property
    def held_now(self) -> bool:
        """A break runs on whatever the board shows, because the advertisements do."""
        return self.mode not in _IN_PROGRAMME and self.game.stage != "break"

    @property
    def in_row(self) -> int:
        return self.ran.get(self.game.row, 0)

    @property
    def break_left(self) -> int | None:
        """Below zero once the break has overrun."""
        if self.game.stage != "break":
            return None
        planned = next(each for each in self.game.show.breaks(self.game.seats).values() if each.id == self.game.row)
        return planned.seconds * 1000 - self.in_row

    def counted_down(self, state: State) -> State:
        """The state, with the whole seconds that are left of a break."""
        left = self.break_left
        return state if left is None else {**state, "countdown": max(0, -(-left // 1000))}

    @property
    def next_tick(self) -> int | None:
        """When the countdown next changes."""
        left = self.break_left
        return self.at + (left - 1) % 1000 + 1 if left and left > 0 else None

    @property
    def closing_left(self) -> int:
        """Once the game is finished, the programme runs on until its closing has had the planned time."""
        if not self.game.finished or self.game.struck or self.held_now:
            return 0
        return max(0, seconds_in(self.game.show.plan.times.get(CLOSING, "0:00")) * 1000 - self.in_row)

    def until(self, at: int) -> "Timing":
        """As it stands later, with nothing new in the log."""
        game, passed = self.game, max(0, at - self.at)
        if game.finished:
            passed = min(passed, self.closing_left)
        if self.held_now:
            return self._replace(at=at, held={**self.held, game.row: self.held.get(game.row, 0) + passed})
        on_clock = 0 if game.stage == "break" else passed
        ran = {**self.ran, game.row: self.in_row + passed}
        return self._replace(at=at, ran=ran, clock=self.clock + on_clock, idle=self.idle + on_clock)


def timed(timing: Timing | None, episode: Episode, at: int) -> Timing:
    """The timing after the episode's latest entry, which was made at `at`."""
    if timing is None:
        return Timing(at, episode.game, episode.start.get("output", "live"), {}, {})
    timing, entry = timing.until(at), episode.entry
    if entry["kind"] == "output":
        return timing._replace(mode=entry["mode"])
    if entry["kind"] not in GAME_KINDS:
        return timing
    if "break_start" in episode.change.cues:
        timing = _afresh(timing, episode.game.row)
    return timing._replace(game=episode.game, idle=0)


def _afresh(timing: Timing, row: str) -> Timing:
    """A break that was begun by mistake, and undone, has its whole length. The false start was programme time."""
    lost = timing.ran.get(row, 0)
    ran = {**timing.ran, row: 0, timing.game.row: timing.in_row + lost}
    return timing._replace(ran=ran, clock=timing.clock + lost)
