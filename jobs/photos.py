"""Cropping a contestant's photo."""

from pathlib import Path
from typing import Any, Final

from jobs.worker import Task
from models.photos import Crop, cropped

FILE: Final = "photo.jpg"


def crop_photo(task: Task, upload: Path, crop: Crop) -> dict[str, Any]:
    (task.folder / FILE).write_bytes(cropped(upload.read_bytes(), crop))
    return {}
