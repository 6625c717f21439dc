"""Heavy work, in another process, so that no screen ever waits for it.

A job's target is named as "module:function" and is called as `function(task, **arguments)`, with `task` a
`console.worker.Task`. It returns a dict that JSON can hold; a "file" in it names a download in `task.folder`.
"""

import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal

import gevent
import orjson
from flask import Response, send_file
from gevent import subprocess
from typing_extensions import TypedDict

from console.live.show import Studio
from console.web.errors import STATUSES, Error
from games.refusal import NotFound, Refusal

MOST_AT_ONCE: Final = 4
MOST_KEPT: Final = 40


class JobStatus(TypedDict):
    id: str
    state: Literal["running", "done", "failed", "cancelled"]
    progress: float  # 0 to 1
    note: str
    result: dict[str, Any] | None
    error: Error | None


class Job:
    def __init__(self, parent: Path, target: str, arguments: dict[str, Any], urgent: bool) -> None:
        self.id = secrets.token_hex(8)
        self.folder = parent / self.id
        self.folder.mkdir(parents=True)
        self.status: JobStatus = {
            "id": self.id,
            "state": "running",
            "progress": 0,
            "note": "",
            "result": None,
            "error": None,
        }
        self._refusal: type[Refusal] = Refusal
        order = orjson.dumps(
            {"target": target, "folder": self.folder, "arguments": arguments, "urgent": urgent}, default=str
        )
        # -P keeps a folder that happens to be called "models" or "games" from standing in for ours.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "jobs.worker"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._follower = gevent.spawn(self._follow, order)

    def _follow(self, order: bytes) -> None:
        # A job that is cancelled or dies may never read its order, or may stop in the middle of a line.
        with suppress(OSError, orjson.JSONDecodeError), self._process as process:
            process.stdin.write(order + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                if self.status["state"] == "running":
                    news = orjson.loads(line)
                    kind = news.pop("refusal", None)
                    self._refusal = next((known for known in STATUSES if known.__name__ == kind), Refusal)
                    self.status.update(news)
        if self.status["state"] == "running":
            self.status["state"] = "failed"
            self.status["error"] = {
                "code": "job_failed",
                "message": "That stopped early. The server’s window says why.",
            }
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

    def download(self, attachment: bool = True) -> Response:
        name = self.wait().get("file")
        if not name:
            raise NotFound("no_file", "That job made no file.")
        response = send_file(self.folder / name, as_attachment=attachment)
        response.headers["Cache-Control"] = "no-store"
        return response


class Jobs:
    def __init__(self, studio: Studio) -> None:
        self._folder = studio.data.resolve() / "jobs"
        self._jobs: dict[str, Job] = {}
        shutil.rmtree(self._folder, ignore_errors=True)

    def start(self, target: str, *, urgent: bool = False, **arguments: Any) -> Job:
        """Paths among the arguments arrive as text. A job gives way to the show, unless the show is waiting for it."""
        ended = [job for job in self._jobs.values() if job.status["state"] != "running"]
        if len(self._jobs) - len(ended) >= MOST_AT_ONCE:
            raise Refusal("busy", f"{MOST_AT_ONCE} long tasks are running already. Let one finish, or cancel it.")
        for old in ended[:-MOST_KEPT]:
            shutil.rmtree(self._jobs.pop(old.id).folder, ignore_errors=True)
        job = Job(self._folder, target, arguments, urgent)
        self._jobs[job.id] = job
        return job

    def find(self, job_id: str) -> Job:
        if job_id not in self._jobs:
            raise NotFound("no_such_job", "There is no such task. The server may have been restarted.")
        return self._jobs[job_id]
