"""One layout at one size, with a thread of its own, and the pages that show it."""

import logging
import math
import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from display.audio.music import STOPPING, STOPS
from display.motion.drift import Drift
from display.outputs.browser.album import Albums
from display.outputs.browser.page import Page
from display.outputs.browser.reel import FPS, Loop, Reel, loop_of
from display.renderer import Renderer
from display.sound import BED_NAMES, Band, levels_of, names_in, samples
from display.themes import Look, Read, from_disk
from games.views.layouts import LayoutName
from games.views.types import State

log = logging.getLogger(__name__)

# A view's first frames go out alone, and then the thread waits, so that every channel's are drawn before more is done.
FIRST_FRAMES = 5
FIRST_PAUSE = 0.03
MOST_FRAMES = 120  # In one message.
SAFE_LEAD = 0.15  # A page with less than this left to play is sent what there is.
MOST_LEAD = 8  # Seconds. Credits roll for minutes, and their frames are not all sent at once.
PREVIEW_STEP = 3
PREVIEW_DELAY = 0.04  # A preview lets what is on air go first.
MOST_BEHIND = 8  # With more views than this waiting, the channel cuts to the latest.
SOUND_CHECK = 0.05
MUSIC_PAUSE = 0.05  # After each second of a bed, which is 30 Mbit/s.


class Setting(NamedTuple):
    layout: LayoutName
    seat: int
    size: tuple[int, int]
    preview: bool


class _Arrival(NamedTuple):
    view: State
    at: float


class Channel:
    """`deliver` takes a page's name and a message for it."""

    def __init__(
        self, setting: Setting, data: Path, pictures: Read, albums: Albums, deliver: Callable[[str, bytes], None]
    ) -> None:
        self._setting, self._data, self._albums, self._deliver = setting, data, albums, deliver
        self._inbox: queue.SimpleQueue[_Arrival | dict[str, bool]] = queue.SimpleQueue()
        self._pages: dict[str, Page] = {}
        self._load_look = from_disk(data)
        self._renderer = Renderer(setting.size, self._look, layout=setting.layout, seat=setting.seat, pictures=pictures)
        self._band = Band(samples)
        self._loop: tuple[Drift, Loop] | None = None
        self._latest: _Arrival | None = None
        self._reel: Reel | None = None
        self._sent_until: float | None = None  # When the pages run out of frames. None before the reel's first.
        threading.Thread(target=self._run, name=f"{setting.layout} channel", daemon=True).start()

    def show(self, view: State, at: float) -> None:
        self._inbox.put(_Arrival(view, at))

    def serve(self, pages: dict[str, bool]) -> None:
        """Names the pages, and whether each is audible. With none, the channel ends."""
        self._inbox.put(pages)

    def _look(self, theme: str, logo: str | None, changes: str) -> Look:
        return self._load_look(theme, logo, changes)

    def _run(self) -> None:
        patience: float | None = None
        while True:
            news = self._news(patience)
            if {} in news:
                self._band.close()
                return
            try:
                self._take(news)
                patience = self._send_more()
            except Exception:  # On air, the last good picture is better than none.
                log.exception("A browser source cannot show this state, and holds its picture.")
                self._reel, patience = None, None

    def _news(self, patience: float | None) -> list[_Arrival | dict[str, bool]]:
        try:
            news = [self._inbox.get(timeout=patience)]
        except queue.Empty:
            return []
        if self._setting.preview:
            time.sleep(PREVIEW_DELAY)
        return news + [self._inbox.get() for _ in range(self._inbox.qsize())]

    def _take(self, news: list[_Arrival | dict[str, bool]]) -> None:
        joined = False
        for pages in news:
            if isinstance(pages, dict):
                joined |= self._set_pages(pages)
        if arrivals := [each for each in news if isinstance(each, _Arrival)]:
            self._renderer.take_sounds(arrivals[0].at)  # The pages have played these.
            behind = len(arrivals) > MOST_BEHIND
            for arrival in arrivals[-1:] if behind else arrivals:
                self._show(arrival, settled=behind)
            self._begin_reel(0)
        elif joined and self._latest:
            now = time.perf_counter()
            self._renderer.take_sounds(now)
            self._begin_reel(int((now - self._latest.at) * FPS))

    def _set_pages(self, pages: dict[str, bool]) -> bool:
        """Returns whether one has joined."""
        known, self._pages = self._pages, {}
        for name, audible in pages.items():
            self._pages[name] = page = known.get(name) or Page(self._setting.size, partial(self._deliver, name))
            page.audible = audible
        return bool(pages.keys() - known.keys())

    def _show(self, arrival: _Arrival, settled: bool) -> None:
        if self._latest and _episode_id(self._latest.view) != _episode_id(arrival.view):
            self._load_look = from_disk(self._data)  # As on the board, an edited theme shows from the next episode.
        look = self._renderer.look
        self._renderer.show(arrival.view, arrival.at, settled)
        self._latest = arrival
        if self._renderer.look is not look:
            for page in self._pages.values():
                page.forget_sounds()

    def _begin_reel(self, first: int) -> None:
        assert self._latest
        album, step = self._albums.of(self._renderer.kit), PREVIEW_STEP if self._setting.preview else 1
        self._reel, self._sent_until = Reel(self._renderer, album, self._latest.at, first, step), None

    def _send_more(self) -> float | None:
        """Returns how long to wait before sending more, or None if all has been sent."""
        frames_in = self._reel.due - MOST_LEAD - time.perf_counter() if self._reel else math.inf
        if frames_in <= 0:
            return self._send_frames()
        rest_in = self._send_the_rest()
        soonest = min(frames_in, math.inf if rest_in is None else rest_in)
        return None if soonest == math.inf else soonest

    def _send_frames(self) -> float:
        """Returns how long to wait before sending more."""
        reel, sent_until = self._reel, self._sent_until
        assert reel and self._latest
        frames = [reel.frame()]
        while not reel.ended and len(frames) < MOST_FRAMES and self._inbox.empty():
            running_out = sent_until is None or sent_until - time.perf_counter() < SAFE_LEAD
            if running_out and len(frames) >= FIRST_FRAMES:
                break
            frames.append(reel.frame())
        view = self._latest.view
        about: dict[str, Any] = {"seq": view["seq"], "start": reel.start, "fill": reel.fill, "rests": reel.ended}
        if sent_until is None:
            about["cues"] = [tuple(sound) for sound in self._renderer.sounds_to_come]
            about["music"] = [tuple(play) for play in self._renderer.music(reel.start)]
            about |= {"levels": levels_of(view["output"])._asdict(), "stops": STOPS, "stopping": STOPPING}
            about["drifts"] = self._renderer.drift is not None
        for page in self._pages.values():
            page.send_frames(frames, about)
        self._sent_until = reel.due
        return max(0, reel.start + FIRST_PAUSE - time.perf_counter())

    def _send_the_rest(self) -> float | None:
        """The drift and the sounds, in small parts, so that no frame waits for them. Returns when to come back."""
        if not self._latest:
            return None
        if (drift := self._renderer.drift) and not self._setting.preview:
            if not self._loop or self._loop[0] is not drift:
                self._loop = drift, loop_of(drift, self._albums.of(self._renderer.kit))
            for page in self._pages.values():
                page.send_drift(self._loop[1])
        look, playing = self._renderer.look, [play.name for play in self._renderer.music(time.perf_counter())]
        names = sorted(names_in(look), key=lambda name: name in BED_NAMES and name not in playing)
        audible = [page for page in self._pages.values() if page.audible]
        missing = [(page, name) for name in names for page in audible if name not in page.sounds]
        if not missing:
            return None
        self._band.prepare(look)
        page, name = missing[0]
        if (ready := self._band.ready(name)) is None:
            return SOUND_CHECK
        page.send_sound(name, ready)
        return MUSIC_PAUSE if name in BED_NAMES else 0


def _episode_id(view: State) -> int | None:
    return view["episode"]["id"] if view["episode"] else None
