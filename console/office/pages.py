"""What the production office's routes share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import cache
from typing import Annotated, Any
from urllib.parse import urlencode

from flask import render_template, request
from pydantic import AfterValidator, Field, StringConstraints
from sqlalchemy import Connection

from console.office import revisions
from console.services import services
from console.web.bodies import Query
from console.web.routing import caller
from exports.pdf.direction import ltr
from games.refusal import Refusal
from games.results.accounts import standing
from games.wording.money import money_text
from models.office.history import day_text, label
from models.seasons.spans import every_season
from models.text import one_line

Number = Annotated[str, StringConstraints(strip_whitespace=True, max_length=20), AfterValidator(one_line)]


class Search(Query):
    q: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    page: int = Field(1, ge=1, le=1_000_000)


def money(amount: int, currency: str) -> str:
    """Lists mix shows, so they use one style for all amounts. 1.000 beside 1,000 would be misread."""
    return money_text(amount, currency, "en_US")


def totals(amounts: Mapping[str, int], write: Callable[[int, str], str] = money) -> str:
    return " and ".join(write(amount, currency) for currency, amount in amounts.items())


def run_total(amounts: Mapping[str, int], write: Callable[[int, str], str] = money) -> str:
    """Empty for a run that won nothing, as with chips that have no value."""
    return totals({currency: amount for currency, amount in amounts.items() if amount}, write)


def weekday(day: str) -> str:
    return f"{date.fromisoformat(day):%a}"


def here_with(**changes: object) -> str:
    return "?" + urlencode({**request.args, **changes})


def _season_names() -> list[tuple[str, str]]:
    with services.database.read() as connection:
        seasons = every_season(connection)
    titles = {name: show.title for name, show in services.shows.playable().items()} if seasons else {}
    return [(each.name, f"{titles.get(each.show, each.show)}, season {each.number}") for each in seasons]


def office_page(template: str, **context: Any) -> str:
    """Another feature's template is named with its folder."""
    helpers = (money, totals, run_total, day_text, weekday, label, standing, ltr, here_with)
    shared = {helper.__name__: helper for helper in helpers} | {"season_names": cache(_season_names)}
    path = template if "/" in template else f"office/{template}"
    return render_template(f"{path}.html", today=date.today(), revisions=revisions, **shared, **context)


def win_limit_of(name: str) -> int:
    try:
        return services.shows.load(name).win_limit
    except Refusal:
        return 0  # nobody can be seated for it until it is mended


@contextmanager
def changing_people() -> Iterator[Connection]:
    """A transaction that changes the roster or a championship. The screens are updated after it."""
    with services.database.write() as connection:
        yield connection
    follow_people()


def follow_people() -> None:
    services.live.refresh(caller().by)
    services.replay.refresh()
