"""What runs beside the server: the operator's browser, and the terminal."""

import os
import signal
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING

import gevent
from gevent.event import Event

from console.computer.board import has_screen

if TYPE_CHECKING:
    from console.server import Serving


def chosen_key() -> str | None:
    return os.environ.get("PAYCARDS_KEY")


def until_stopped(stop: Event | None = None) -> None:
    stop = stop or Event()
    gevent.signal_handler(signal.SIGTERM, stop.set)
    gevent.signal_handler(signal.SIGINT, stop.set)
    with suppress(KeyboardInterrupt):
        stop.wait()


def open_in_browser(link: str) -> None:
    # With no screen, the only browsers are text ones, which would take over the terminal.
    if has_screen() or "BROWSER" in os.environ:
        webbrowser.open(link)


def open_console_now_and_on_enter(server: "Serving") -> None:
    def attend() -> None:
        open_in_browser(server.link())
        # Unbuffered, so that this thread holds no lock when the program ends.
        while os.isatty(0) and os.read(0, 1024):
            print(f"The console is at {(link := server.link())}", flush=True)
            open_in_browser(link)

    threading.Thread(target=attend, daemon=True).start()
