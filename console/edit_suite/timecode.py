"""The running timecode."""

from typing import Final

from typing_extensions import TypedDict

from console.live.show import LiveShow
from games.engine.entries import Entry
from games.engine.episode import Episode
from models.episodes.log import Log
from models.recordings.sync import Sync, episode_sync, save_sync, studio_sync, time_of_day
from models.recordings.timecode import rate_named

AHEAD: Final = 800  # milliseconds of labels in a beat: enough to last until the next


class Running(TypedDict):
    fps: str
    recorder: bool  # synced to the recorder, as opposed to the time of day
    labels: list[str]  # this frame's timecode and the next ones', so that no page does timecode sums
    frame_ms: float


class Timecode:
    def __init__(self, live: LiveShow) -> None:
        self._live = live
        self._clock = live.on_air.clock

    def _playing(self) -> Log | None:
        log = self._live.on_air.log
        return log if log and not log.episode.game.finished else None

    def running(self) -> Running:
        now, log = self._live.on_air.clock.now(), self._playing()
        with self._live.database.read() as connection:
            sync = episode_sync(connection, log.id, log.first.at) if log else studio_sync(connection, now)
        rate, frame = sync.rate, sync.frame_at(now)
        labels = [rate.label(frame + ahead) for ahead in range(rate.frames_in(AHEAD))]
        return {"fps": rate.name, "recorder": sync.recorder, "labels": labels, "frame_ms": float(1000 / rate.fps)}

    def label_at(self, at: int) -> str:
        """As the markers of the episode on air will have it."""
        log = self._live.on_air.current()
        with self._live.database.read() as connection:
            sync = episode_sync(connection, log.id, log.first.at)
        return sync.rate.label(sync.frame_at(at))

    def set(self, fps: str, label: str | None, by: str) -> None:
        rate, now, log = rate_named(fps), self._live.on_air.clock.now(), self._playing()
        sync = time_of_day(rate, now) if label is None else Sync(rate, now, rate.frame(label), recorder=True)
        if log:
            source = "synced to the recorder" if sync.recorder else "set to the time of day"
            text = f"Timecode was {source}: {rate.label(sync.frame_at(now))} at {rate.title} fps"
            entry: Entry = {"kind": "timecode", "text": text}
            self._live.enter(entry, by, lambda connection, episode: save_sync(connection, sync, episode))
        else:
            with self._live.database.write() as connection:
                save_sync(connection, sync)
        self._clock = self._live.on_air.clock

    def stamp(self, entry: Entry, _episode: Episode) -> None:
        """A new episode keeps its own copy, so that later settings and other time zones leave its markers alone."""
        if entry["kind"] != "start":
            return
        on_air = self._live.on_air
        # Each episode's clock is set afresh from the computer's, which may have been changed. The recorder ran on.
        moved, self._clock = on_air.clock.now() - self._clock.now(), on_air.clock
        with self._live.database.write() as connection:
            sync = studio_sync(connection, on_air.current().first.at)
            save_sync(connection, sync._replace(at=sync.at + moved * sync.recorder), on_air.current().id)
