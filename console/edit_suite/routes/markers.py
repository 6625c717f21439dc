"""Marker files for the editor, and the as-run report."""

import io

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field

from console.reader.records import records
from console.services import services
from console.web.bodies import Query
from console.web.routing import download, from_memory
from exports.markers.formats import format_named
from exports.markers.marking import sheet_of
from exports.spreadsheets.as_run import as_run_sheet
from exports.spreadsheets.writing import write_csv
from jobs import video

routes = APIBlueprint("markers", __name__)


class OnTimeline(Query):
    fps: str | None = Field(None, description="Without it, the episode's.")
    start: str | None = Field(None, description="The timecode at which the episode went on air.")


class Wanted(OnTimeline):
    format: str = Field("edl", description="`edl`, `xml`, `avid`, `csv` or `chapters`.")
    tight: bool = Field(False, description="Times them for the tight cut.")


@routes.get("/api/episodes/<int:episode>/markers")
@from_memory
@routes.input(Wanted, "query", arg_name="query")
def download_markers(episode: int, query: Wanted) -> Response:
    """An episode's edit markers, as a file."""
    content, name = services.reader.call(_markers, episode, query)
    if query.tight:  # Only the board knows how long each move takes.
        job = services.jobs.files.start(
            video.tight_markers, services.data, episode, query.format, query.fps, query.start
        )
        name = job.wait()["file"]
        return download(job.folder / name, name)
    return download(io.BytesIO(content), name)


def _markers(episode: int, query: Wanted) -> tuple[bytes, str]:
    chosen, recording = format_named(query.format), records.recordings.of(episode)
    sheet = sheet_of(recording, recording.timeline(query.fps, query.start))
    return chosen.file(sheet), recording.file_stem + chosen.ending


@routes.get("/api/episodes/<int:episode>/as-run")
@routes.input(OnTimeline, "query", arg_name="query")
def download_as_run(episode: int, query: OnTimeline) -> Response:
    """An episode's as-run report, planned against actual, as CSV."""
    recording, text = records.recordings.of(episode), io.StringIO()
    write_csv(as_run_sheet(recording, recording.timeline(query.fps, query.start)), text)
    return download(io.BytesIO(text.getvalue().encode("utf-8-sig")), f"{recording.file_stem}-as-run.csv")
