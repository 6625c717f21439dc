"""Putting a past moment on the audience's screens, and playing on from it. Nothing here writes to the records."""

from contextlib import suppress
from itertools import pairwise
from typing import Literal, NamedTuple

import gevent
from typing_extensions import TypedDict

from console.live.screens import AUDIENCE
from console.live.show import LiveShow
from console.reader.link import Reader
from console.reader.records import records
from games.refusal import Refusal
from games.views.types import State
from models.clock import steady_time
from models.recordings.recording import Moment, Recording

How = Literal["jump", "step", "play"]


class ReplayStatus(TypedDict):
    episode: int
    moment: int
    words: str
    playing: bool
    next_in: int | None  # milliseconds until the next moment, while it plays
    covered: bool  # hold, standby or blackout is hiding it


class Shot(NamedTuple):
    """A moment, ready for the board."""

    episode: int
    moment: int
    words: str
    view: State


class Pickup(NamedTuple):
    shots: list[Shot]  # to show at once, in order
    later: list[tuple[int, int]]  # each moment that follows, and the wait before it


def _shot(recording: Recording, moment: Moment, performed: bool) -> Shot:
    view = recording.picture(moment)
    words = f"{recording.title}: {recording.tell(moment)}"
    return Shot(recording.id, moment.number, words, view if performed else {**view, "change": None})


def _shot_of(episode_id: int, number: int, performed: bool) -> Shot:
    recording = records.recordings.of(episode_id)
    return _shot(recording, recording.moment(number), performed)


def _pickup(episode_id: int, number: int, how: How) -> Pickup:
    """A jump is silent. A step makes its move as it was made live, and play goes on from there."""
    recording = records.recordings.of(episode_id)
    moment, offered = recording.offered_moment(number), recording.offered
    place = [each.number for each in offered].index(number)
    shots = [_shot(recording, offered[max(0, place - 1)] if how == "step" else moment, performed=False)]
    if how == "step" or (how == "play" and not place):  # The opening is shot again with its fanfare.
        shots.append(_shot(recording, moment, performed=True))
    onward = recording.with_graphics(offered[place:]) if how == "play" else []
    # A moment's wait counts from the last step of the game, and not from a graphic in between.
    later = [(each.number, max(0, each.wait - (0 if last.in_game else last.wait))) for last, each in pairwise(onward)]
    return Pickup(shots, later)


class Replay:
    def __init__(self, live: LiveShow, reader: Reader) -> None:
        self._live = live
        self._reader = reader
        self._shown: Shot | None = None
        self._player: gevent.Greenlet | None = None
        self._due = 0
        self._orders = 0  # counted, because an order can be overtaken while the reader works on it

    def put(self, episode_id: int, number: int, how: How) -> None:
        self._orders += 1
        asked_at = self._orders, self._live.on_air.seq
        shots, later = self._reader.call(_pickup, episode_id, number, how)
        if asked_at != (self._orders, self._live.on_air.seq):
            raise Refusal("stale", "Something else was pressed before that replay was ready, so it was not shown.")
        self.pause()
        for shot in shots:
            self._show(shot)
        if later:
            self._due = steady_time() + later[0][1]
            self._player = gevent.spawn(self._play, episode_id, later, steady_time())

    def pause(self) -> None:
        self._orders += 1
        if self._player is not None:
            self._player.kill(block=False)
            self._player = None

    def stop(self) -> None:
        self.pause()
        self._shown = None
        if self._live.replay is not None:
            self._live.show_replay(None)

    def refresh(self) -> None:
        """Call this after a name has been corrected or erased."""
        while (shown := self._shown) and self._live.replay:
            try:
                shot = self._reader.call(_shot_of, shown.episode, shown.moment, performed=False)
            except Refusal:  # The old name must not stay on air.
                return self.stop()
            if shown is self._shown and self._live.replay:
                return self._show(shot)
        return None

    def status(self) -> ReplayStatus | None:
        if self._shown is None or self._live.replay is None:
            return None
        playing = self._player is not None and not self._player.dead
        return {
            "episode": self._shown.episode,
            "moment": self._shown.moment,
            "words": self._shown.words,
            "playing": playing,
            "next_in": max(0, self._due - steady_time()) if playing else None,
            "covered": self._live.state(AUDIENCE)["output"]["mode"] != "live",
        }

    def words(self) -> str | None:
        status = self.status()
        return status["words"] if status else None

    def _show(self, shot: Shot) -> None:
        self._shown = shot
        self._live.show_replay(shot.view)

    def _play(self, episode_id: int, moments: list[tuple[int, int]], due: int) -> None:
        with suppress(Refusal):  # If the records cannot be read, it pauses.
            for number, wait in moments:
                self._due = due = due + wait
                gevent.sleep(max(0, due - steady_time()) / 1000)
                shot = self._reader.call(_shot_of, episode_id, number, performed=True)
                # Paused in this very instant, or ended by a restore from a backup.
                if self._player is not gevent.getcurrent() or self._live.replay is None:
                    return
                self._show(shot)
