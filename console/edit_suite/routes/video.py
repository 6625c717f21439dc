"""Video and stills of an episode, made in another process."""

from typing import Any

from typing_extensions import TypedDict

from console.edit_suite.replay import Recordings
from console.live.show import Studio
from console.web.routing import Routes, studio
from jobs.runner import Job, Jobs, JobStatus
from models.recordings.orders import Order, span_of
from models.recordings.video_extra import need_video

routes = Routes()


class Render(TypedDict):
    name: str
    job: JobStatus


class Renders:
    """Each episode's videos, so that a page that is opened again finds the ones it started."""

    def __init__(self, _studio: Studio) -> None:
        self.started: list[tuple[int, str, Job]] = []


@routes.api("POST", "/api/episodes/<int:episode>/renders")
def start_render(episode: int, body: Order) -> JobStatus:
    """Start making video, or a still, of an episode's board."""
    recordings = studio().service(Recordings)
    recording = recordings.of(episode)
    # Whatever can be refused is refused now, and not after a process has been started for it.
    timeline = recording.timeline(body.fps, body.start)
    span = span_of(body, timeline, timeline.rate.frames_in(recording.length))
    body.pixels()
    body.shown_over()
    if body.format != "png":
        need_video()
    if body.moment is not None:
        part = f"-moment-{recordings.one(recording, body.moment).number}"
    else:
        part = f"-{timeline.label(span.start).replace(':', '').replace(';', '')}" if body.begin or body.end else ""
    name = f"{recording.file_stem}{'-tight' * body.tight}{part}.{body.format}"
    arguments: dict[str, Any] = {"data": studio().data, "episode": episode, "order": body.model_dump(), "name": name}
    job = studio().service(Jobs).start("cli.render:render_job", **arguments)
    if body.format != "png":
        studio().service(Renders).started.append((episode, name, job))
    return job.status


@routes.api("GET", "/api/episodes/<int:episode>/renders")
def renders(episode: int) -> list[Render]:
    """An episode's videos that are being made, have failed, or are ready to download."""
    return [
        {"name": name, "job": job.status}
        for of, name, job in studio().service(Renders).started
        if of == episode and job.status["state"] != "cancelled" and (job.status["error"] or job.folder.exists())
    ]
