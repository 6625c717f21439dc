"""Following, cancelling and collecting long tasks."""

from apiflask import APIBlueprint
from flask import Response

from console.services import services
from console.web.routing import download, from_memory
from games.refusal import NotFound
from jobs.runner import JobStatus

routes = APIBlueprint("jobs", __name__)


@routes.get("/api/jobs/<job>")
@from_memory
def job_status(job: str) -> JobStatus:
    """How a long task is getting on."""
    return services.jobs.find(job).status


@routes.post("/api/jobs/<job>/cancel")
def cancel_job(job: str) -> None:
    """Stop a long task and discard what it has made."""
    services.jobs.find(job).cancel()


@routes.get("/api/jobs/<job>/file")
@from_memory
def job_file(job: str) -> Response:
    """The file that a long task made, once it has finished."""
    found = services.jobs.find(job)
    if not (name := found.wait().get("file")):
        raise NotFound("no_file", "That job made no file.")
    return download(found.folder / name, name)
