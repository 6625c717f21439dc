"""The scenes that are made from the records."""

from collections.abc import Callable

from display.scenes.posters import bracket, people
from display.scenes.scene import Scene, Situation
from games.views.posters import Poster

POSTER_SCENES: dict[str, Callable[[Situation, Poster], Scene]] = {
    "bracket": bracket.scene,
    "up_next": people.up_next,
    "leaderboard": people.leaderboard,
    "trophy": people.trophy,
}
