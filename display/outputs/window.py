"""The live board: a window that draws views as they come, and sleeps while nothing moves."""

import math
import time
from dataclasses import dataclass

import pygame

from display.motion.drift import STEPS_A_SECOND
from display.outputs.feed import Feed
from display.outputs.key_and_fill import KeyAndFill
from display.outputs.monitors import Placed
from display.outputs.pace import show_waiting
from display.renderer import Renderer
from display.sound import Speaker
from games.views.layouts import LAYOUTS, LayoutName
from games.views.types import State

FRAME = 1 / 60
WINDOW_HEIGHT = 720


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


class Window:
    """With a key monitor it is two windows, the fill and the key, which are cut from each one frame."""

    def __init__(self, feed: Feed, speaker: Speaker, options: Options) -> None:
        self._feed, self._speaker, self._options = feed, speaker, options
        self._view: State | None = None

        title = options.title or ("Pay Cards board" if options.layout == "full" else f"Pay Cards {options.layout}")
        if options.key_monitor is None:
            self._placed = [self._open(title, options.monitor)]
        else:
            self._placed = [
                self._open(f"{title} (fill)", options.monitor),
                self._open(f"{title} (key)", options.key_monitor),
            ]
        self._windows = [placed.window for placed in self._placed]
        pygame.mouse.set_visible(False)
        pygame.display.set_allow_screensaver(False)
        self._begin_drawing()

    def run(self) -> None:
        """Returns on a deliberate quit."""
        due = time.perf_counter()
        while self._handle_events() and not self._feed.dismissed:
            patience = max(0, due - time.perf_counter())
            self._view = show_waiting(self._feed, self._renderer, time.perf_counter, patience) or self._view
            if self._view:
                self._speaker.tune(self._renderer.look, self._feed.levels(self._view, self._options.volume))
            now = time.perf_counter()
            self._draw(now)
            # From when this frame was due, or each sleep's overshoot would add up to a missed refresh.
            on_time = due if due <= now < due + FRAME / 2 else now
            due = on_time + FRAME if now < self._renderer.settles_at else self._next_at_rest(now)

    def _next_at_rest(self, now: float) -> float:
        """The stage's next step, which is also often enough for the music's fades and for the keyboard."""
        return (math.floor(now * STEPS_A_SECOND) + 1) / STEPS_A_SECOND

    def _open(self, title: str, monitor: int) -> Placed:
        width, height = LAYOUTS[self._options.layout].size
        # On a small laptop, the console must still show beside it.
        tall = min(WINDOW_HEIGHT, pygame.display.get_desktop_sizes()[0][1] * 2 // 3)
        size = self._options.size or (tall * width // height, tall)
        return Placed(title, size, monitor, fills=not (self._options.windowed or self._options.size))

    def _begin_drawing(self) -> None:
        """At the size that the window has now."""
        size, options = self._windows[0].get_surface().size, self._options
        renderer = Renderer(
            size, self._feed.look, options.backdrop, options.test_card, options.layout, options.seat, self._feed.picture
        )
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
        self._speaker.play_music(self._renderer.music(now), now)
        picture = self._key_and_fill.picture if self._key_and_fill else surfaces[0]
        if self._exposed:
            self._renderer.draw(picture, now)
        areas = [picture.get_rect()] if self._exposed else self._renderer.update(picture, now, live=True)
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
                    self._fill(not self._placed[0].is_full)
            # Never the other way: a stray click must not take the board off its monitor.
            elif event.type == pygame.MOUSEBUTTONDOWN and event.clicks == 2 and not self._placed[0].is_full:
                self._fill(True)
        for placed in self._placed:
            placed.follow_monitors()
        return True

    def _fill(self, wanted: bool) -> None:
        for placed in self._placed:
            placed.fill(wanted)
