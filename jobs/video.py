"""Video and stills for an episode's page."""

from contextlib import closing
from pathlib import Path
from typing import Any

from exports.markers.formats import format_named
from exports.markers.marking import sheet_of
from jobs.worker import Task
from models.database.file import Database
from models.recordings.orders import Order
from models.recordings.recording import Recording, recording_of


def render(task: Task, data: Path, episode: int, order: Order, name: str) -> dict[str, Any]:
    from jobs.filming import film

    film(_recording(data, episode), order, data, task.folder / name, task.progress)
    return {"file": name}


def tight_markers(
    task: Task, data: Path, episode: int, kind: str, fps: str | None, start: str | None
) -> dict[str, Any]:
    from jobs.filming import tightened

    chosen, recording = format_named(kind), _recording(data, episode)
    sheet = sheet_of(recording, recording.timeline(fps, start), tightened(recording, data))
    name = f"{recording.file_stem}-tight{chosen.ending}"
    (task.folder / name).write_bytes(chosen.file(sheet))
    return {"file": name}


def _recording(data: Path, episode: int) -> Recording:
    with closing(Database(data)) as database, database.read() as connection:
        return recording_of(connection, episode)
