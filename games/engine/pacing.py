"""The running order: what a move does to the game, and what Next leads to."""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.facts import Facts
from games.engine.game import Adjustment, Game, Interval, Item, Round
from games.engine.moves import NEXT, Move
from games.refusal import Refusal
from games.rounds.base.play import Seating
from games.shows.plan import CLOSING, WINNER, PlacedBreak
from games.shows.show import Fixture, fixture


def play(game: Game, move: Move, facts: Facts) -> Game:
    if move not in game.legal:
        raise _refusal(game, move)
    if move == NEXT:
        return _next_in_programme(game, facts)
    current = game.rounds[-1]
    table = current.rules.apply(current.table, move, facts.deals[current.deal])
    return game.playing(replace(current, table=table))


def _refusal(game: Game, move: Move) -> Refusal:
    if game.finished:
        return Refusal("episode_finished", "The episode is finished.")
    if game.stage != "play":
        return Refusal("not_now", "No player has a move. The show is waiting for Next.")
    allowed = " or ".join(dict.fromkeys(legal["move"] for legal in game.legal))
    not_now = Refusal("not_now", f"“{move['move']}” is not possible now. The player on turn must {allowed}.")
    return game.rounds[-1].rules.refusal(game.rounds[-1].table, move) or not_now


def break_due(game: Game) -> PlacedBreak | None:
    """The break that Next leads into. Each is taken once, even if its round is replayed."""
    if not game.show.plan.breaks or game.stage not in ("meet", "result", "winner"):
        return None
    due = game.show.breaks(game.seats).get(game.row)
    return due if due and due.id not in game.breaks_taken else None


def _next_in_programme(game: Game, facts: Facts) -> Game:
    if due := break_due(game):
        interval = Interval("break", due.id, due.id, moves_on=True)
        return replace(game, interval=interval, breaks_taken=(*game.breaks_taken, due.id))
    if game.interval is None:
        return _next(game, facts)
    waiting = replace(game, interval=None)
    if game.interval.kind == "break" and game.booked:  # Before the first round, there is nothing to recap.
        return with_recap(waiting, game.interval.moves_on)
    return _next(waiting, facts) if game.interval.moves_on else waiting


def with_recap(game: Game, moves_on: bool) -> Game:
    """A recap is the start of the segment that it leads into."""
    row, segment = _following(game) if moves_on else (game.row, game.segment)
    return replace(game, interval=Interval("recap", row, segment, moves_on))


def _following(game: Game) -> tuple[str, str]:
    """The row and the segment after one that has reached its end."""
    due = _after_winner(game) if _past_the_match(game) else winner_or_next(game)
    if isinstance(due, Fixture):
        return due.id, due.rules.id
    return (CLOSING, CLOSING) if due is None else (WINNER, WINNER)


def _past_the_match(game: Game) -> bool:
    return game.stage == "winner" or (game.stage == "result" and game.rounds[-1].part == "bonus")


def _after_winner(game: Game) -> Fixture | None:
    """The bonus, if it is still to be played."""
    if game.show.bonus is None or (game.bonus and game.bonus.paid):
        return None
    due = fixture(game.show.bonus, "bonus")
    return None if game.skipped_named(due.id) else due


def _next(game: Game, facts: Facts) -> Game:
    if game.stage == "title":
        return replace(game, phase="meet")
    if game.stage == "opening":
        current = game.rounds[-1]
        return game.playing(replace(current, table=current.rules.open(facts.deals[current.deal], current.seating)))
    if game.stage == "over":
        current = game.rounds[-1]
        return game.playing(replace(current, awards=facts.awards(current.earned)))
    if _past_the_match(game):
        bonus = _after_winner(game)
        return _go_to(game, bonus, facts) if bonus else replace(game, phase="closing")
    return onward(game, facts)


def winner_or_next(game: Game) -> int | Fixture:
    """The seat that has won the match, or else the round that is still to be played."""
    return _decision(game)[0]


def needless(game: Game) -> list[Round]:
    """Extra rounds for a tie that a ruling has since broken. A finished tie-break is kept, in case the tie returns."""
    needed = _decision(game)[1]
    spare = [played for played in game.rounds if played.id not in needed and played.part != "bonus"]
    return [played for played in spare if not (played.paid and played.part == "tiebreak")]


def _decision(game: Game) -> tuple[int | Fixture, set[str]]:
    """The winner or the next round, and the ids of the rounds that count. An extra round counts only after a tie."""
    paid = {played.id: played for played in game.rounds if played.paid}
    match = game.fixtures
    needed = {due.id for due in match}
    for due in match:
        if due.id not in paid and not game.skipped_named(due.id):
            return due, needed.union(played.id for played in game.rounds)
    number = 0
    while (leader := sole_leader(game.scores_in(needed))) is None:
        due = game.show.decider(game.seats, number := number + 1)
        needed.add(due.id)
        if due.id not in paid:
            return due, needed
        if due.part == "tiebreak" and len(winners := due.rules.winners(paid[due.id].table)) == 1:
            return winners[0], needed
    return leader, needed


def sole_leader(scores: Sequence[int]) -> int | None:
    best = max(scores)
    return scores.index(best) if scores.count(best) == 1 else None


def onward(game: Game, facts: Facts) -> Game:
    """On to the first round that has no result, or else to the winner."""
    due = winner_or_next(game)
    if isinstance(due, Fixture):
        return _go_to(replace(game, winner=None), due, facts)
    game = without(game, *needless(game))
    bonus = game.bonus
    if bonus and bonus.seating.winner != due:
        game = _displace(game, bonus, facts)
    return replace(_restored(game, due, facts), phase="winner", winner=due)


def _restored(game: Game, winner: int, facts: Facts) -> Game:
    """A player who wins the match after all gets their earlier bonus round back, and does not play another."""
    theirs = [item for item in game.displaced if item.round.seating.winner == winner]
    if taken := [item for item in game.taken_back if item.round.seating.winner == winner]:
        game = replace(game, taken_back=tuple(item for item in game.taken_back if item not in taken))
        theirs = taken if facts.restores_bonus() else []
    if not theirs:
        return game
    bonus = theirs[0].round
    ruled = [Adjustment(bonus.id, item.seat, item.amount, item.reason) for item in theirs if item.why == "adjustment"]
    back = bonus if bonus.table.turn is None else replace(bonus, awards=None)
    return replace(
        game,
        rounds=(*game.rounds[:-1], back, *game.rounds[-1:]),
        skipped=tuple(unplayed for unplayed in game.skipped if unplayed.id != bonus.id),
        adjustments=(*game.adjustments, *ruled),
        displaced=tuple(item for item in game.displaced if item not in theirs),
    )


def _displace(game: Game, bonus: Round, facts: Facts) -> Game:
    """Takes the bonus from a player who has lost the match by a ruling."""
    if bonus.table is None:
        return without(game, bonus)
    if game.prize_stands and not bonus.paid:
        bonus = replace(bonus, awards=facts.awards(bonus.earned))
    items = [item for item in replace(game.playing(bonus), displaced=()).items() if item.round is bonus]
    assert bonus.seating.winner is not None
    # Keep a prize of 0 too. Otherwise its player would get a second bonus round if they won after all.
    items = items or [Item(bonus, bonus.seating.winner, 0, "nothing")]
    if game.prize_stands:
        return replace(without(game, bonus), displaced=(*game.displaced, *items))
    return replace(without(game, bonus), taken_back=(*game.taken_back, *items))


def without(game: Game, *dropped: Round) -> Game:
    """As if these rounds had not been played, or ruled on."""
    ids = {played.id for played in dropped}
    return replace(
        game,
        rounds=tuple(played for played in game.rounds if played.id not in ids),
        skipped=tuple(unplayed for unplayed in game.skipped if unplayed.id not in ids),
        adjustments=tuple(ruled for ruled in game.adjustments if ruled.round not in ids),
    )


def _go_to(game: Game, due: Fixture, facts: Facts) -> Game:
    interrupted = game.round_named(due.id)
    if interrupted:
        return game.playing(interrupted)
    order = [place.id for place in game.fixtures]
    dealt = [played for played in game.rounds if played.seating.dealer is not None]
    # The deal passes on in the running order. A replayed round was played last, but keeps its place in that order.
    last = max(reversed(dealt), key=lambda played: (*order, played.id).index(played.id), default=None)
    dealer = last.seating.next_dealer if last else None
    return _deal(game, due, Seating(game.match_scores, game.winner, dealer), facts)


def _deal(game: Game, due: Fixture, seating: Seating, facts: Facts) -> Game:
    deal = facts.deal(due.id, lambda rng: due.rules.deal(seating, rng))
    return game.playing(Round(*due, seating._replace(dealer=facts.deals[deal].dealer), deal))


def deal_again(game: Game, played: Round, facts: Facts) -> Game:
    """The same round from its opening, on a fresh deal."""
    due = Fixture(played.id, played.title, played.part, played.rules)
    return _deal(without(game, played), due, played.seating, facts)
