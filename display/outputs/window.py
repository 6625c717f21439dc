"""The live board: a window that draws views as they come, and sleeps while nothing moves."""

import os
import sys
import time
from dataclasses import dataclass

import pygame

from display.outputs.feed import Feed
from display.outputs.key_and_fill import KeyAndFill
from display.outputs.pace import favour_frames, show_waiting
from display.renderer import Renderer
from display.sound import Speaker
from games.views.layouts import LAYOUTS, LayoutName
from games.views.types import State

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
    key_monitor: int | None = None
    title: str | None = None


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
    """With a key monitor it is two windows, the fill and the key, which are cut from each one frame."""

    def __init__(self, feed: Feed, speaker: Speaker, options: Options) -> None:
        self._feed, self._speaker, self._options = feed, speaker, options
        self._fullscreen = not (options.windowed or options.size)
        self._view: State | None = None

        favour_frames()
        title = options.title or ("Pay Cards board" if options.layout == "full" else f"Pay Cards {options.layout}")
        if options.key_monitor is None:
            self._windows = [self._open(title, options.monitor)]
        else:
            self._windows = [
                self._open(f"{title} (fill)", options.monitor),
                self._open(f"{title} (key)", options.key_monitor),
            ]
        pygame.mouse.set_visible(False)
        pygame.display.set_allow_screensaver(False)
        self._begin_drawing()

    def run(self) -> None:
        """Returns on a deliberate quit."""
        due = time.perf_counter()
        while self._handle_events():
            patience = max(0, due - time.perf_counter())
            self._view = show_waiting(self._feed, self._renderer, time.perf_counter, patience) or self._view
            if self._view:
                self._speaker.tune(self._renderer.look, self._feed.level(self._view) * self._options.volume)
            now = time.perf_counter()
            self._draw(now)
            due = now + (FRAME if now < self._renderer.settles_at else IDLE)

    def _open(self, title: str, monitor: int) -> pygame.Window:
        width, height = LAYOUTS[self._options.layout].size
        size = self._options.size or (WINDOW_HEIGHT * width // height, WINDOW_HEIGHT)
        place = pygame.WINDOWPOS_CENTERED | monitor
        return pygame.Window(title, size, (place, place), fullscreen_desktop=self._fullscreen, resizable=True)

    def _begin_drawing(self) -> None:
        """At the size that the window has now."""
        size, options = self._windows[0].get_surface().size, self._options
        renderer = Renderer(size, self._feed.look, options.backdrop, options.test_card, options.layout, options.seat)
        if self._view:
            renderer.show(self._view, time.perf_counter())
        self._renderer, self._exposed = renderer, True
        self._key_and_fill = None if options.key_monitor is None else KeyAndFill(size)

    def _draw(self, now: float) -> bool:
        """Returns whether the picture changed."""
        surfaces = [window.get_surface() for window in self._windows]
        if surfaces[0].size != self._renderer.size:
            self._begin_drawing()
        for sound in self._renderer.take_sounds(now):
            self._speaker.play(sound.name)
        picture = self._key_and_fill.picture if self._key_and_fill else surfaces[0]
        if self._exposed:
            self._renderer.draw(picture, now)
        areas = [picture.get_rect()] if self._exposed else self._renderer.update(picture, now)
        self._exposed = False
        if areas and self._key_and_fill:
            self._key_and_fill.split(areas, *surfaces)
        for window in self._windows if areas else ():
            window.flip()
        return bool(areas)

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
        for window in self._windows:
            if self._fullscreen:
                window.set_fullscreen(desktop=True)
            else:
                window.set_windowed()
