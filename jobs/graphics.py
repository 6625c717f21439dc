"""A preview of one of the show's own graphics."""

import base64
import io
from pathlib import Path
from typing import Any, Final

from games.graphics.credits import CROSSING
from games.graphics.showing import after_entry, aged, graphic_entry
from games.graphics.types import Content
from games.shows.show import Show
from games.views.layouts import LAYOUTS, LayoutName
from games.views.sample import sample, scenes
from jobs.worker import Task

_CAMERA_GREY: Final = "#59616e"


def preview(_: Task, show: Show, graphic: Content, layout: LayoutName, data: Path) -> dict[str, Any]:
    import pygame

    from display.renderer import Renderer
    from display.themes import from_disk
    from jobs.pictures import pictures_in

    view = sample(show, next(scene for scene in scenes(show) if scene.endswith("/play")), show.seats[0])
    view["graphics"] = list(after_entry((), graphic_entry(graphic, began=0)))
    width, height = LAYOUTS[layout].size
    renderer = Renderer((width * 2 // 3, height * 2 // 3), from_disk(data), layout=layout, pictures=pictures_in(data))
    renderer.show(aged(view, min(CROSSING - 1, graphic["seconds"] // 2) * 1000), 0)
    picture, file = pygame.Surface(renderer.size), io.BytesIO()
    picture.fill(_CAMERA_GREY)
    picture.blit(renderer.still())
    pygame.image.save(picture, file, "jpg")
    return {"picture": f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"}
