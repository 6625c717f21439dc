"""The computer playing through the real rules with no log, for the budget and for staging rehearsals."""

from dataclasses import dataclass, field, replace
from random import Random

from games.engine.deals import Deal
from games.engine.facts import Facts
from games.engine.game import Game
from games.engine.moves import NEXT, Move
from games.engine.pacing import play
from games.views.types import Stage


@dataclass
class SelfPlay:
    game: Game
    rng: Random
    deals: tuple[Deal, ...] = ()
    moves: list[Move] = field(default_factory=list)

    def step(self) -> None:
        """Presses Next, or plays the current round to its last card."""
        if self.game.stage != "play":
            facts = Facts({}, self.deals, {}, self.rng)
            self.game, self.deals = play(self.game, NEXT, facts), facts.deals
            self.moves.append(NEXT)
            return
        current = self.game.rounds[-1]
        rules, table, deal = current.rules, current.table, self.deals[current.deal]
        # Looked up once, because the budget simulation runs this loop millions of times.
        advise, apply, note, rng = rules.advise, rules.apply, self.moves.append, self.rng
        while table.turn is not None:
            note(move := advise(table, rng))
            table = apply(table, move, deal)
        self.game = self.game.playing(replace(current, table=table))

    def to_winner(self) -> Game:
        while self.game.winner is None:
            self.step()
        return self.game

    def to(self, stage: Stage, round_id: str) -> Game:
        while not (self.game.stage == stage and self.game.rounds[-1].id == round_id):
            self.step()
        return self.game
