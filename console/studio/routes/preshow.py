"""The Studio page, the pre-show check and the journal."""

from typing import Any, Final

from apiflask import APIBlueprint
from flask import current_app, render_template
from pydantic import Field
from sqlalchemy import select
from typing_extensions import TypedDict

from console.services import services
from console.spare.routes.main import spare_revision
from console.studio.osc import ALL_CUES, MOST_RECEIVERS
from console.studio.preshow import PreShow, pre_show, size_text
from console.studio.routes.backups import on_air_revision
from console.web.bodies import Query
from console.web.routing import endpoints, from_memory
from models.backups.kept import folder_of, kept
from models.database.tables import journal

routes = APIBlueprint("preshow", __name__)

_JOURNAL_PAGE: Final = 50


@routes.get("/api/preshow")
@from_memory
def check() -> PreShow:
    """The pre-show check: screens, sound, disk space and last backup."""
    return pre_show(services)


class JournalLine(TypedDict):
    id: int
    at: int
    by: str
    what: str


class JournalPage(Query):
    before: int = Field(2**53, ge=1, le=2**53, description="The `id` of the last line already seen.")


@routes.get("/api/journal")
@routes.input(JournalPage, "query", arg_name="query")
def journal_lines(query: JournalPage) -> list[JournalLine]:
    """Who did what outside the game, newest first, 50 lines at a time."""
    return _journal(query)


def _journal(query: JournalPage) -> list[JournalLine]:
    latest = select(journal).where(journal.c.id < query.before).order_by(journal.c.id.desc()).limit(_JOURNAL_PAGE)
    with services.database.read() as connection:
        return [{"id": row.id, "at": row.at, "by": row.by, "what": row.what} for row in connection.execute(latest)]


@routes.get("/api/openapi.json")
@from_memory
def description() -> dict[str, Any]:
    """This API, described in OpenAPI 3.1."""
    return services.describe_api()


@routes.get("/studio")
@from_memory
@routes.input(JournalPage, "query", arg_name="query")
def studio_page(query: JournalPage) -> str:
    return services.reader.call(
        _studio_page,
        query,
        pre_show=check(),
        on_air=services.on_air.busy,
        on_air_revision=on_air_revision(),
        receivers=services.osc.receivers,
        spare_at=services.spare.notes.spare and services.spare.notes.spare.urls[0],
        spare_revision=spare_revision(),
        second_folder=services.second_folder.folder,
    )


def _studio_page(query: JournalPage, **live: Any) -> str:
    lines = _journal(query)
    return render_template(
        "studio/studio.html",
        **live,
        backups=kept(services.data),
        folder=folder_of(services.data),
        size_text=size_text,
        most_receivers=MOST_RECEIVERS,
        cues=ALL_CUES,
        journal=lines,
        older=len(lines) == _JOURNAL_PAGE,
        api=[each for each in endpoints(current_app) if each.path.startswith("/api/")],
    )


@routes.get("/studio/check")
@from_memory
def check_panel() -> str:
    return services.reader.call(render_template, "studio/check.html", pre_show=check())
