"""The live board: a window that draws views as they come, and sleeps while nothing moves."""

import gc
import logging
import os
import queue
import sys
import time
from dataclasses import dataclass

import pygame

from display.outputs.feed import Feed
from display.renderer import Renderer
from display.sound import Speaker
from games.views.layouts import LAYOUTS, LayoutName
from games.views.types import State

log = logging.getLogger(__name__)

FRAME = 1 / 60
IDLE = 0.05  # How often a still board looks at its keyboard. A view wakes it at once.
WINDOW_HEIGHT = 720

_SDL_SETTINGS = {
    "SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS": "0",  # The operator is always clicking on another monitor.
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_NO_SIGNAL_HANDLERS": "1",  # Being killed is not a deliberate quit.
}
_NO_SCREEN = "There is no screen to open the board on. --screenshot needs none."


class ScreenError(Exception):
    """The window cannot be opened. The message is one line for the operator."""


@dataclass(frozen=True)
class Options:
    monitor: int = 0
    windowed: bool = False
    size: tuple[int, int] | None = None
    backdrop: str = "stage"
    test_card: bool = False
    volume: float = 1
    layout: LayoutName = "full"
    seat: int = 0


def favour_frames() -> None:
    """Keeps the interpreter from holding up a frame."""
    sys.setswitchinterval(0.0002)  # The painter hands over promptly.
    gc.freeze()  # A full collection need not walk every imported module.


def start_video(monitor: int) -> None:
    for name, value in _SDL_SETTINGS.items():
        os.environ.setdefault(name, value)
    if sys.platform == "linux":
        # Without a graphics card, SDL's accelerated path is many times slower than X's own.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0" if "WAYLAND_DISPLAY" not in os.environ else "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise ScreenError(_NO_SCREEN) from error
    if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
        raise ScreenError(_NO_SCREEN)
    count = pygame.display.get_num_displays()
    if monitor >= count:
        raise ScreenError(f"There is no monitor {monitor}. This machine has: {', '.join(map(str, range(count)))}.")


class Window:
    def __init__(self, feed: Feed, speaker: Speaker, options: Options) -> None:
        self._feed, self._speaker, self._options = feed, speaker, options
        self._fullscreen = not (options.windowed or options.size)
        self._view: State | None = None

        favour_frames()
        width, height = LAYOUTS[options.layout].size
        place = pygame.WINDOWPOS_CENTERED | options.monitor
        self._window = pygame.Window(
            "Pay Cards board" if options.layout == "full" else f"Pay Cards {options.layout}",
            options.size or (WINDOW_HEIGHT * width // height, WINDOW_HEIGHT),
            (place, place),
            fullscreen_desktop=self._fullscreen,
            resizable=True,
        )
        pygame.mouse.set_visible(False)
        pygame.display.set_allow_screensaver(False)
        self._renderer = self._new_renderer()
        self._exposed = True

    def run(self) -> None:
        """Returns on a deliberate quit."""
        due = time.perf_counter()
        while self._handle_events():
            self._receive(max(0, due - time.perf_counter()))
            now = time.perf_counter()
            self._draw(now)
            due = now + (FRAME if now < self._renderer.settles_at else IDLE)

    def _new_renderer(self) -> Renderer:
        size, options = self._window.get_surface().size, self._options
        renderer = Renderer(size, self._feed.look, options.backdrop, options.test_card, options.layout, options.seat)
        if self._view:
            renderer.show(self._view, time.perf_counter())
        return renderer

    def _receive(self, patience: float) -> None:
        try:
            while True:
                view, first = self._feed.views.get(timeout=patience)
                patience = 0
                self._show(view, first)
        except queue.Empty:
            pass

    def _show(self, view: State, first: bool) -> None:
        try:
            self._renderer.show(view, time.perf_counter(), settled=first)
            output = view["output"]
            self._speaker.tune(
                self._renderer.look, 0 if output["muted"] else output["volume"] / 100 * self._options.volume
            )
            self._view = view
        except Exception:  # On air, the last good picture is better than none.
            log.exception("The board cannot show this state, and holds its picture.")

    def _draw(self, now: float) -> bool:
        """Returns whether the picture changed."""
        surface = self._window.get_surface()
        if surface.size != self._renderer.size:
            self._renderer, self._exposed = self._new_renderer(), True
        for sound in self._renderer.take_sounds(now):
            self._speaker.play(sound.name)
        if self._exposed:
            self._renderer.draw(surface, now)
        changed, self._exposed = self._exposed or bool(self._renderer.update(surface, now)), False
        if changed:
            self._window.flip()
        return changed

    def _handle_events(self) -> bool:
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                return False
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._exposed = True
            elif event.type == pygame.KEYDOWN:
                command = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)
                if command and event.key == pygame.K_q:
                    return False
                if event.key == pygame.K_F11 or (command and event.key == pygame.K_f):
                    self._toggle_fullscreen()
        return True

    def _toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()
