"""The status that the product's own pages get twice a second. When it stops, they know that the link is lost."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

import gevent

from console.live.screens import Screens
from console.web.access import Caller
from console.web.errors import FAULT
from games.refusal import Refusal
from models.clock import steady_time

T = TypeVar("T")

EVERY: Final = 0.5


@dataclass
class Beat:
    screens: Screens
    for_crew: Mapping[str, Callable[[], object]]  # the fields that the host and the operator get
    for_operator: Mapping[str, Callable[[], object]]
    warnings: list[Callable[[], list[str]]]  # sentences for the top of the console
    chores: list[Callable[[], None]]  # done before each beat; one that fails is a warning too
    _faults: list[str] = field(default_factory=list)

    def status(self, caller: Caller) -> dict[str, Any]:
        """What cannot be read is left out, with a warning. Without a beat, every control would be off."""
        faults: list[str] = []
        fields = {"host": self.for_crew, "operator": {**self.for_crew, **self.for_operator}}.get(caller.role, {})
        status = {name: value for name, read in fields.items() if (value := _tried(read, faults)) is not None}
        if caller.role == "operator":
            warnings = [warning for warn in self.warnings for warning in _tried(warn, faults) or ()]
            status["warnings"] = list(dict.fromkeys([*self._faults, *faults, *warnings]))
        return {**status, "pulse": steady_time()}

    def send(self) -> None:
        self.screens.broadcast("beat", self.status)

    def keep_time(self) -> None:
        while True:
            gevent.sleep(EVERY)
            self._faults = []
            for chore in [*self.chores, self.send]:
                _tried(chore, self._faults)


def _tried(work: Callable[[], T], faults: list[str]) -> T | None:
    try:
        return work()
    except Refusal as refusal:
        faults.append(refusal.message)
    except Exception:
        faults.append(FAULT.message)
        logging.getLogger(__name__).exception("Part of the status failed")
    return None
