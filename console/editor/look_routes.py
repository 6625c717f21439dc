"""What the Look tab asks for, beyond edits to the draft."""

from typing import Literal

from apiflask import APIBlueprint
from pydantic import Field

from console.editor.look import SOUND_NAMES
from console.editor.routes import DRAFT_LIMIT, Seated, seated
from console.services import services
from console.web.bodies import Body, Query
from console.web.routing import reads_only, size_limit, uploaded
from games.shows.palette import palette
from games.shows.theme import MOST_SOUND_BYTES, Colour
from jobs import look
from jobs.runner import JobStatus

routes = APIBlueprint("look", __name__)


class TwoColours(Body):
    main: Colour
    second: Colour


@routes.post("/api/look/palette")
@reads_only
@routes.input(TwoColours, arg_name="body")
def colours_from(body: TwoColours) -> dict[str, str]:
    """A look's stage, panels and card backs, made from two colours. Nothing is saved."""
    return palette(body.main, body.second)


class Upload(Query):
    kind: look.Kind
    name: str = Field("", max_length=300, description="What the file was called.")


@routes.post("/api/look/files")
@size_limit(MOST_SOUND_BYTES)
@routes.input(Upload, "query", arg_name="query")
def upload_file(query: Upload) -> dict[str, str]:
    """Keep the picture, font or sound that is the body, and answer with the `name` to put in a look."""
    file = uploaded(services.access, services.jobs.folder)
    return services.jobs.drafts.start(look.upload, services.data, file, query.kind, query.name).wait()


class Hear(Seated):
    sound: Literal[*SOUND_NAMES]  # type: ignore[valid-type]


@routes.post("/api/drafts/sound")
@size_limit(DRAFT_LIMIT)
@routes.input(Hear, arg_name="body")
def draft_sound(body: Hear) -> JobStatus:
    """Start making one of a draft's sounds as a WAV file."""
    return services.jobs.drafts.start(look.hear, seated(body)[0], body.sound, services.data).status
