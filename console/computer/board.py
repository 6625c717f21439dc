"""The board's window on this computer, kept up until someone closes it on purpose."""

import os
import sys
from pathlib import Path
from typing import Final

import gevent
from gevent import subprocess  # gevent reaps every child, so the plain module would take a crash for exit code 0.
from gevent.event import Event

from console.live.screens import Screens
from models.computer import Place, choices

_CHECK_EVERY: Final = 0.2
_TIME_TO_REJOIN: Final = 0.8
_LONGEST_PAUSE: Final = 10.0


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))


def _options(place: Place) -> list[str]:
    options = ["--windowed" if place.windowed else "--beside-console"]
    return options if place.monitor is None else [*options, "--monitor", str(place.monitor)]


class Board:
    def __init__(self, data: Path, screens: Screens) -> None:
        self._data, self._screens = data, screens
        self._keeper: gevent.Greenlet | None = None
        self.place: Place | None = None  # None while it is closed
        self.closed = Event()  # from its own keyboard
        self.failing = False
        self._left_open = False

    def start(self, place: Place) -> None:
        """Opens the board as the server starts, unless one that outlived the last server rejoins."""
        self.place, self._keeper = place, gevent.spawn(self._keep_up, place, patient=True)

    def open(self, place: Place) -> None:
        """Opens the board, or moves it. A board that is there already is left alone."""
        if place != self.place or self.failing:
            self.close()
            self.place, self._keeper = place, gevent.spawn(self._keep_up, place, patient=False)

    def reopen(self) -> None:
        if place := self.place:
            self.close()
            self.open(place)

    def close(self) -> None:
        """Closes the board, even one that an earlier server opened."""
        self.stop()
        for sid, screen in self._screens.connected.items():
            if screen.label == "Board" and screen.output:
                self._screens.send("close", True, sid)

    def leave_open(self) -> None:
        self._left_open = True
        self.stop()

    def stop(self) -> None:
        keeper, self._keeper, self.place, self.failing = self._keeper, None, None, False
        if keeper:
            keeper.kill()

    def status(self) -> dict[str, object]:
        return {"place": self.place and self.place.model_dump(), "up": self.is_up(), "failing": self.failing}

    def is_up(self) -> bool:
        """A source, a podium or NDI on this computer does not stand in for the board."""
        here = [screen.output for screen in self._screens.connected.values() if screen.output and not screen.computer]
        return any((output.kind, output.layout) == ("window", "full") for output in here)

    def _keep_up(self, place: Place, patient: bool) -> None:
        # A board outlives a server that is killed, and rejoins. A second would cover it and double every sound.
        gevent.sleep(_TIME_TO_REJOIN if patient else 0)
        while patient and self.is_up():
            gevent.sleep(_CHECK_EVERY)
        command = [sys.executable, "-P", "-m", "cli", "display", "--data", str(self._data), *_options(place)]
        if device := choices(self._data).sound_device:
            command.append(f"--sound-device={device}")
        pause = _CHECK_EVERY
        while True:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
            checks = 0
            try:
                while process.poll() is None:
                    gevent.sleep(_CHECK_EVERY)
                    checks += 1
                    self.failing &= not self.is_up()
            finally:
                if not self._left_open:
                    process.kill()
                    gevent.spawn(process.wait)  # A window can take a few frames to die.
            if process.returncode == 0:
                self.place = None
                self.closed.set()
                return
            # A board that cannot start at all is tried less and less often.
            self.failing = checks * _CHECK_EVERY < _LONGEST_PAUSE
            pause = min(pause * 2, _LONGEST_PAUSE) if self.failing else _CHECK_EVERY
            gevent.sleep(pause)
