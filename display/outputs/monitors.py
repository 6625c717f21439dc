"""The desktop's monitors, and keeping a window on its own as they come and go."""

import os
import sys
from pathlib import Path

import pygame

_SDL_SETTINGS = {
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # The operator is always clicking on another monitor.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Being killed is not a deliberate quit.
    "SDL_RENDER_VSYNC": "1",
}
_NO_SCREEN = "There is no screen to open the board on. --screenshot needs none."


class ScreenError(Exception):
    """The window cannot be opened. The message is one line for the operator."""


def start_video() -> None:
    # Only SDL's accelerated path waits for the monitor's refresh. Without a graphics card it is many times slower.
    plain = (
        sys.platform == "linux" and "WAYLAND_DISPLAY" not in os.environ and not any(Path("/dev/dri").glob("render*"))
    )
    for name, value in {**_SDL_SETTINGS, "SDL_FRAMEBUFFER_ACCELERATION": "0" if plain else "1"}.items():
        os.environ.setdefault(name, value)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise ScreenError(_NO_SCREEN) from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise ScreenError(_NO_SCREEN)


def need_monitor(monitor: int) -> None:
    count = pygame.display.get_num_displays()
    if monitor >= count:
        raise ScreenError(f"There is no monitor {monitor}. This machine has: {', '.join(map(str, range(count)))}.")


class Placed:
    """A window that belongs on one monitor. While that is unplugged, it is a small window that hides nothing."""

    def __init__(self, title: str, size: tuple[int, int], monitor: int, fills: bool) -> None:
        self._monitor, self._fills = monitor, fills
        self._count = pygame.display.get_num_displays()
        self._waiting = monitor >= self._count
        self.is_full = fills and not self._waiting
        centre = self._centre_of(0 if self._waiting else monitor)
        self.window = pygame.Window(
            title, size, centre, fullscreen_desktop=self.is_full, resizable=True, allow_high_dpi=True
        )
        self._home, self._one_went = self.window.position, False

    def fill(self, wanted: bool) -> None:
        """The user's own choice, on whichever monitor they have dragged it to."""
        self._set_full(wanted)
        self._home, self._one_went = self.window.position, False

    def follow_monitors(self) -> None:
        before, self._count = self._count, pygame.display.get_num_displays()
        if self._count > before:
            # A desktop may have moved it without a word, so it goes home even if it did not seem to have left.
            if self._fills and self._monitor < self._count and (self._waiting or self._is_astray()):
                self._set_full(False)
                self.window.position = self._centre_of(self._monitor)
                self.fill(True)
                self._waiting = False
            self._one_went = False
        self._one_went |= self._count < before
        # Monitors are renumbered when one goes. Ours has gone if the desktop has put us on its main one.
        if self._one_went and self.is_full and self._is_astray() and self.window.position == (0, 0):
            self._set_full(False)
            self._waiting = True

    def _is_astray(self) -> bool:
        return self.is_full and self.window.position != self._home

    def _set_full(self, full: bool) -> None:
        self.is_full = full
        if full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    @staticmethod
    def _centre_of(monitor: int) -> tuple[int, int]:
        return pygame.WINDOWPOS_CENTERED | monitor, pygame.WINDOWPOS_CENTERED | monitor
