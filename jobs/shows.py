"""Slow work on a show: its odds, prizes, previews, logo and rehearsal presets."""

import base64
import io
from pathlib import Path
from random import Random
from typing import Any, Final

from games.engine.practice import preset
from games.graphics.credits import CROSSING
from games.graphics.showing import after_entry, aged, graphic_entry
from games.graphics.types import Content
from games.odds.planning import Measure
from games.shows.show import Show
from games.views.layouts import LAYOUTS, LayoutName
from games.views.sample import sample, scenes
from games.views.types import State
from jobs.worker import Task
from models.shows.library import Shows
from models.shows.saving import keep_logo

_CAMERA_GREY: Final = "#59616e"


def odds(task: Task, show: Show, players: int, simulate: int, season: int) -> dict[str, Any]:
    """Early estimates are reported as the result, while the job runs on."""
    from games.odds.report import estimates
    from games.odds.sheet import headlines, sheet

    result: dict[str, Any] = {}
    for done, report in estimates(show, players, simulate, season, seed=0):
        task.progress(done)
        if report:
            result = {"report": report, "headlines": headlines(show, report), "sheet": sheet(show, report)}
            task.report(result=result)
    return result


def fit(task: Task, show: Show, players: int, season: int, spend: int, measure: Measure) -> dict[str, Any]:
    from games.odds import fitting

    found = fitting.fit(show, players, season, spend, measure, task.progress)
    money, now = show.voice().money, show.prizes()
    prizes = [
        {
            "key": key,
            "amount": amount,
            "label": fitting.prize_name(show, key),
            "was": money(now[key]),
            "text": money(amount),
        }
        for key, amount in found.prizes.items()
    ]
    return {"prizes": prizes, "cost": found.cost, "summary": fitting.summary(show, found, season, spend, measure)}


def logo(_: Task, data: Path, picture: bytes) -> dict[str, Any]:
    return {"logo": keep_logo(Shows(data), picture)}


def preview(_: Task, show: Show, players: int, scene: str, data: Path, layout: LayoutName) -> dict[str, Any]:
    return _preview(sample(show, scene, players), data, layout, 1 / 2, backdrop="stage")


def preview_graphic(_: Task, show: Show, graphic: Content, layout: LayoutName, data: Path) -> dict[str, Any]:
    view = sample(show, next(scene for scene in scenes(show) if scene.endswith("/play")), show.seats[0])
    view["graphics"] = list(after_entry((), graphic_entry(graphic, began=0)))
    return _preview(aged(view, min(CROSSING - 1, graphic["seconds"] // 2) * 1000), data, layout, 2 / 3)


def _preview(view: State, data: Path, layout: LayoutName, scale: float, backdrop: str | None = None) -> dict[str, Any]:
    import pygame

    from display.renderer import Renderer
    from display.themes import from_disk
    from jobs.pictures import pictures_in

    width, height = (round(side * scale) for side in LAYOUTS[layout].size)
    renderer = Renderer((width, height), from_disk(data), backdrop, layout=layout, pictures=pictures_in(data))
    renderer.show(view, 0)
    picture, file = pygame.Surface(renderer.size), io.BytesIO()
    picture.fill(_CAMERA_GREY)
    picture.blit(renderer.still())
    pygame.image.save(picture, file, "jpg")
    return {"picture": f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"}


def find_preset(_: Task, show: Show, key: str, seats: int) -> dict[str, Any]:
    """This can be slow, because a tie is found by playing until one comes up."""
    return preset(show, key, Random(), seats)._asdict()
