"""Moves that nobody has to press: the computer's own, and forced ones when the operator asks."""

from random import Random
from typing import Any

import gevent
from typing_extensions import TypedDict

from console.live.show import LiveShow
from games.engine.computer import computer_move, forced
from games.engine.entries import Entry, move_entry
from games.engine.episode import Episode
from games.engine.moves import Move
from games.engine.suspense import SAVOURED
from games.graphics.showing import cover_among
from games.refusal import Refusal


class AutoPlayStatus(TypedDict):
    on: bool  # forced moves are made for everyone
    paused: bool  # the computer's seats are waiting too
    pace: float
    seq: int  # where the game stands


class AutoPlay:
    def __init__(self, live: LiveShow) -> None:
        self._live = live
        self._timer: Any = None
        self.on = False
        self.paused = True  # after a restart nothing moves until someone does
        self.pace = 1.0
        self.trouble: list[str] = []

    def status(self) -> AutoPlayStatus:
        return {"on": self.on, "paused": self.paused, "pace": self.pace, "seq": self._live.on_air.seq}

    def set(self, on: bool | None, pace: float | None, paused: bool) -> None:
        self.on = self.on if on is None else on
        self.pace = pace or self.pace
        self.paused = paused
        self._schedule()

    def stop(self) -> None:
        self.on, self.paused, self.trouble = False, True, []

    def follow(self, entry: Entry, _: Episode) -> None:
        kind = entry["kind"]
        if kind in ("undo", "redo", "ruling") or (entry["kind"] == "output" and entry["mode"] != "live"):
            self.stop()
        elif kind in ("start", "move", "output"):
            self.on, self.paused = self.on and kind != "start", False
        self._schedule()

    def _schedule(self) -> None:
        self.trouble = []
        if self._timer is not None and self._timer is not gevent.getcurrent():
            self._timer.kill(block=False)
        held = self._live.held_for()
        wait = self.pace + ((held + SAVOURED) / 1000 if held else 0)
        self._timer = gevent.spawn_later(wait, self._play) if self._due() else None

    def _due(self) -> tuple[Move, str] | None:
        log = self._live.on_air.log
        if log is None or self.paused or log.episode.stuck or self._live.output["mode"] != "live":
            return None
        if cover_among(log.episode.graphics):
            return None
        game = log.episode.game
        if game.turn in log.episode.computers:
            return computer_move(log.episode, Random()), "computer"
        only = forced(game) if self.on else None
        return (only, "auto-play") if only else None

    def _play(self) -> None:
        # A timer that has been replaced may wake before it is killed.
        if self._timer is not gevent.getcurrent() or not (due := self._due()):
            return
        if self._live.replay:
            self.stop()
            return
        try:
            self._live.enter(move_entry(due[0]), due[1])
        except Refusal as refusal:
            self.stop()
            self.trouble = [f"Auto-play has stopped. {refusal.message}"]
