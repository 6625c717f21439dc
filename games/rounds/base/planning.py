"""What a producer needs of a kind of round: checks, its rulebook, its odds and cost, and rehearsals."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from games.engine.deals import Deal
from games.engine.moves import Move
from games.shows.problems import Key, Problem
from games.wording.voice import Voice


class Staging(NamedTuple):
    """A deal arranged for a rare moment."""

    deal: Deal
    moves: list[Move]  # made before the rehearsal is shown
    finale: list[Move]  # the moves from there to the moment
    hint: str  # the finale in words


class PrizeTable(NamedTuple):
    head: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Passage(NamedTuple):
    """A part of the rulebook."""

    steps: list[str]
    house_rules: list[str]  # the points that the published rules leave open
    tables: tuple[PrizeTable, ...] = ()


class Outcome(NamedTuple):
    """Something that the simulation counts, such as a kind of hand."""

    order: int
    key: str
    label: str


@dataclass(frozen=True)
class BonusOdds:
    prizes: Mapping[int, Fraction]  # the chance of each amount, lowest first

    @property
    def mean_prize(self) -> Fraction:
        return sum((prize * chance for prize, chance in self.prizes.items()), Fraction())

    def figures(self) -> dict[str, Any]:
        """What a kind adds to `paycards odds --json`."""
        return {}

    def charts(self) -> list[tuple[str, str, Mapping[str, Fraction]]]:
        """Each chart's title, note and chances. The very first chance is a headline in the editor."""
        return []


class Planning(ABC):
    outcomes_are: ClassVar[str] = ""  # the heading of what `outcomes` counts
    presets: ClassVar[Mapping[str, str]] = {}  # the rare moments that `stage` can arrange, with their labels

    def problems(self) -> Iterable[Problem]:
        """Whatever in these settings makes no sense, or could stop the round from being played to its end."""
        return ()

    def deadlocks(self) -> Iterable[Problem]:
        """Why playing the round again and again might never break a tie."""
        return ()

    @abstractmethod
    def rulebook(self, voice: Voice) -> Passage: ...

    def prizes(self) -> dict[Key, int]:
        """The amounts that Fit to budget may change."""
        return {}

    def prize_name(self, key: Key, voice: Voice) -> str:
        return voice.words[f"pays_{key[-1]}"]

    @abstractmethod
    def most(self, seats: int) -> int:
        """The most that all the players together can gain from playing the round once."""

    def exact_odds(self) -> BonusOdds:
        """Needed of every kind that plays as the bonus."""
        raise NotImplementedError

    def outcomes(self, table: Any, voice: Voice) -> Iterable[Outcome]:
        """What a finished match round adds to the simulation's counts."""
        return ()

    def rare_moments(self) -> Iterable[str]:
        """Those of its `presets` that can happen with these settings."""
        return self.presets

    def stage(self, moment: str, deal: Deal) -> Staging:
        """Rearranges a fair deal for one of its rare moments."""
        raise NotImplementedError
