"""The computer player: for the demo, practice, empty seats and the budget simulation."""

from random import Random

from games.engine.episode import Episode
from games.engine.game import Game
from games.engine.moves import NEXT, Move


def advise(game: Game, rng: Random) -> Move:
    """A sensible move in an unfinished game. It sees no more than the player on turn does."""
    if game.stage != "play":
        return NEXT
    return game.rounds[-1].rules.advise(game.rounds[-1].table, rng)


def computer_move(episode: Episode, rng: Random) -> Move:
    """The move of a seat that the computer plays. In a rehearsal of a rare moment, it plays toward that moment."""
    if "finale" in episode.start:
        staged, finale = episode.start["finale"]
        step, made = episode.step, list[Move | None]()
        while step.before and step.number > staged:
            made.insert(0, step.move)
            step = step.before
        done, to_come = finale[: len(made)], finale[len(made) :]
        if step.number == staged and made == done and to_come and to_come[0] in episode.legal:
            return to_come[0]
    return advise(episode.game, rng)


def forced(game: Game) -> Move | None:
    """The move that the player on turn has no choice about."""
    return game.rounds[-1].rules.forced(game.rounds[-1].table) if game.stage == "play" else None
