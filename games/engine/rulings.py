"""What the judges can order: adjust money, replay or skip a round, call time, continue, strike or reinstate."""

from dataclasses import replace

from games.engine.entries import RulingEntry
from games.engine.facts import Facts
from games.engine.game import Adjustment, Game, Interval, Round
from games.engine.pacing import deal_again, needless, onward, winner_or_next, with_recap, without
from games.refusal import BadInput, Refusal
from games.rounds.base.play import Seating
from games.shows.plan import CLOSING
from games.shows.settings import MOST_WINNINGS
from games.shows.show import Fixture, fixture


def rule(game: Game, ruling: RulingEntry, facts: Facts) -> Game:
    kind = ruling["ruling"]
    if kind == "reinstate":
        if not reinstatable(game):
            raise Refusal("not_voided", "Only a voided episode that was played to its end can be reinstated.")
        return replace(game, struck=None)
    if game.struck:
        raise Refusal("episode_struck", f"This episode is already {game.struck}.")
    if kind == "void":
        return replace(game, struck="voided")
    if kind == "abandon":
        if game.phase == "closing":
            raise Refusal("episode_finished", "A finished episode cannot be abandoned. Void it instead.")
        return replace(game, struck="abandoned")
    if game.continued:
        raise Refusal("episode_continued", "This match is to be continued. Make the ruling in its next programme.")
    if game.finished and kind in ("skip", "time", "continue"):
        raise Refusal("episode_finished", "The episode is finished.")
    if kind == "continue":
        return replace(game, interval=Interval("continued", CLOSING, CLOSING))
    if game.interval is None:
        return _rule_on_play(game, ruling, facts)
    return _rule_in_interval(game, game.interval, ruling, facts)


def reinstatable(game: Game) -> bool:
    return game.struck is not None and replace(game, struck=None).finished


def _rule_in_interval(game: Game, interval: Interval, ruling: RulingEntry, facts: Facts) -> Game:
    """A break or a recap stays on the board. If the ruling moves the game, that is where the programme comes back."""
    waiting = replace(game, interval=None)
    ruled = _rule_on_play(waiting, ruling, facts)
    unmoved = (ruled.stage, ruled.row, ruled.winner) == (waiting.stage, waiting.row, waiting.winner)
    moves_on = interval.moves_on and unmoved
    if interval.kind == "recap":
        return with_recap(ruled, moves_on)
    return replace(ruled, interval=interval._replace(moves_on=moves_on))


def _rule_on_play(game: Game, ruling: RulingEntry, facts: Facts) -> Game:
    kind = ruling["ruling"]
    if kind == "time":
        return _time(game, facts)
    if kind == "skip":
        return _skip(game, ruling["round"])
    played = game.round_named(ruling["round"]) or game.skipped_named(ruling["round"])
    if played is None:
        raise Refusal("no_such_round", f"This episode has not played a round called “{ruling['round']}”.")
    if ruling.get("prize_stands") is not None:
        game = replace(game, prize_stands=ruling["prize_stands"])
    return (_adjust if kind == "adjust" else _replay)(game, played, ruling, facts)


def unopened(game: Game) -> list[Fixture]:
    """The rounds that can be skipped. A tie-break cannot, since the match needs a winner."""
    bonus = [fixture(game.show.bonus, "bonus")] if game.show.bonus else []
    known = {played.id for played in game.booked}
    return [] if game.finished else [due for due in (*game.fixtures, *bonus) if due.id not in known]


def time_cuts(game: Game) -> list[Fixture] | None:
    """The rounds that Time would leave unpaid. None when only the tie-break, the winner and the bonus remain."""
    if game.finished or game.winner is not None:
        return None
    settled = {played.id for played in game.skipped} | {played.id for played in game.rounds if played.paid}
    cuts = [due for due in game.fixtures if due.id not in settled]
    settling_a_tie = game.phase == "round" and not game.rounds[-1].paid
    return None if settling_a_tie and not cuts else cuts


def _unplayed(game: Game, due: Fixture) -> Round:
    return Round(*due, Seating(game.match_scores, None, None), deal=-1)


def _skip(game: Game, round_id: str) -> Game:
    if due := next((due for due in unopened(game) if due.id == round_id), None):
        return replace(game, skipped=(*game.skipped, _unplayed(game, due)))
    if skipped := game.skipped_named(round_id):
        raise Refusal("already_skipped", f"{skipped.title} is skipped already.")
    if played := game.round_named(round_id):
        raise Refusal("round_opened", f"{played.title} has opened, so it cannot be skipped. Undo that, or call time.")
    names = ", ".join(due.id for due in unopened(game)) or "none"
    raise Refusal("no_such_round", f"“{round_id}” is not a round that can be skipped. Those that can: {names}.")


def _time(game: Game, facts: Facts) -> Game:
    """What players have put into an unpaid round goes back to them. Its adjustments are rulings, and stand."""
    cuts = time_cuts(game)
    if cuts is None:
        why = "The match has its winner already." if game.winner is not None else "A tie has to be played out."
        raise Refusal("not_now", f"{why} If there is no time left, rule that it is to be continued.")
    ids = {due.id for due in cuts}
    rounds = tuple(played for played in game.rounds if played.id not in ids)
    skipped = (*game.skipped, *(_unplayed(game, due) for due in cuts))
    return onward(replace(game, rounds=rounds, skipped=skipped), facts)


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
    if game.winner is None and game.stage in ("title", "meet", "result"):
        return adjusted
    if winner_or_next(adjusted) != winner_or_next(game):
        _require_prize_ruling(game, ruling)
        return onward(adjusted, facts)
    return without(adjusted, *needless(adjusted)) if game.winner is not None else adjusted


def _replay(game: Game, played: Round, ruling: RulingEntry, facts: Facts) -> Game:
    if played in game.skipped:
        return _solvent(_put_back(game, played, ruling, facts))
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


def _put_back(game: Game, skipped: Round, ruling: RulingEntry, facts: Facts) -> Game:
    """A skipped round is played after all: in its turn, or at once if the show has gone past it."""
    back = without(game, skipped)
    if skipped.part == "bonus":
        return replace(back, phase="winner") if game.phase == "closing" else back
    tiebreaks = [other for other in game.rounds if other.part == "tiebreak"]
    if game.winner is None and not tiebreaks:
        return back
    _require_prize_ruling(game, ruling)
    return onward(without(back, *tiebreaks), facts)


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
