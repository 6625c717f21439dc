"""Marker files for the editor."""

import io

from flask import Response, send_file
from pydantic import Field

from console.edit_suite.replay import Recordings
from console.live.bodies import Query
from console.web.routing import Routes, studio
from exports.markers.formats import format_named
from exports.markers.marking import sheet_of

routes = Routes()


class Wanted(Query):
    format: str = Field("edl", description="`edl`, `xml`, `avid`, `csv` or `chapters`.")
    fps: str | None = Field(None, description="Without it, the episode's.")
    start: str | None = Field(None, description="The timecode at which the episode went on air.")


@routes.api("GET", "/api/episodes/<int:episode>/markers")
def download_markers(episode: int, query: Wanted) -> Response:
    """An episode's edit markers, as a file."""
    chosen, recording = format_named(query.format), studio().service(Recordings).of(episode)
    file = io.BytesIO(chosen.file(sheet_of(recording, recording.timeline(query.fps, query.start))))
    name = recording.file_stem + chosen.ending
    response = send_file(file, "application/octet-stream", as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response
