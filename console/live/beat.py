"""The status that the product's own pages get twice a second. When it stops, they know that the link is lost."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Final

import gevent

from console.live.screens import Screens
from console.web.access import Caller
from models.clock import steady_time

EVERY: Final = 0.5


@dataclass
class Beat:
    screens: Screens
    for_crew: Mapping[str, Callable[[], object]]  # the fields that the host and the operator get
    for_operator: Mapping[str, Callable[[], object]]
    warnings: list[Callable[[], list[str]]]  # sentences for the top of the console

    def status(self, caller: Caller) -> dict[str, Any]:
        status: dict[str, Any] = {"pulse": steady_time()}
        if caller.role in ("host", "operator"):
            status |= _read(self.for_crew)
        if caller.role == "operator":
            status["warnings"] = [warning for warn in self.warnings for warning in warn()]
            status |= _read(self.for_operator)
        return status

    def send(self) -> None:
        self.screens.broadcast("beat", self.status)

    def keep_time(self) -> None:
        while True:
            gevent.sleep(EVERY)
            try:
                self.send()
            except Exception:
                logging.getLogger(__name__).exception("The status could not be sent")


def _read(fields: Mapping[str, Callable[[], object]]) -> dict[str, object]:
    return {name: value for name, read in fields.items() if (value := read()) is not None}
