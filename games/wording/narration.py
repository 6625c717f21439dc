"""The game's part of the log in plain words. It never names a card that has not been turned."""

from games.engine.entries import RulingEntry
from games.engine.episode import Change, Step
from games.engine.game import Game
from games.engine.moves import NEXT
from games.engine.rulings import time_cuts, unopened
from games.wording.prose import listed
from games.wording.voice import Voice


def tell_step(step: Step, voice: Voice) -> str:
    if step.before is None:
        return "The episode went on air" + (", taking up the last one’s match" if step.game.interval else "")
    if step.entry["kind"] == "ruling":
        return _tell_ruling(step.entry, step.before.game, voice)
    move, before, game = step.move, step.before.game, step.game
    if move is None or move == NEXT:
        return _tell_next(before, game, voice)
    return game.rounds[-1].rules.tell(before.rounds[-1].table, move, game.rounds[-1].table, voice)


def tell_change(change: Change, voice: Voice) -> str:
    return {"undo": "Undid: ", "redo": "Redid: "}.get(change.kind, "") + tell_step(change.step, voice)


def _tell_next(before: Game, game: Game, voice: Voice) -> str:
    if game.stage == "break":
        return f"{game.show.segments()[game.segment]} began"
    if game.stage == "recap":
        return "The programme came back with a recap"
    if game.phase == "title":
        return "The title card went up"
    if game.phase == "meet":
        return "The players were introduced"
    if game.phase == "closing":
        return "The episode closed"
    if game.phase == "winner":
        return f"{voice.names[game.winner or 0]} won the match"
    current = game.rounds[-1]
    if before.stage == "opening":
        return f"{current.title} was dealt"
    if not current.paid or before.interval:
        return f"{current.title} {'opened' if game.stage == 'opening' else 'went on'}"
    gains = [sum(award.amount for award in current.awards or () if award.seat == seat) for seat in range(game.seats)]
    paid = ", ".join(f"{voice.names[seat]} {voice.score(gain)}" for seat, gain in enumerate(gains) if gain)
    return f"{current.title} paid {paid or 'nothing'}"


def _tell_ruling(ruling: RulingEntry, before: Game, voice: Voice) -> str:
    if ruling["ruling"] == "continue":
        return "Ruling: the match is to be continued"
    if ruling["ruling"] == "time":
        cuts = [due.title for due in time_cuts(before) or ()]
        return "Ruling: time was called" + (f", with nothing paid for {listed(cuts)}" if cuts else "")
    if ruling["ruling"] == "skip":
        return f"Ruling: {next(due.title for due in unopened(before) if due.id == ruling['round'])} is skipped"
    if "round" not in ruling:
        verb = {"abandon": "abandoned", "void": "voided", "reinstate": "reinstated"}[ruling["ruling"]]
        return f"Ruling: the episode was {verb}"
    title = next(played.title for played in before.booked if played.id == ruling["round"])
    prize = {None: "", True: "; a bonus prize stands", False: "; a bonus prize goes with the match"}
    if ruling["ruling"] == "replay":
        return f"Ruling: {title} to be replayed on a fresh deal{prize[ruling.get('prize_stands')]}"
    amount = f"{voice.score(abs(ruling['amount']))} {'to' if ruling['amount'] > 0 else 'from'}"
    return f"Ruling: {amount} {voice.names[ruling['seat']]} in {title}{prize[ruling.get('prize_stands')]}"
