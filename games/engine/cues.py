"""Named cues, for the board's sounds, lighting desks and edit markers."""

from typing import Final

from games.engine.game import Game
from games.engine.moves import NEXT, Move

CUES: Final = {
    "episode_start": "The title goes up",
    "meet_players": "The players are introduced",
    "round_open": "A round's opening and pay table go up",
    "tiebreak_open": "The tie-break's opening goes up",
    "bonus_open": "The bonus round's opening goes up",
    "cards_dealt": "A round's cards are dealt",
    "card_turned": "A card is turned up",
    "wild_turned": "The card turned is wild",
    "card_taken": "A face-up card is taken",
    "card_kept": "A card is kept",
    "card_given": "A card is given up",
    "round_won": "A round's result goes up",
    "match_won": "The winner is named",
    "trump_named": "The trump suit is named",
    "royal_flush": "A royal flush is completed",
    "stop": "STOP is turned",
    "out_of_picks": "The last pick brings no royal flush",
    "bonus_result": "The bonus prize goes up and the unpicked cards are turned over",
    "card_played": "A card is played in Play or Pay",
    "chip_paid": "A player pays into the pot",
    "suit_complete": "A suit's thirteenth card is played",
    "out_of_cards": "A player is out of cards",
    "break_start": "A break begins",
    "break_end": "The programme comes back from a break",
    "episode_end": "The closing goes up",
}

_PHASES: Final = {"meet": "meet_players", "winner": "match_won", "closing": "episode_end"}
_OPENINGS: Final = {"match": "round_open", "tiebreak": "tiebreak_open", "bonus": "bonus_open"}


def cues_of_ruling(ruling: str, after: Game) -> list[str]:
    """Most rulings are quiet corrections. These two are moments of the programme."""
    if ruling == "continue":
        return ["episode_end"]
    return _arrival(after) if ruling == "time" and not after.interval else []


def _arrival(game: Game) -> list[str]:
    """Coming back to the middle of a round has no cue."""
    if game.phase != "round":
        return [_PHASES[game.phase]] if game.phase in _PHASES else []
    return [_OPENINGS[game.rounds[-1].part]] if game.stage == "opening" else []


def cues_of(before: Game, move: Move, after: Game) -> list[str]:
    if move != NEXT:
        current = after.rounds[-1]
        return current.rules.cues(current.table, move)
    if after.interval:
        return ["break_start" if after.stage == "break" else "break_end"]
    if before.stage == "break":
        return ["break_end", *_arrival(after)]
    if before.interval or after.phase != "round":
        return _arrival(after)
    current = after.rounds[-1]
    if before.stage == "opening":
        return ["cards_dealt"]
    if after.stage == "result":
        return ["bonus_result" if current.part == "bonus" else "round_won"]
    return [_OPENINGS[current.part]]
