"""The studio's status, sent to the product's own pages twice a second. Its absence is how they notice a lost link."""

import logging
from collections.abc import Callable
from typing import Any, Final

import gevent

from console.live.show import Studio
from console.web.access import Caller
from models.clock import steady_time

EVERY: Final = 0.5


class Beat:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.for_crew: dict[str, Callable[[], object]] = {}  # more fields for the host and the operator
        self.for_operator: dict[str, Callable[[], object]] = {}
        self.warnings: list[Callable[[], list[str]]] = []  # sentences for the top of the console
        gevent.spawn(self._keep_time)

    def status(self, caller: Caller) -> dict[str, Any]:
        status: dict[str, Any] = {"pulse": steady_time()}
        if caller.role in ("host", "operator"):
            on_air = self._studio.on_air
            status["now"] = on_air.clock.now()
            if log := on_air.log:
                status["elapsed"] = (log.last.at if log.episode.game.finished else status["now"]) - log.first.at
            status |= {name: read() for name, read in self.for_crew.items()}
        if caller.role == "operator":
            status["warnings"] = [warning for warn in self.warnings for warning in warn()]
            status |= {name: read() for name, read in self.for_operator.items()}
        return status

    def send(self) -> None:
        self._studio.screens.broadcast("beat", self.status)

    def _keep_time(self) -> None:
        while True:
            gevent.sleep(EVERY)
            try:
                self.send()
            except Exception:
                logging.getLogger(__name__).exception("The studio's status could not be sent")
