"""A Socket.IO client that hands on events in the order that they were sent."""

from typing import Any

import engineio
import socketio


class _InOrder(engineio.Client):  # type: ignore[misc]
    """The stock client gives each message a thread of its own, so a view could overtake the one before it."""

    def _trigger_event(self, event: str, *arguments: Any, **_: Any) -> Any:
        return super()._trigger_event(event, *arguments, run_async=False)


class InOrderClient(socketio.Client):  # type: ignore[misc]
    def _engineio_client_class(self) -> type:
        return _InOrder
