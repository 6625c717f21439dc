"""Putting a past moment on the audience's screens, and playing on from it. Nothing here writes to the records."""

from typing import Final, Literal

import gevent
from typing_extensions import TypedDict

from console.live.show import LiveShow
from console.web.access import Caller
from games.refusal import Refusal
from models.clock import steady_time
from models.episodes.on_air import OnAir
from models.recordings.recording import Moment, Recording, recording_of

How = Literal["jump", "step", "play"]

_AUDIENCE: Final = Caller("screen", "screen", "")


class ReplayStatus(TypedDict):
    episode: int
    moment: int
    words: str
    playing: bool
    next_in: int | None  # milliseconds until the next moment, while it plays
    covered: bool  # hold, standby or blackout is hiding it


class Recordings:
    """Keeps the one last looked at, so that scrubbing does not fold its log again and again."""

    def __init__(self, on_air: OnAir) -> None:
        self._on_air = on_air
        self._last: Recording | None = None

    def of(self, episode_id: int) -> Recording:
        with self._on_air.database.read() as connection:
            self._last = recording_of(connection, episode_id, self._last)
        return self._last

    def forget(self) -> None:
        """For after an erasure, which changes a log's words and leaves its hashes alone."""
        self._last = None

    def offered(self, recording: Recording) -> list[Moment]:
        """While an episode can still be played on, what was undone may hold cards that are face down again."""
        log = self._on_air.log
        if log and log.id == recording.id and log.episode.game.stage != "closing":
            return recording.kept
        return [moment for moment in recording.moments if moment.in_game]

    def one(self, recording: Recording, number: int) -> Moment:
        moment = recording.moment(number)
        if not any(offered is moment for offered in self.offered(recording)):
            raise Refusal("not_offered", "That moment is no step of the game as it stands, so it cannot be shown.")
        return moment


class Replay:
    def __init__(self, live: LiveShow, recordings: Recordings) -> None:
        self._live = live
        self._recordings = recordings
        self._shown: tuple[Recording, Moment] | None = None
        self._player: gevent.Greenlet | None = None
        self._due = 0

    def put(self, episode_id: int, number: int, how: How) -> None:
        """A jump is silent. A step makes its move as it was made live, and play goes on from there."""
        recordings = self._recordings
        recording = recordings.of(episode_id)
        moment, offered = recordings.one(recording, number), recordings.offered(recording)
        place = [each.number for each in offered].index(number)
        self.pause()
        if how == "step":
            self._show(recording, offered[max(0, place - 1)], performed=False)
        self._show(recording, moment, performed=how == "step")
        if how == "play":
            if not place:  # the opening is re-shot with its fanfare
                self._show(recording, moment, performed=True)
            aired = [later for later in offered[place + 1 :] if later.number < len(recording.aired)]
            self._due = steady_time() + (aired[0].wait if aired else 0)
            self._player = gevent.spawn(self._play, recording, aired, steady_time())

    def pause(self) -> None:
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
        if self._shown and self._live.replay:
            self._show(*self._shown, performed=False)

    def status(self) -> ReplayStatus | None:
        if self._shown is None or self._live.replay is None:
            return None
        recording, moment = self._shown
        playing = self._player is not None and not self._player.dead
        return {
            "episode": recording.id,
            "moment": moment.number,
            "words": f"{recording.title}: {recording.tell(moment)}",
            "playing": playing,
            "next_in": max(0, self._due - steady_time()) if playing else None,
            "covered": self._live.state(_AUDIENCE)["output"]["mode"] != "live",
        }

    def words(self) -> str | None:
        status = self.status()
        return status["words"] if status else None

    def _show(self, recording: Recording, moment: Moment, performed: bool) -> None:
        recording = self._recordings.of(recording.id)  # with its names as they are now
        view = recording.picture(moment)
        self._shown = recording, moment
        self._live.show_replay(view if performed else {**view, "change": None})

    def _play(self, recording: Recording, moments: list[Moment], due: int) -> None:
        for moment in moments:
            self._due = due = due + moment.wait
            gevent.sleep(max(0, due - steady_time()) / 1000)
            # Paused in this very instant, or ended by a restore from a backup.
            if self._player is not gevent.getcurrent() or self._live.replay is None:
                return
            self._show(recording, moment, performed=True)
