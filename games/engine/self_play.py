"""The computer playing through the real rules with no log, for the budget and for staging rehearsals."""

from dataclasses import dataclass, field, replace
from random import Random

from games.engine.deals import Deal
from games.engine.facts import Facts
from games.engine.game import Game, Round
from games.engine.moves import NEXT, Move
from games.engine.pacing import play, sole_leader
from games.rounds.base.play import Seating
from games.shows.show import Fixture, Show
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
        while table.turn is not None:
            self.moves.append(move := rules.advise(table, self.rng))
            table = rules.apply(table, move, deal)
        self.game = self.game.playing(replace(current, table=table))

    def to_winner(self) -> Game:
        while self.game.winner is None:
            self.step()
        return self.game

    def to(self, stage: Stage, round_id: str) -> Game:
        while not (self.game.stage == stage and self.game.rounds[-1].id == round_id):
            self.step()
        return self.game


def whole_match(show: Show, seats: int, fixtures: tuple[Fixture, ...], rng: Random) -> Game:
    """A match that nobody watches, so its scheduled rounds wait for no Next. The usual rules then settle any tie."""
    rounds, deals, scores, dealer = [], [], [show.stack] * seats, None
    for place, due in enumerate(fixtures):
        rules, before = due.rules, tuple(scores)
        deal = rules.deal(seating := Seating(before, None, dealer), rng)
        if deal.dealer != dealer:
            seating = Seating(before, None, deal.dealer)
        table = rules.play_out(rules.open(deal, seating), deal, rng)
        awards = rules.awards(table)
        for seat, amount, _ in awards:
            scores[seat] += amount
        rounds.append(Round(*due, seating, place, table, awards))
        deals.append(deal)
        dealer = dealer if deal.dealer is None else seating.next_dealer
    if (leader := sole_leader(scores)) is not None:
        return Game(show, seats, fixtures, "winner", tuple(rounds), winner=leader)
    return SelfPlay(Game(show, seats, fixtures, "round", tuple(rounds)), rng, tuple(deals)).to_winner()
