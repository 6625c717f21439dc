"""The roster."""

import contextlib
import secrets
from pathlib import Path
from typing import Final

from flask import request
from pydantic import Field
from typing_extensions import TypedDict

from console.live.bodies import Body
from console.live.fame_board import FameBoard
from console.live.show import Studio
from console.office.pages import Search, changing_people, office_page
from console.web.routing import Routes, caller, studio
from games.refusal import BadInput, NotFound
from jobs.runner import Jobs, JobStatus
from models.episodes.seating import Id
from models.office import roster
from models.office.history import page_of
from models.office.people import LARGEST_ROSTER, Details, add_person, find_person, half_imported

routes = Routes()

SUGGESTIONS: Final = 20
_PAPERWORK: Final = (".pdf", ".csv", ".xlsx", ".roster")


@routes.on_start
def tidy_up(starting: Studio) -> None:
    with starting.database.read() as connection:
        if half_imported(connection):
            starting.service(Jobs).start("jobs.office:tidy", data=starting.data)


class Match(TypedDict):
    id: int
    name: str
    hometown: str


class Matches(TypedDict):
    contestants: list[Match]


@routes.api("GET", "/api/contestants")
def find_contestants(query: Search) -> Matches:
    """The first contestants whose name or hometown holds the words in `q`."""
    with studio().database.read() as connection:
        found = connection.execute(roster.matching(query.q).limit(SUGGESTIONS))
        return {"contestants": [{"id": row.id, "name": row.name, "hometown": row.hometown} for row in found]}


@routes.page("/contestants")
def roster_page(query: Search) -> str:
    with studio().database.read() as connection:
        people = page_of(connection, roster.matching(query.q), query.page)
        careers = roster.careers(connection, (person.id for person in people.rows))
        return office_page("roster", query=query, people=people, careers=careers, size=roster.roster_size(connection))


@routes.page("/contestants/<int:contestant>")
def contestant_page(contestant: int, query: Search) -> str:
    with studio().database.read() as connection:
        try:
            person = find_person(connection, contestant, even_erased=True)
        except BadInput as refusal:
            raise NotFound(refusal.code, refusal.message) from None
        return office_page(
            "contestant",
            person=person,
            career=roster.careers(connection, [person.id])[person.id],
            appearances=page_of(connection, roster.appearances(person.id), query.page),
            namesakes=roster.namesakes(connection, person),
        )


class Added(TypedDict):
    id: int


@routes.api("POST", "/api/contestants")
def add_contestant(body: Details) -> Added:
    """Add a contestant. Two may share a name."""
    with studio().database.write() as connection:
        return {"id": add_person(connection, body.model_dump())}


@routes.api("PUT", "/api/contestants/<int:contestant>")
def edit_contestant(contestant: int, body: Details) -> None:
    """Replace a contestant's details."""
    with changing_people() as connection:
        roster.edit(connection, contestant, body)


class Merge(Body):
    duplicate: Id


@routes.api("POST", "/api/contestants/<int:contestant>/merge")
def merge_contestants(contestant: int, body: Merge) -> None:
    """Fold a duplicate record into this one."""
    with changing_people() as connection:
        roster.merge(connection, contestant, body.duplicate, caller().by)


@routes.api("POST", "/api/contestants/<int:contestant>/erase")
def erase_contestant(contestant: int) -> None:
    """Erase a contestant's details for good. Their episodes and sums remain."""
    with changing_people() as connection:
        roster.erase(connection, contestant, caller().by)
    studio().service(FameBoard).refresh()
    for made in (studio().data / "jobs").glob("*/*"):
        if made.suffix in _PAPERWORK:
            with contextlib.suppress(OSError):  # Windows will not delete what is being downloaded
                made.unlink()
    roster.flush_old_pages(studio().database)


@routes.api("POST", "/api/roster/preview", limit=LARGEST_ROSTER)
def preview_roster() -> JobStatus:
    """Send a CSV or XLSX roster as the body, and learn what importing it would do."""
    upload = studio().data.resolve() / "jobs" / f"{secrets.token_hex(8)}.roster"
    upload.parent.mkdir(exist_ok=True)
    try:
        upload.write_bytes(request.get_data())
        return studio().service(Jobs).start("cli.records:preview_job", data=studio().data, upload=upload).status
    except Exception:
        upload.unlink(missing_ok=True)
        raise


@routes.page("/contestants/import/<preview>")
def preview_page(preview: str) -> str:
    _upload_of(preview)
    return office_page("preview", found=studio().service(Jobs).find(preview).wait())


def _upload_of(preview: str) -> Path:
    upload = studio().service(Jobs).find(preview).folder / "upload.roster"
    if not upload.exists():
        raise NotFound("no_such_preview", "That file has been imported or discarded. Choose it again.")
    return upload


class Import(Body):
    preview: str = Field(max_length=40, description="The id of the preview's task.")


@routes.api("POST", "/api/roster/import")
def import_roster(body: Import) -> JobStatus:
    """Add everyone who is new in a previewed roster, or else nobody."""
    jobs, upload = studio().service(Jobs), _upload_of(body.preview)
    return jobs.start("jobs.office:import_roster", data=studio().data, upload=upload, by=caller().by).status
