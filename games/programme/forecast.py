"""How long a programme will take, from the moves that are left and the pace at which this show makes them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from random import Random
from statistics import mean, median
from typing import Final, NamedTuple

from games.engine.episode import Episode, Step
from games.engine.game import Game
from games.programme.rundown import Row, rundown
from games.programme.timing import Timing
from games.rounds.base import RoundRules
from games.rounds.base.play import Seating
from games.shows.plan import CLOSING, INTRO, WINNER
from games.shows.show import Show

Pace = Mapping[str, int]  # milliseconds a move, by segment

_PRESSES: Final = {INTRO: 2, WINNER: 1, CLOSING: 1}
_PRESSES_IN_ROUND: Final = 3  # Next deals it, pays it and leaves it
# For a show that has no past and no plan.
_USUAL_PACE: Final = {INTRO: 35_000, WINNER: 30_000, CLOSING: 0}
_USUAL_MOVE, _USUAL_FORCED_MOVE = 10_000, 3000
_TRIALS: Final = 5
_typical: dict[tuple[str, int], int] = {}


def moves_in(rules: RoundRules, seats: int) -> int:
    """How many moves the round usually takes, found by letting the computer play it."""
    key = rules.model_dump_json(), seats
    if key not in _typical:
        rng = Random(0)
        _typical[key] = round(mean(_trial(rules, seats, rng) for _ in range(_TRIALS))) + _PRESSES_IN_ROUND
    return _typical[key]


def _trial(rules: RoundRules, seats: int, rng: Random) -> int:
    seating = Seating((0,) * seats, 0, 0)
    deal = rules.deal(seating, rng)
    table, moves = rules.open(deal, seating), 0
    while table.turn is not None:
        table, moves = rules.apply(table, rules.advise(table, rng), deal), moves + 1
    return moves


def _moves_made(episode: Episode, only_row: str | None = None) -> Counter[str]:
    """The moves that stand, by the row that they were made in. With `only_row`, just the latest stretch of that."""
    made: Counter[str] = Counter()
    step: Step = episode.step
    while step.before and only_row in (None, step.before.game.row):
        # A recap's time belongs to the row that it leads into, and so makes that row's moves a little slower.
        made[step.before.game.row] += step.entry["kind"] == "move" and step.before.game.interval is None
        step = step.before
    return made


def pace_of(episode: Episode, timing: Timing) -> Pace:
    """What a finished episode teaches. The computer's pace, and half of a continued match, teach nothing."""
    if episode.game.stage != "closing" or episode.computers or "continues" in episode.start:
        return {}
    made, ran, moves = _moves_made(episode), Counter[str](), Counter[str]()
    for row in rundown(episode.game):
        if row.state == "done" and made[row.id]:
            ran[row.segment] += timing.ran.get(row.id, 0)
            moves[row.segment] += made[row.id]
    return {segment: ran[segment] // moves[segment] for segment in moves}


def learnt(paces: Iterable[Pace]) -> Pace:
    """The median, so that one episode with a long unmarked stop does not count."""
    seen = defaultdict(list)
    for pace in paces:
        for segment, each in pace.items():
            seen[segment].append(each)
    return {segment: round(median(each)) for segment, each in seen.items()}


class Effort(NamedTuple):
    moves: int
    each: float  # milliseconds

    @property
    def time(self) -> int:
        return round(self.moves * self.each)


def _effort(row: Row, seats: int, pace: Pace) -> Effort:
    """By the show's past, or else by its plan. A plan's time is the same for any number of deals, so is no guide."""
    moves = moves_in(row.rules, seats) if row.rules else _PRESSES[row.segment]
    if row.segment in pace:
        return Effort(moves, pace[row.segment])
    if row.planned is not None and not (row.rules and row.rules.has_deals):
        return Effort(moves, row.planned / moves)
    if row.rules:
        return Effort(moves, _USUAL_FORCED_MOVE if row.rules.auto_plays else _USUAL_MOVE)
    return Effort(moves, _USUAL_PACE[row.segment])


class Estimate(NamedTuple):
    programme: int  # milliseconds
    breaks: int
    moves: int


def estimate(show: Show, seats: int, pace: Pace) -> Estimate:
    """For an episode that has not begun."""
    rows = rundown(Game.of(show, seats))
    efforts = [_effort(row, seats, pace) for row in rows if not row.is_break]
    breaks = sum(row.planned or 0 for row in rows if row.is_break)
    return Estimate(sum(effort.time for effort in efforts), breaks, sum(effort.moves for effort in efforts) - 1)


def time_left(row: Row, episode: Episode, timing: Timing, pace: Pace) -> int:
    """How much of a row is still to come."""
    game = episode.game
    if game.finished:
        return timing.closing_left if row.id == CLOSING else 0
    if timing.break_left is not None and row.id == game.row:
        return max(0, timing.break_left)
    if row.id == game.row:
        return round(_left_of(row, episode, timing, _effort(row, game.seats, pace)))
    if row.state != "to_come":
        return 0
    return (row.planned or 0) if row.is_break else _effort(row, game.seats, pace).time


def _left_of(row: Row, episode: Episode, timing: Timing, effort: Effort) -> float:
    stage = episode.game.stage
    if row.id == CLOSING:  # Its recap is up.
        return effort.time
    if stage in ("over", "result"):
        moves = 2 if stage == "over" else 1
    else:
        least = _PRESSES_IN_ROUND if row.rules else 1
        moves = max(least, effort.moves - _moves_made(episode, row.id)[row.id])
    return moves * effort.each - min(timing.idle, effort.each)
