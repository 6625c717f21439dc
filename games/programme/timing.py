"""The programme clock, folded from the times of a log's entries. Every time is in milliseconds.

It stops for breaks and stop-downs. It does not go back for an undo, since that time has been on air.
"""

from collections.abc import Mapping
from typing import Final, NamedTuple

from games.engine.episode import GAME_KINDS, Episode
from games.engine.game import Game
from games.shows.plan import CLOSING, seconds_in
from games.views.types import Mode, State

# Once an episode is over, a silence this long means that the cameras have stopped. A ruling may come days later.
WRAP: Final = 5 * 60_000
_IN_PROGRAMME: Final = ("live", "hall_of_fame")


class Timing(NamedTuple):
    at: int  # the moment that it has been brought up to
    game: Game
    mode: Mode
    ran: Mapping[str, int]  # for each row
    held: Mapping[str, int]
    clock: int = 0
    idle: int = 0  # how much of the clock has run since the game last changed
    credits_end: int = 0  # how far into the closing they have finished rolling
    after_end: int = 0  # how long ago the clock ended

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
        """Once the game is finished, the programme runs on for its closing's planned time, and for its credits."""
        if not self.game.finished or self.game.struck or self.held_now:
            return 0
        planned = seconds_in(self.game.show.plan.times.get(CLOSING, "0:00")) * 1000
        return max(0, max(planned, self.credits_end) - self.in_row)

    def until(self, at: int) -> "Timing":
        """As it stands later, with nothing new in the log."""
        passed = max(0, at - self.at)
        counted = min(passed, self.closing_left) if self.game.finished else passed
        return self.run_on(counted)._replace(at=at, after_end=self.after_end + passed - counted)

    def run_on(self, passed: int) -> "Timing":
        game = self.game
        if self.held_now:
            return self._replace(held={**self.held, game.row: self.held.get(game.row, 0) + passed})
        on_clock = 0 if game.stage == "break" else passed
        ran = {**self.ran, game.row: self.in_row + passed}
        return self._replace(ran=ran, clock=self.clock + on_clock, idle=self.idle + on_clock)


def timed(timing: Timing | None, episode: Episode, at: int) -> Timing:
    """The timing after the episode's latest entry, which was made at `at`."""
    if timing is None:
        return Timing(at, episode.game, episode.start.get("output", "live"), {}, {})
    timing, entry = timing.until(at), episode.entry
    if entry["kind"] == "output":
        timing = timing._replace(mode=entry["mode"])
    if timing.game.finished:
        timing = _with_credits(timing, episode)
    if entry["kind"] not in GAME_KINDS:
        return timing
    if "break_start" in episode.change.cues:
        timing = _afresh(timing, episode.game.row)
    return timing._replace(game=episode.game, idle=0, after_end=0)


def _with_credits(timing: Timing, episode: Episode) -> Timing:
    """Credits that come up after the closing's time show that the programme had not ended."""
    rolling = next((graphic for graphic in episode.graphics if graphic["type"] == "credits"), None)
    if rolling is None:
        return timing._replace(credits_end=0)
    if episode.entry["kind"] != "graphic" or episode.entry["type"] != "credits" or timing.after_end >= WRAP:
        return timing
    timing = timing.run_on(timing.after_end)
    return timing._replace(credits_end=timing.in_row + rolling["seconds"] * 1000, after_end=0)


def _afresh(timing: Timing, row: str) -> Timing:
    """A break that was begun by mistake, and undone, has its whole length. The false start was programme time."""
    lost = timing.ran.get(row, 0)
    ran = {**timing.ran, row: 0, timing.game.row: timing.in_row + lost}
    return timing._replace(ran=ran, clock=timing.clock + lost)
