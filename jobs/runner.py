"""Starting jobs, and following them to their results."""

import pickle
import secrets
import shutil
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, Final, Literal, ParamSpec

import gevent
import orjson
from gevent import subprocess
from typing_extensions import TypedDict

from games.refusal import Error, NotFound, Refusal
from jobs import worker

P = ParamSpec("P")

_REFUSALS: Final = {kind.__name__: kind for kind in Refusal.__subclasses__()}


class JobStatus(TypedDict):
    id: str
    state: Literal["running", "done", "failed", "cancelled"]
    progress: float  # 0 to 1
    note: str
    result: dict[str, Any] | None
    error: Error | None


class Job:
    def __init__(self, parent: Path, order: bytes, priority: str) -> None:
        self.id = secrets.token_hex(8)
        self.folder = parent / self.id
        self.folder.mkdir(parents=True)
        self.status = JobStatus(id=self.id, state="running", progress=0, note="", result=None, error=None)
        self._refusal: type[Refusal] = Refusal
        # -P keeps a folder that happens to be called "models" or "games" from standing in for ours.
        command = [sys.executable, "-P", "-m", worker.__name__, str(self.folder), priority]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._follower = gevent.spawn(self._follow, order)

    def _follow(self, order: bytes) -> None:
        # A job that is cancelled or dies may never read its order, or may stop in the middle of a line.
        with suppress(OSError, orjson.JSONDecodeError), self._process as process:
            process.stdin.write(order)
            process.stdin.flush()
            for line in process.stdout:
                if self.status["state"] == "running":
                    news = orjson.loads(line)
                    self._refusal = _REFUSALS.get(news.pop("refusal", ""), Refusal)
                    self.status.update(news)
        if self.status["state"] == "running":
            died = Refusal("job_failed", "That stopped early. The server’s window says why.")
            self.status.update({"state": "failed", "error": died.error})
        if self.status["state"] != "done":
            shutil.rmtree(self.folder, ignore_errors=True)

    def wait(self) -> dict[str, Any]:
        """The result, or the job's own refusal. Other requests go on meanwhile."""
        self._follower.join()
        if self.status["result"] is None:
            error = self.status["error"] or {"code": "cancelled", "message": "That was cancelled."}
            raise self._refusal(error["code"], error["message"])
        return self.status["result"]

    def cancel(self) -> None:
        if self.status["state"] == "running":
            self.status["state"] = "cancelled"
            self._process.kill()


class Lane:
    """Jobs of one sort. Each lane has its own limits, so that no sort can crowd out another."""

    def __init__(self, folder: Path, at_once: int, kept: int, priority: Literal["low", "normal"] = "low") -> None:
        self._folder, self._at_once, self._kept, self._priority = folder, at_once, kept, priority
        self.jobs: dict[str, Job] = {}

    def start(
        self, task: Callable[Concatenate[worker.Task, P], Mapping[str, Any]], *args: P.args, **kwargs: P.kwargs
    ) -> Job:
        ended = [job for job in self.jobs.values() if job.status["state"] != "running"]
        if len(self.jobs) - len(ended) >= self._at_once:
            raise Refusal("busy", f"{self._at_once} long tasks are running already. Let one finish, or cancel it.")
        for old in ended[: -self._kept]:
            self.discard(old)
        job = Job(self._folder, pickle.dumps((task, args, kwargs)), self._priority)
        self.jobs[job.id] = job
        return job

    def discard(self, job: Job) -> None:
        job.cancel()
        shutil.rmtree(self.jobs.pop(job.id).folder, ignore_errors=True)


class Jobs:
    def __init__(self, data: Path) -> None:
        self.folder = data.resolve() / "jobs"
        shutil.rmtree(self.folder, ignore_errors=True)
        self.uploads = self.folder / "uploads"  # sign-up lists, between their preview and their import
        self.files = Lane(self.folder, at_once=4, kept=40)
        self.video = Lane(self.folder, at_once=4, kept=200)
        self.drafts = Lane(self.folder, at_once=8, kept=20)  # the show editor's
        self.upkeep = Lane(self.folder, at_once=4, kept=4)
        self.urgent = Lane(self.folder, at_once=4, kept=4, priority="normal")  # the show is waiting for these

    def find(self, job_id: str) -> Job:
        for lane in (self.files, self.video, self.drafts, self.upkeep, self.urgent):
            if job_id in lane.jobs:
                return lane.jobs[job_id]
        raise NotFound("no_such_job", "There is no such task. The server may have been restarted.")
