"""The computer player: for the demo, practice, empty seats and the budget simulation."""

from random import Random

from games.engine.game import Game
from games.engine.moves import NEXT, Move


def advise(game: Game, rng: Random) -> Move:
    """A sensible move in an unfinished game. It sees no more than the player on turn does."""
    if game.stage != "play":
        return NEXT
    return game.rounds[-1].rules.advise(game.rounds[-1].table, rng)


def forced(game: Game) -> Move | None:
    """The move that the player on turn has no choice about."""
    return game.rounds[-1].rules.forced(game.rounds[-1].table) if game.stage == "play" else None
