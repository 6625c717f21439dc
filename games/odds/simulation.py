"""Matches played by the computer through the real rules, and counted."""

from collections import Counter, defaultdict
from collections.abc import MutableSequence, Sequence
from random import Random
from typing import TypeVar

import numpy as np

from games.engine.self_play import whole_match
from games.refusal import BadInput
from games.rounds.base.planning import Outcome
from games.shows.show import Show

T = TypeVar("T")


class _QuickRandom(Random):
    """Draws its shuffles many at a time, which is several times quicker. Real deals never use it."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._generator = np.random.default_rng(self.getrandbits(128))
        self._orders: defaultdict[int, list[list[int]]] = defaultdict(list)  # by their length

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        if not (orders := self._orders[len(population)]):
            orders += self._generator.permuted(np.tile(np.arange(len(population)), (256, 1)), axis=1).tolist()
        return list(map(population.__getitem__, orders.pop()[:k]))

    def shuffle(self, x: MutableSequence[T]) -> None:
        x[:] = self.sample(x, len(x))


class Simulation:
    """It stops at the winner of each match, because the bonus is known exactly."""

    def __init__(self, show: Show, seats: int, seed: int) -> None:
        if seats not in show.seats:
            raise BadInput("wrong_seats", f"{show.title} takes {show.rounds[0].players()} players, not {seats}.")
        self.show = show
        self.seats = seats
        self.matches = 0
        self.ties = 0
        self.wins = [0] * seats
        self.costs: Counter[int] = Counter()
        self.outcomes: list[Counter[Outcome]] = [Counter() for _ in show.rounds]
        self._rng = _QuickRandom(seed)
        self._voice = show.voice()
        self._fixtures = tuple(show.match(seats))
        self._tallies = {id(rules): tally for rules, tally in zip(show.rounds, self.outcomes, strict=True)}

    def play(self, matches: int) -> "Simulation":
        for _ in range(matches):
            game = whole_match(self.show, self.seats, self._fixtures, self._rng)
            assert game.winner is not None
            self.matches += 1
            self.ties += len(game.rounds) > len(self._fixtures)
            self.wins[game.winner] += 1
            self.costs[sum(game.winnings)] += 1
            for played in game.rounds:
                if played.part == "match":
                    for outcome in played.rules.outcomes(played.table, self._voice):
                        self._tallies[id(played.rules)][outcome] += 1
        return self
