"""Matches played by the computer through the real rules, and counted."""

from collections import Counter
from random import Random

from games.engine.game import Game
from games.engine.self_play import SelfPlay
from games.refusal import BadInput
from games.rounds.base.planning import Outcome
from games.shows.show import Show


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
        self._rng = Random(seed)
        self._voice = show.voice()
        self._scheduled = len(list(show.match(seats)))
        self._tallies = {id(rules): tally for rules, tally in zip(show.rounds, self.outcomes, strict=True)}

    def play(self, matches: int) -> "Simulation":
        for _ in range(matches):
            game = SelfPlay(Game(self.show, self.seats), self._rng).to_winner()
            assert game.winner is not None
            self.matches += 1
            self.ties += len(game.rounds) > self._scheduled
            self.wins[game.winner] += 1
            self.costs[sum(game.winnings)] += 1
            for played in game.rounds:
                if played.part == "match":
                    self._tallies[id(played.rules)].update(played.rules.outcomes(played.table, self._voice))
        return self
