"""A held pick: it is saved at once like any move, but the audience waits to see its card."""

from typing import Final

from games.engine.game import Game
from games.engine.moves import NEXT, Move

# In milliseconds. The board's motion keeps to these, so that pages and lighting desks can keep time with it.
FLIP: Final = 420  # from the start of a card's turn until it lies face up
HELD: Final = 3420  # from a held pick until its card lies face up
SAVOURED: Final = 1100  # how long it then stays large


def is_held(before: Game, move: Move) -> bool:
    """It is decided before the card is known, so a hold says nothing about the card."""
    return move != NEXT and "slot" in move and holds_next_pick(before)


def holds_next_pick(game: Game) -> bool:
    return game.stage == "play" and game.rounds[-1].rules.hangs_on_next_pick(game.rounds[-1].table) > 0
