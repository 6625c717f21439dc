"""The editor's picture of the board. It is a job, and is here because only `cli` may import the board."""

import base64
import io
from pathlib import Path
from typing import Any

import pygame

from display.renderer import Renderer
from display.themes import from_disk
from games.shows.show import Show
from games.views.sample import sample
from jobs.worker import Task


def picture(task: Task, data: str, settings: dict[str, Any], scene: str, players: int) -> dict[str, Any]:
    renderer, file = Renderer((960, 540), from_disk(Path(data))), io.BytesIO()
    renderer.show(sample(Show.model_validate(settings), scene, players), 0)
    pygame.image.save(renderer.still(), file, "jpg")
    return {"picture": f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"}
