"""What the judges can order: adjust money, replay a round, strike an episode, or put it back."""

from dataclasses import replace

from games.engine.entries import RulingEntry
from games.engine.facts import Facts
from games.engine.game import Adjustment, Game, Round
from games.engine.pacing import deal_again, needless, onward, winner_or_next, without
from games.refusal import BadInput, Refusal
from games.shows.settings import MOST_WINNINGS


def rule(game: Game, ruling: RulingEntry, facts: Facts) -> Game:
    kind = ruling["ruling"]
    if kind == "reinstate":
        if not game.struck or game.phase != "closing":
            raise Refusal("not_voided", "Only a voided episode that was played to its end can be reinstated.")
        return replace(game, struck=None)
    if game.struck:
        raise Refusal("episode_struck", f"This episode is already {game.struck}.")
    if kind == "void":
        return replace(game, struck="voided")
    if kind == "abandon":
        if game.finished:
            raise Refusal("episode_finished", "A finished episode cannot be abandoned. Void it instead.")
        return replace(game, struck="abandoned")
    played = game.round_named(ruling["round"])
    if played is None:
        raise Refusal("no_such_round", f"This episode has not played a round called “{ruling['round']}”.")
    if ruling.get("prize_stands") is not None:
        game = replace(game, prize_stands=ruling["prize_stands"])
    return (_adjust if kind == "adjust" else _replay)(game, played, ruling, facts)


def _adjust(game: Game, played: Round, ruling: RulingEntry, facts: Facts) -> Game:
    if ruling["seat"] not in range(game.seats):
        raise BadInput("no_such_seat", f"There is no seat {ruling['seat']} in this episode.")
    if played.part == "tiebreak":
        raise Refusal("no_money_in_round", "The tie-break pays nothing. Name the round that the money belongs to.")
    adjustment = Adjustment(played.id, ruling["seat"], ruling["amount"], ruling["reason"])
    adjusted = _solvent(replace(game, adjustments=(*game.adjustments, adjustment)))
    ruled = sum(abs(each.amount) for each in adjusted.adjustments)
    # Only a new ruling is refused, so that an old log still opens.
    if facts.rng and max(ruled, game.show.worth(ruled)) > MOST_WINNINGS:
        raise Refusal("too_much", f"An episode’s adjustments cannot be worth more than {MOST_WINNINGS:,} in all.")
    # While a result is showing, the next press of Next works out the winner from the adjusted scores.
    if game.winner is None and game.stage == "result":
        return adjusted
    if winner_or_next(adjusted) != winner_or_next(game):
        _require_prize_ruling(game, ruling)
        return onward(adjusted, facts)
    return without(adjusted, *needless(adjusted)) if game.winner is not None else adjusted


def _replay(game: Game, played: Round, ruling: RulingEntry, facts: Facts) -> Game:
    if played.part == "bonus":
        if game.winner is None:
            raise Refusal("not_now", "The bonus cannot be replayed until the match has a winner.")
    else:
        tiebreaks = [other for other in game.rounds if other.part == "tiebreak"]
        if played.part == "tiebreak" and game.match_scores.count(max(game.match_scores)) == 1:
            raise Refusal("not_now", "The match is no longer tied, so there is no tie-break to replay.")
        _require_prize_ruling(game, ruling)
        game = replace(without(game, *tiebreaks), winner=None)
    return _solvent(deal_again(game, played, facts))


def _require_prize_ruling(game: Game, ruling: RulingEntry) -> None:
    if game.bonus and game.bonus.table and ruling.get("prize_stands") is None:
        raise Refusal(
            "prize_ruling_needed",
            "This can give the match to someone else, and the bonus has begun. Rule whether its prize stands.",
        )


def _solvent(game: Game) -> Game:
    """Chips can be owed; money cannot. The bonus is counted apart, because a later ruling may remove it."""
    in_bonus = [total - match for total, match in zip(game.scores, game.match_scores, strict=True)]
    if not game.show.chips and min(*game.match_scores, *in_bonus) < 0:
        raise Refusal("below_zero", "That would leave a player with less than nothing from the match or the bonus.")
    return game
