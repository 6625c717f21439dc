"""How the log's clock maps to timecode: the studio's setting, and the copy that each episode keeps."""

from datetime import datetime
from typing import Final, NamedTuple

from sqlalchemy import Connection

from models.database.settings import save_setting, setting
from models.recordings.timecode import RATES, Rate

_KEY: Final = "timecode"


class Sync(NamedTuple):
    """At the log's time `at`, the timecode was `frame`."""

    rate: Rate
    at: int
    frame: int
    recorder: bool  # typed from the recorder, as opposed to the time of day

    def frame_at(self, at: int) -> int:
        return self.frame + self.rate.frames_in(at - self.at)


def time_of_day(rate: Rate, at: int) -> Sync:
    """Set from the clock at `at` and free-running after, as a camera is. Summer time therefore makes no jump."""
    clock = datetime.fromtimestamp(at // 1000)
    seconds = clock.hour * 3600 + clock.minute * 60 + clock.second
    frame = rate.frames_in(seconds * 1000) if rate.dropped else seconds * rate.base
    return Sync(rate, at - at % 1000, frame, recorder=False)


def studio_sync(connection: Connection, at: int) -> Sync:
    """What an episode that began at `at` would get."""
    sync = _stored(connection, _KEY)
    return sync if sync and sync.recorder else time_of_day(sync.rate if sync else RATES["30"], at)


def episode_sync(connection: Connection, episode_id: int, began: int) -> Sync:
    return _stored(connection, f"{_KEY} {episode_id}") or time_of_day(studio_sync(connection, began).rate, began)


def save_sync(connection: Connection, sync: Sync, episode_id: int | None = None) -> None:
    """For the studio, and for the episode that is being played."""
    stored = {**sync._asdict(), "rate": sync.rate.name}
    save_setting(connection, _KEY, stored)
    if episode_id:
        save_setting(connection, f"{_KEY} {episode_id}", stored)


def _stored(connection: Connection, key: str) -> Sync | None:
    stored = setting(connection, key)
    return Sync(**{**stored, "rate": RATES[stored["rate"]]}) if stored else None
