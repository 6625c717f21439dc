"""Which bed plays when, and how loud. Every output follows the gains that are worked out here."""

import math
from collections.abc import Iterable
from itertools import takewhile
from typing import Final, NamedTuple

import numpy as np

from display.pieces import Sound
from games.graphics.showing import cover_among
from games.shows.theme import BedName, SoundName
from games.views.types import State

FADE_IN, FADE_OUT = 0.5, 0.9  # seconds
DUCKED: Final = 0.35  # 9 dB down
_DUCK_IN, _DUCK_OUT = 0.08, 0.9
# How many seconds the music stays down for. It does not dip for each card, which would make it pump.
_DUCKS: Final[dict[SoundName, float]] = {
    "title": 2.6,
    "whoosh": 0.8,
    "wild": 0.8,
    "round_won": 1.3,
    "match_won": 2.8,
    "trump": 0.8,
    "royal_flush": 4.4,
    "stop": 2.6,
    "pot": 1.0,
    "build_up": 3.4,
    "miss": 0.9,
}
_LONGEST_DIP: Final = max(_DUCKS.values()) + _DUCK_OUT
# A sound that stops another short: a held card may be revealed early.
STOPS: Final[dict[SoundName, SoundName]] = {"flip": "build_up"}
STOPPING: Final = 0.06  # seconds


def bed_for(view: State) -> BedName | None:
    mode, stage, cover = view["output"]["mode"], view["stage"], cover_among(view.get("graphics", ()))
    if mode in ("blackout", "test_card"):
        return None
    if (cover and cover["type"] == "credits") or (mode == "live" and stage in ("closing", "continued")):
        return "credits"
    if mode != "live" or stage not in ("opening", "play", "over", "result") or not view["round"]:
        return "walk_in"
    bonus = view["round"].get("bonus")
    if bonus and bonus["royal_suit"]:
        return "credits"
    deciding = view["round"]["part"] == "tiebreak" and stage != "result"
    return "tension" if deciding or (bonus and "one_away" in bonus) else "play"


class Play(NamedTuple):
    """One stretch of a bed, which loops from `began`. Its gain runs straight from each time to the next."""

    name: BedName
    began: float
    times: list[float]
    gains: list[float]

    @property
    def ends(self) -> float:
        return math.inf if self.gains[-1] else self.times[-1]

    def gain(self, t: float) -> float:
        return float(np.interp(t, self.times, self.gains))


class Music:
    def __init__(self) -> None:
        self._changes: list[tuple[float, BedName | None]] = []
        self._heard: list[Sound] = []

    def change(self, bed: BedName | None, at: float) -> None:
        if bed != (self._changes[-1][1] if self._changes else None):
            self._changes.append((at, bed))

    def call_off(self, at: float) -> None:
        """Forgets the changes that were planned for later."""
        while self._changes and self._changes[-1][0] > at:
            self._changes.pop()

    def hear(self, sounds: Iterable[Sound]) -> None:
        self._heard += [sound for sound in sounds if sound.name in _DUCKS]

    def plays(self, since: float, to_come: Iterable[Sound]) -> list[Play]:
        """Those that have not ended by `since`. Their gains are right from then on."""
        lately = takewhile(lambda sound: sound.at > since - _LONGEST_DIP, reversed(self._heard))
        sounds = [sound for sound in (*lately, *to_come) if sound.name in _DUCKS]
        dips = [(at, at + _DUCKS[name]) for name, at in sounds if at + _DUCKS[name] + _DUCK_OUT > since]
        found, until = [], math.inf
        for began, bed in reversed(self._changes):
            if until + FADE_OUT <= since:
                break
            if bed:
                found.append(_play(bed, began, until, dips))
            until = began
        return found[::-1]


def _play(bed: BedName, began: float, until: float, dips: list[tuple[float, float]]) -> Play:
    fades = [([began, began + FADE_IN], [0, 1]), *([([until, until + FADE_OUT], [1, 0])] if until < math.inf else [])]
    ducks = [
        ([start, start + _DUCK_IN, end, end + _DUCK_OUT], [1, DUCKED, DUCKED, 1])
        for start, end in dips
        if end + _DUCK_OUT > began and start < until + FADE_OUT
    ]
    times = sorted({t for corners, _ in (*fades, *ducks) for t in corners if began <= t <= until + FADE_OUT})
    faded = np.prod([np.interp(times, *fade) for fade in fades], axis=0)
    ducked = np.min([np.ones(len(times)), *(np.interp(times, *duck) for duck in ducks)], axis=0)
    return Play(bed, began, times, (faded * ducked).round(4).tolist())
