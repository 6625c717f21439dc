"""The running timecode, and notes for the editor."""

from typing import Final

from pydantic import Field
from typing_extensions import TypedDict

from console.live.beat import Beat
from console.live.bodies import Body
from console.live.show import Studio
from console.web.routing import Routes, caller, studio
from games.engine.episode import Episode
from games.engine.record import Entry
from models.episodes.log import Log
from models.recordings.sync import Sync, episode_sync, save_sync, studio_sync, time_of_day
from models.recordings.timecode import RATES, rate_named
from models.text import Reason

routes = Routes()

AHEAD: Final = 800  # milliseconds of labels in a beat: enough to last until the next


class Running(TypedDict):
    fps: str
    recorder: bool  # synced to the recorder, as opposed to the time of day
    labels: list[str]  # this frame's timecode and the next ones', so that no page does timecode sums
    frame_ms: float


class Timecode:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self._clock = studio.on_air.clock

    def _playing(self) -> Log | None:
        log = self._studio.on_air.log
        return log if log and not log.episode.game.finished else None

    def running(self) -> Running:
        now, log = self._studio.on_air.clock.now(), self._playing()
        with self._studio.database.read() as connection:
            sync = episode_sync(connection, log.id, log.first.at) if log else studio_sync(connection, now)
        rate, frame = sync.rate, sync.frame_at(now)
        labels = [rate.label(frame + ahead) for ahead in range(rate.frames_in(AHEAD))]
        return {"fps": rate.name, "recorder": sync.recorder, "labels": labels, "frame_ms": float(1000 / rate.fps)}

    def set(self, fps: str, label: str | None, by: str) -> None:
        rate, now, log = rate_named(fps), self._studio.on_air.clock.now(), self._playing()
        sync = time_of_day(rate, now) if label is None else Sync(rate, now, rate.frame(label), recorder=True)
        if log:
            source = "synced to the recorder" if sync.recorder else "set to the time of day"
            text = f"Timecode was {source}: {rate.label(sync.frame_at(now))} at {rate.title} fps"
            self._studio.enter(
                {"kind": "timecode", "text": text}, by, lambda connection, episode: save_sync(connection, sync, episode)
            )
        else:
            with self._studio.database.write() as connection:
                save_sync(connection, sync)
        self._clock = self._studio.on_air.clock

    def stamp(self, entry: Entry, _episode: Episode) -> None:
        """A new episode keeps its own copy, so that later settings and other time zones leave its markers alone."""
        if entry["kind"] != "start":
            return
        on_air = self._studio.on_air
        # Each episode's clock is set afresh from the computer's, which may have been changed. The recorder ran on.
        moved, self._clock = on_air.clock.now() - self._clock.now(), on_air.clock
        with self._studio.database.write() as connection:
            sync = studio_sync(connection, on_air.current().first.at)
            save_sync(connection, sync._replace(at=sync.at + moved * sync.recorder), on_air.current().id)


@routes.on_start
def run_timecode(starting: Studio) -> None:
    clock = starting.service(Timecode)
    starting.listeners.append(clock.stamp)
    starting.service(Beat).for_operator["timecode"] = clock.running


class Choice(TypedDict):
    name: str
    title: str


class Setting(Running):
    rates: list[Choice]


@routes.api("GET", "/api/timecode")
def timecode() -> Setting:
    """The timecode now, and the frame rates on offer."""
    rates: list[Choice] = [{"name": rate.name, "title": rate.title} for rate in RATES.values()]
    return {**studio().service(Timecode).running(), "rates": rates}


class SetTimecode(Body):
    fps: str = Field(max_length=20, description="Such as `25`, or `29.97df` for drop-frame.")
    timecode: str | None = Field(None, max_length=20, description="The recorder's, now. Without it, the time of day.")


@routes.api("POST", "/api/timecode")
def set_timecode(body: SetTimecode) -> Setting:
    """Set the frame rate, and use the time of day or sync to the recorder."""
    studio().service(Timecode).set(body.fps, body.timecode, caller().by)
    return timecode()


class Note(Body):
    text: Reason = "Retake"


class Noted(TypedDict):
    text: str
    timecode: str


@routes.api("POST", "/api/notes")
def add_note(body: Note) -> Noted:
    """Drop a note for the editor at this moment of the episode on air."""
    studio().enter({"kind": "note", "text": body.text}, caller().by)
    return {"text": body.text, "timecode": studio().service(Timecode).running()["labels"][0]}
