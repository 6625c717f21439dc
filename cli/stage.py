"""What runs beside the server: the board's process and the operator's browser."""

import os
import signal
import subprocess
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING, Final

import gevent
from gevent.event import Event

if TYPE_CHECKING:
    from console.server import Serving

_CHECK_EVERY: Final = 0.2
_TIME_TO_REJOIN: Final = 0.8
_LONGEST_PAUSE: Final = 10.0


def chosen_key() -> str | None:
    return os.environ.get("PAYCARDS_KEY")


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))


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


def placing(monitor: int | None, windowed: bool) -> list[str]:
    """The board's options for where it goes."""
    options = ["--windowed"] if windowed else []
    return options if monitor is None else [*options, "--monitor", str(monitor)]


class Board:
    """Keeps the board's process up until someone closes it on purpose."""

    def __init__(self, server: "Serving", placing: list[str], wanted: bool) -> None:
        self.closed = Event()
        self._wanted = wanted
        self._screens = server.services.screens
        self._command = [sys.executable, "-P", "-m", "cli", "display", "--server", server.url]
        self._command += ["--data", str(server.services.data), *placing]

    def __enter__(self) -> "Board":
        self._keeper = gevent.spawn(self._keep_up if self._wanted else lambda: None)
        return self

    def __exit__(self, *_: object) -> None:
        self._keeper.kill()

    def _one_is_up(self) -> bool:
        """A source, a podium or NDI on this computer does not stand in for the board."""
        here = [screen.output for screen in self._screens.connected.values() if screen.output and not screen.computer]
        return any((output.kind, output.layout) == ("window", "full") for output in here)

    def _keep_up(self) -> None:
        # A board outlives a server that is killed, and rejoins. A second would cover it and double every sound.
        gevent.sleep(_TIME_TO_REJOIN)
        while self._one_is_up():
            gevent.sleep(_CHECK_EVERY)
        pause = _CHECK_EVERY
        while True:
            process = subprocess.Popen(self._command, stdin=subprocess.DEVNULL)
            checks = 0
            try:
                while process.poll() is None:
                    gevent.sleep(_CHECK_EVERY)
                    checks += 1
            finally:
                process.kill()
                process.wait()
            if process.returncode == 0:
                self.closed.set()
                return
            # A board that cannot start at all is tried less and less often.
            pause = min(pause * 2, _LONGEST_PAUSE) if checks * _CHECK_EVERY < _LONGEST_PAUSE else _CHECK_EVERY
            gevent.sleep(pause)
