"""The editor's heavy work. Each function runs in a job's own process."""

import base64
from pathlib import Path
from typing import Any

from games.odds.planning import Measure
from games.shows.show import Show
from jobs.worker import Task
from models.shows.library import Shows
from models.shows.saving import keep_logo


def odds(task: Task, settings: dict[str, Any], players: int, simulate: int, season: int) -> dict[str, Any]:
    """Early estimates are reported as the result, while the job runs on."""
    from games.odds.report import estimates
    from games.odds.sheet import headlines, sheet

    show, result = Show.model_validate(settings), {}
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


def fit(
    task: Task, settings: dict[str, Any], players: int, season: int, spend: int, measure: Measure
) -> dict[str, Any]:
    from games.odds import fitting

    show = Show.model_validate(settings)
    found, money, now = (
        fitting.fit(show, players, season, spend, measure, task.progress),
        show.voice().money,
        show.prizes(),
    )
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


def logo(task: Task, data: str, picture: str) -> dict[str, Any]:
    return {"logo": keep_logo(Shows(Path(data)), base64.b64decode(picture))}
