"""The API's description of itself."""

from typing import Any

from gevent.lock import Semaphore

from console.live.show import Studio
from console.web.routing import Routes, studio
from jobs.runner import Jobs

routes = Routes()


class _Description:
    def __init__(self, owner: Studio) -> None:
        self._jobs = owner.service(Jobs)
        self._once = Semaphore()
        self._made: dict[str, Any] = {}

    def get(self) -> dict[str, Any]:
        with self._once:
            self._made = self._made or self._jobs.start("console.web.openapi:describe_all").wait()
        return self._made


@routes.api("GET", "/api/openapi.json")
def description() -> dict[str, Any]:
    """This API, described in OpenAPI 3.1."""
    return studio().service(_Description).get()
