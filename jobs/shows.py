"""Slow work on a show: its odds, prizes, preview, logo and rehearsal presets."""

import base64
import io
from pathlib import Path
from random import Random
from typing import Any

from games.engine.practice import preset
from games.odds.planning import Measure
from games.shows.show import Show
from games.views.layouts import LAYOUTS, LayoutName
from games.views.sample import sample
from jobs.worker import Task
from models.shows.library import Shows
from models.shows.saving import keep_logo


def odds(task: Task, show: Show, players: int, simulate: int, season: int) -> dict[str, Any]:
    """Early estimates are reported as the result, while the job runs on."""
    from games.odds.report import estimates
    from games.odds.sheet import headlines, sheet

    result: dict[str, Any] = {}
    for done, report in estimates(show, players, simulate, season, seed=0):
        task.progress(done)
        if report:
            result = {
                "report": report,
                "headlines": _plain(headlines(show, report)),
                "sheet": _plain(sheet(show, report)),
            }
            task.report(result=result)
    return result


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return {name: _plain(each) for name, each in value._asdict().items()} if hasattr(value, "_asdict") else value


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
    import pygame

    from display.renderer import Renderer
    from display.themes import from_disk

    width, height = LAYOUTS[layout].size
    renderer, file = Renderer((width // 2, height // 2), from_disk(data), "stage", layout=layout), io.BytesIO()
    renderer.show(sample(show, scene, players), 0)
    pygame.image.save(renderer.still(), file, "jpg")
    return {"picture": f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"}


def find_preset(_: Task, show: Show, key: str, seats: int) -> dict[str, Any]:
    """This can be slow, because a tie is found by playing until one comes up."""
    return preset(show, key, Random(), seats)._asdict()
