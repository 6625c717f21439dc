"""Video and stills for an episode's page."""

from contextlib import closing
from pathlib import Path
from typing import Any

from jobs.worker import Task
from models.database.file import Database
from models.recordings.orders import Order
from models.recordings.recording import recording_of


def render(task: Task, data: Path, episode: int, order: Order, name: str) -> dict[str, Any]:
    from jobs.filming import film

    with closing(Database(data)) as database, database.read() as connection:
        recording = recording_of(connection, episode)
    film(recording, order, data, task.folder / name, task.progress)
    return {"file": name}
