"""What a player would remember of an episode."""

from typing import NamedTuple

from games.engine.game import Game
from games.hands import HAND_SIZE, best_hand
from games.results.accounts import line_of
from games.shows.show import Show
from games.wording.voice import Voice


class BestHand(NamedTuple):
    strength: tuple[int, ...]
    cards: list[str]
    name: str


class BonusPlayed(NamedTuple):
    result: str
    prize: str


def has_highlights(show: Show) -> bool:
    return show.bonus is not None or any(rules.hand_size == HAND_SIZE for rules in show.rounds)


def best_hands(game: Game, seat: int, voice: Voice) -> list[BestHand]:
    paid = [played for played in game.rounds if played.paid and played.part == "match" and played.table]
    held = (played.rules.hand(played.table, seat, voice) for played in paid)
    return [
        BestHand(best_hand(tuple(view["hand"])).strength, view["hand"], view["hand_name"])
        for view in held
        if "hand_kind" in view and len(view["hand"]) == HAND_SIZE
    ]


def bonus_played(game: Game, seat: int, voice: Voice) -> BonusPlayed | None:
    bonus = game.bonus
    if not (bonus and bonus.paid and bonus.seating.winner == seat):
        return None
    items = [item for item in game.items() if item.round is bonus and item.seat == seat]
    result = ", ".join(line_of(item, voice).what for item in items) or voice.words["pays_nothing"]
    return BonusPlayed(result, voice.score(sum(item.amount for item in items)))
