"""One episode's game at one moment, and the sums that follow from it."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from games.engine.moves import NEXT, Move
from games.rounds.base import RoundRules
from games.rounds.base.play import Award, Seating
from games.shows.plan import CLOSING, INTRO, WINNER
from games.shows.show import Fixture, Show
from games.views.types import Part, Stage


@dataclass(frozen=True, slots=True)
class Round:
    id: str
    title: str
    part: Part
    rules: RoundRules
    seating: Seating
    deal: int  # which of the episode's deals it is played on
    table: Any = None  # None during the opening
    awards: tuple[Award, ...] | None = None  # None until the result

    @property
    def paid(self) -> bool:
        return self.awards is not None

    def earned(self) -> tuple[Award, ...]:
        """What the rules pay for the table as it stands. A tie-break pays nothing, whatever its kind."""
        return () if self.part == "tiebreak" else self.rules.awards(self.table)

    @property
    def stage(self) -> Stage:
        if self.table is None:
            return "opening"
        if self.paid:
            return "result"
        return "over" if self.table.turn is None else "play"


class Adjustment(NamedTuple):
    round: str
    seat: int
    amount: int
    reason: str


class Item(NamedTuple):
    """One line of an episode's accounts, in money or in chips."""

    round: Round
    seat: int
    amount: int
    why: str  # a `pays_` key of the wording
    reason: str = ""  # a ruling's


class Interval(NamedTuple):
    """What the programme is doing while the game waits, untouched, on the same card."""

    kind: Literal["break", "recap", "continued", "previously"]
    row: str
    segment: str
    moves_on: bool = False  # the audience has seen where the game stands, so it comes back one step further on


@dataclass(frozen=True)
class Game:
    show: Show
    seats: int
    fixtures: tuple[Fixture, ...]  # the rounds of its match, worked out once
    phase: Literal["title", "meet", "round", "winner", "closing"] = "title"
    rounds: tuple[Round, ...] = ()  # the current one is last
    adjustments: tuple[Adjustment, ...] = ()
    winner: int | None = None
    displaced: tuple[Item, ...] = ()  # bonus prizes that stand although a ruling gave the match to someone else
    taken_back: tuple[Item, ...] = ()  # those that do not stand, kept in case that ruling is reversed
    prize_stands: bool = False  # whether the bonus's player keeps its prize if a ruling takes the match from them
    struck: Literal["abandoned", "voided"] | None = None
    skipped: tuple[Round, ...] = ()  # by a ruling; they have no cards, but can take adjustments
    interval: Interval | None = None
    breaks_taken: tuple[str, ...] = ()

    @classmethod
    def of(cls, show: Show, seats: int) -> "Game":
        return cls(show, seats, tuple(show.match(seats)))

    @property
    def round(self) -> Round | None:
        return self.rounds[-1] if self.rounds else None

    def round_named(self, round_id: str) -> Round | None:
        return next((played for played in self.rounds if played.id == round_id), None)

    def skipped_named(self, round_id: str) -> Round | None:
        return next((unplayed for unplayed in self.skipped if unplayed.id == round_id), None)

    @property
    def booked(self) -> tuple[Round, ...]:
        """Every round that money can be booked to."""
        return (*self.skipped, *self.rounds)

    @property
    def bonus(self) -> Round | None:
        return next((played for played in self.rounds if played.part == "bonus"), None)

    def playing(self, current: Round) -> "Game":
        """The game with this as its current round."""
        others = [played for played in self.rounds if played.id != current.id]
        return replace(self, phase="round", rounds=(*others, current))

    @cached_property
    def stage(self) -> Stage:
        if self.struck:
            return "standby"
        if self.interval:
            return "recap" if self.interval.kind == "previously" else self.interval.kind
        return self.rounds[-1].stage if self.phase == "round" else self.phase

    @property
    def segment(self) -> str:
        """Which of `Show.segments` the programme is in."""
        if self.interval:
            return self.interval.segment
        if self.phase == "round":
            return self.rounds[-1].rules.id
        return {"winner": WINNER, "closing": CLOSING}.get(self.phase, INTRO)

    @property
    def row(self) -> str:
        """Which row of the run of show it is in: the segment, except that each playing of a round has its own."""
        if self.interval:
            return self.interval.row
        return self.rounds[-1].id if self.phase == "round" else self.segment

    @property
    def continued(self) -> bool:
        """The programme has closed, and the match goes on in the next."""
        return self.stage == "continued"

    @property
    def finished(self) -> bool:
        return self.stage in ("closing", "continued", "standby")

    @property
    def turn(self) -> int | None:
        return self.rounds[-1].table.turn if self.stage == "play" else None

    @property
    def legal(self) -> list[Move]:
        if self.stage == "play":
            return self.rounds[-1].rules.legal(self.rounds[-1].table)
        return [] if self.finished else [NEXT]

    def items(self) -> Iterator[Item]:
        """Everything that has been paid or charged, round by round."""
        for played in self.booked:
            for award in played.awards or ():
                yield Item(played, *award)
            for ruled in self.adjustments:
                if ruled.round == played.id:
                    yield Item(played, ruled.seat, ruled.amount, "adjustment", ruled.reason)
        yield from self.displaced

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """Each seat's money, or chips held."""
        scores = [self.show.stack] * self.seats
        for played in self.rounds:
            for seat, amount, _ in _counted(played):
                scores[seat] += amount
        for ruled in self.adjustments:
            scores[ruled.seat] += ruled.amount
        for prize in self.displaced:
            scores[prize.seat] += prize.amount
        return tuple(scores)

    def scores_in(self, round_ids: Container[str]) -> tuple[int, ...]:
        """The scores from what those rounds alone have paid."""
        scores = [self.show.stack] * self.seats
        for played in self.rounds:
            for seat, amount, _ in (played.awards or ()) if played.id in round_ids else ():
                scores[seat] += amount
        for ruled in self.adjustments:
            scores[ruled.seat] += ruled.amount if ruled.round in round_ids else 0
        return tuple(scores)

    @cached_property
    def match_scores(self) -> tuple[int, ...]:
        """The scores that decide the match: the bonus has no part in them."""
        return self.scores_in({played.id for played in self.booked if played.part != "bonus"})

    @property
    def winnings(self) -> tuple[int, ...]:
        """What each seat takes home, in the show's currency. A struck or continued episode pays nothing."""
        return tuple(0 if self.struck or self.continued else self.show.winnings(score) for score in self.scores)


def _counted(played: Round) -> tuple[Award, ...]:
    if played.awards is not None:
        return played.awards
    return () if played.table is None or played.part == "tiebreak" else played.rules.stakes(played.table)
