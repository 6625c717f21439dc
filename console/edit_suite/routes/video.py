"""Video and stills of an episode, made in another process."""

from apiflask import APIBlueprint
from typing_extensions import TypedDict

from console.reader.records import records
from console.services import services
from console.web.routing import from_memory
from jobs import video
from jobs.runner import JobStatus
from models.extras import need_video
from models.recordings.orders import Order, span_of

routes = APIBlueprint("video", __name__)


class Render(TypedDict):
    name: str
    job: JobStatus


@routes.post("/api/episodes/<int:episode>/renders")
@routes.input(Order, arg_name="body")
def start_render(episode: int, body: Order) -> JobStatus:
    """Start making video, or a still, of an episode's board."""
    name = services.reader.call(_file_name, episode, body)
    job = services.jobs.video.start(video.render, services.data, episode, body, name)
    if body.format != "png":
        services.renders.append((episode, name, job))
    return job.status


def _file_name(episode: int, body: Order) -> str:
    recording = records.recordings.of(episode)
    # Whatever can be refused is refused now, and not after a process has been started for it.
    timeline = recording.timeline(body.fps, body.start)
    span = span_of(body, timeline, timeline.rate.frames_in(recording.length))
    body.pixels()
    body.shown_over()
    if body.format != "png":
        need_video()
    if body.moment is not None:
        part = f"-moment-{recording.offered_moment(body.moment).number}"
    else:
        part = f"-{timeline.label(span.start).replace(':', '').replace(';', '')}" if body.begin or body.end else ""
    layout = {"full": "", "podium": f"-podium-{body.seat}"}.get(body.layout, f"-{body.layout}")
    sound = "".join(f"-{choice}" for choice in (body.sound, body.loudness) if choice not in ("mix", "board"))
    return f"{recording.file_stem}{layout}{'-tight' if body.tight else ''}{sound}{part}.{body.format}"


@routes.get("/api/episodes/<int:episode>/renders")
@from_memory
def renders(episode: int) -> list[Render]:
    """An episode's videos that are being made, have failed, or are ready to download."""
    return [
        {"name": name, "job": job.status}
        for of, name, job in services.renders
        if of == episode and job.status["state"] != "cancelled" and (job.status["error"] or job.folder.exists())
    ]
