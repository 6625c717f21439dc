"""Following, cancelling and collecting long tasks."""

from flask import Response

from console.live.show import Studio
from console.web.routing import Routes, studio
from jobs.runner import Jobs, JobStatus

routes = Routes()


@routes.on_start
def clear_old_files(starting: Studio) -> None:
    starting.service(Jobs)


@routes.api("GET", "/api/jobs/<job>")
def job_status(job: str) -> JobStatus:
    """How a long task is getting on."""
    return studio().service(Jobs).find(job).status


@routes.api("POST", "/api/jobs/<job>/cancel")
def cancel_job(job: str) -> None:
    """Stop a long task and discard what it has made."""
    studio().service(Jobs).find(job).cancel()


@routes.api("GET", "/api/jobs/<job>/file")
def job_file(job: str) -> Response:
    """The file that a long task made, once it has finished."""
    return studio().service(Jobs).find(job).download()
