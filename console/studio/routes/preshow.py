"""The Studio page, the pre-show check and the journal."""

from functools import partial
from typing import Final

from flask import render_template
from pydantic import Field
from sqlalchemy import select
from typing_extensions import TypedDict

from console.live.beat import Beat
from console.live.bodies import Query
from console.live.show import Studio
from console.studio.osc import ALL_CUES, MOST_RECEIVERS, Osc
from console.studio.preshow import PreShow, disk_warnings, pre_show, size_text
from console.web.routing import Routes, endpoints, studio
from models.backups.kept import folder_of, kept
from models.database.tables import journal

routes = Routes()

_JOURNAL_PAGE: Final = 50


@routes.on_start
def warn_of_a_full_disk(starting: Studio) -> None:
    starting.service(Beat).warnings.append(partial(disk_warnings, starting))


@routes.api("GET", "/api/preshow")
def check() -> PreShow:
    """The pre-show check: screens, sound, disk space and last backup."""
    return pre_show(studio())


class JournalLine(TypedDict):
    id: int
    at: int
    by: str
    what: str


class JournalPage(Query):
    before: int = Field(2**53, ge=1, le=2**53, description="The `id` of the last line already seen.")


@routes.api("GET", "/api/journal")
def journal_lines(query: JournalPage) -> list[JournalLine]:
    """Who did what outside the game, newest first, 50 lines at a time."""
    latest = select(journal).where(journal.c.id < query.before).order_by(journal.c.id.desc()).limit(_JOURNAL_PAGE)
    with studio().database.read() as connection:
        return [{"id": row.id, "at": row.at, "by": row.by, "what": row.what} for row in connection.execute(latest)]


@routes.page("/studio")
def studio_page(query: JournalPage) -> str:
    lines = journal_lines(query)
    return render_template(
        "studio/studio.html",
        pre_show=check(),
        backups=kept(studio().data),
        folder=folder_of(studio().data),
        size_text=size_text,
        on_air=studio().on_air.busy,
        receivers=studio().service(Osc).receivers,
        most_receivers=MOST_RECEIVERS,
        cues=ALL_CUES,
        journal=lines,
        older=len(lines) == _JOURNAL_PAGE,
        api=sorted((each for each in endpoints() if not each.page), key=lambda each: each.path),
    )


@routes.page("/studio/check")
def check_panel() -> str:
    return render_template("studio/check.html", pre_show=check())
