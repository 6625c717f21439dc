"""Which scene a view is. Scenes show what the view says; they know no rules and do no sums."""

from collections.abc import Callable
from functools import cache

from display.scenes import intervals, match, play_or_pay, players, rankings, titles
from display.scenes.bonus import play as bonus
from display.scenes.posters import POSTER_SCENES
from display.scenes.scene import Scene, Situation
from games.plugins import installed

# Given a view during a round, the scenes to show in order. The picture settles on the last.
RoundScenes = Callable[[Situation], list[Scene]]

# Each kind of round names its scene. A plug-in adds its own under the entry point group `paycards.scenes`.
ROUND_SCENES: dict[str, RoundScenes] = {
    "five_cards": match.five_cards,
    "tiebreak": match.tiebreak,
    "royal_flush": bonus.scenes,
    "play_or_pay": play_or_pay.scenes,
}

_BETWEEN_ROUNDS: dict[str, Callable[[Situation], Scene]] = {
    "title": titles.title_card,
    "meet": players.meet,
    "opening": titles.opening,
    "winner": players.winner,
    "closing": players.closing,
    "break": intervals.bumper,
    "recap": intervals.recap,
    "continued": intervals.continued,
}


@cache
def round_scene(name: str) -> RoundScenes:
    return ROUND_SCENES.get(name) or installed("paycards.scenes")[name]


def scenes_for(now: Situation) -> list[Scene]:
    mode, stage = now.view["output"]["mode"], now.view["stage"]
    if poster := now.view["output"].get("poster"):
        return [POSTER_SCENES[mode](now, poster)]
    if mode == "hall_of_fame":
        return [rankings.hall_of_fame(now)]
    if mode != "live" or stage == "standby":
        return [titles.title_card(now, now.word("hold" if mode == "hold" else "standby"))]
    if stage in _BETWEEN_ROUNDS:
        return [_BETWEEN_ROUNDS[stage](now)]
    return round_scene(now.round["scene"])(now)
