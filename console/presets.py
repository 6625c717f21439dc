"""Finding a practice preset's boards. It is a job, because a tie is found by playing until one comes up."""

from random import Random
from typing import Any

from games.engine.practice import preset
from games.shows.show import Show
from jobs.worker import Task


def find(_: Task, show: dict[str, Any], key: str, seats: int) -> dict[str, Any]:
    return preset(Show.model_validate(show), key, Random(), seats)._asdict()
