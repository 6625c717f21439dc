"""Contestants' photos."""

from typing import Final

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field
from sqlalchemy import Connection

from console.office.pages import changing_people
from console.services import services
from console.web.access import ROLES
from console.web.bodies import Query
from console.web.once import check_revision, revision
from console.web.routing import allow, from_memory, size_limit, uploaded
from jobs import office
from models.office.people import find_unmerged
from models.photos import Crop, photo_named, photos_of, save_photo

routes = APIBlueprint("photos", __name__)

# More than a picture may be, so that one a little too large is told so in a picture's own words.
_LIMIT: Final = 64 * 2**20
_WHOLE: Final = Crop()


class Square(Query):
    across: float = Field(_WHOLE.across, ge=0, le=1, description="0 is at the left edge, and 1 at the right.")
    down: float = Field(_WHOLE.down, ge=0, le=1, description="0 is at the top, and 1 at the foot.")
    size: float = Field(_WHOLE.size, ge=0.05, le=1, description="As a share of the photo’s shorter side.")


def _check_seen(connection: Connection, contestant: int) -> None:
    find_unmerged(connection, contestant)
    present = photos_of(connection, [contestant]).get(contestant)
    check_revision(revision(present), "Their photo has been changed since this page was opened. Reload it.")


@routes.put("/api/contestants/<int:contestant>/photo")
@size_limit(_LIMIT)
@routes.input(Square, "query", arg_name="query")
def set_photo(contestant: int, query: Square) -> None:
    """Crop the JPEG, PNG or WebP picture that is the body, and keep it as a contestant's photo."""
    lane, upload = services.jobs.drafts, uploaded(services.access, services.jobs.folder)
    job = lane.start(office.crop_photo, upload, Crop(query.across, query.down, query.size))
    job.wait()
    jpeg = (job.folder / office.PHOTO).read_bytes()
    lane.discard(job)  # The records have the only copy, which an erasure can reach.
    with changing_people() as connection:
        _check_seen(connection, contestant)
        save_photo(connection, contestant, jpeg)


@routes.delete("/api/contestants/<int:contestant>/photo")
def remove_photo(contestant: int) -> None:
    """Remove a contestant's photo."""
    with changing_people() as connection:
        _check_seen(connection, contestant)
        save_photo(connection, contestant, None)


@routes.get("/api/photos/<name>")
@from_memory
@allow(*ROLES)
def photo_file(name: str) -> Response:
    """A photo, by the name that a state gives it."""
    with services.database.read() as connection:
        return Response(photo_named(connection, name), mimetype="image/jpeg")
