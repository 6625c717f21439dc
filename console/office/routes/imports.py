"""Importing a sign-up list: upload it, preview it as often as need be, then add what one preview showed."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from apiflask import APIBlueprint
from flask import request
from pydantic import Field

from console.office.pages import office_page
from console.services import services
from console.web.bodies import Body
from console.web.routing import caller, from_memory, size_limit
from games.refusal import BadInput, NotFound
from jobs import imports
from jobs.runner import JobStatus
from models.imports.choices import USES, Choices
from models.imports.roster_file import LOST_LETTERS
from models.office.people import LARGEST_ROSTER

routes = APIBlueprint("imports", __name__)

UPLOADS_KEPT: Final = 10


@routes.post("/api/roster/preview")
@size_limit(LARGEST_ROSTER)
def preview_roster() -> JobStatus:
    """Send a CSV or XLSX roster as the body, and learn what importing it would do."""
    content = request.get_data()
    services.jobs.uploads.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # a job may be reading one, or removing it
        for old in sorted(services.jobs.uploads.iterdir(), key=lambda file: file.stat().st_mtime)[: 1 - UPLOADS_KEPT]:
            old.unlink()
    upload = services.jobs.uploads / f"{secrets.token_hex(8)}.roster"
    try:
        upload.write_bytes(content)
        return services.jobs.files.start(imports.preview, services.data, upload, None).status
    except Exception:
        upload.unlink(missing_ok=True)
        raise


def _previewed(preview: str) -> tuple[dict[str, Any], Path]:
    found = services.jobs.find(preview).wait()
    if "upload" not in found or not (upload := services.jobs.uploads / found["upload"]).exists():
        raise NotFound("no_such_preview", "That file has been imported or discarded. Choose it again.")
    return found, upload


@routes.post("/api/roster/preview/<preview>")
@routes.input(Choices, arg_name="body")
def preview_roster_again(preview: str, body: Choices) -> JobStatus:
    """Preview the same file with other columns, rows or encoding. The answer is a new preview."""
    _, upload = _previewed(preview)
    return services.jobs.files.start(imports.preview, services.data, upload, body).status


@routes.get("/contestants/import/<preview>")
@from_memory
def preview_page(preview: str) -> str:
    found, _ = _previewed(preview)
    return services.reader.call(office_page, "preview", found=found, uses=USES, lost_letters=LOST_LETTERS)


class Import(Body):
    preview: str = Field(max_length=40, description="The id of the preview's task.")


@routes.post("/api/roster/import")
@routes.input(Import, arg_name="body")
def import_roster(body: Import) -> JobStatus:
    """Add everyone who is new in a preview, read as it was there, or else nobody."""
    found, upload = _previewed(body.preview)
    if obstacle := found["obstacle"]:
        raise BadInput(obstacle["code"], f"{obstacle['message']} Nobody was added.")
    choices = Choices.model_validate(found["choices"])
    return services.jobs.files.start(imports.add_people, services.data, upload, choices, caller().by).status
