"""Paints art ahead of the frames that need it, on a thread of its own, and keeps the most recently used."""

import ctypes
import logging
import sys
from collections import OrderedDict, deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import pygame

from display.art.drawing.bands import as_surface
from display.art.kit import Art, Kit

log = logging.getLogger(__name__)

# Pixels kept, at 1080p: about two scenes' worth. The allowance grows with the screen.
KEPT_PIXELS = 10_000_000
MOST_WAITING = 600

# Painting uses large buffers for a moment, and glibc keeps what is freed unless it is asked to give it back.
_trim_heap = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


class Picture(NamedTuple):
    surface: pygame.Surface
    left: int  # From the anchor, in pixels.
    top: int


class PictureStore:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._kept: OrderedDict[Art, Picture] = OrderedDict()
        self._pixels = 0
        self._waiting: deque[Art] = deque(maxlen=MOST_WAITING)
        self._begun: dict[Art, Future[Picture]] = {}
        self._painter = ThreadPoolExecutor(1, "painter")  # Starting a thread for each view would hold up its frame.

    def order(self, arts: Iterable[Art]) -> None:
        """Queues pictures for the painting thread. Those already painted are marked as recently used."""
        for art in arts:
            if art in self._kept:
                self._kept.move_to_end(art)
            else:
                self._waiting.append(art)
        for art, job in self._begun.copy().items():
            if job.done():
                self._keep(art, job)
        if self._waiting:
            self._painter.submit(self._work)

    def cancel(self) -> None:
        self._waiting.clear()

    def is_ready(self, art: Art) -> bool:
        return art in self._kept or (art in self._begun and self._begun[art].done())

    def picture(self, art: Art) -> Picture:
        """Waits for the picture if it is not ready, so that a frame is the same however fast the machine is."""
        if picture := self._kept.get(art):
            self._kept.move_to_end(art)
            return picture
        return self._keep(art, self._begin(art))

    def _work(self) -> None:
        while self._waiting:
            with suppress(IndexError):  # Cancelled meanwhile.
                if (art := self._waiting.popleft()) not in self._kept:
                    self._begin(art)
            if _trim_heap and not self._waiting:
                _trim_heap(0)

    def _begin(self, art: Art) -> Future[Picture]:
        """Whichever thread asks first does the painting."""
        mine: Future[Picture] = Future()
        job = self._begun.setdefault(art, mine)
        if job is mine:
            job.set_result(self.paint(art))
        return job

    def _keep(self, art: Art, job: Future[Picture]) -> Picture:
        picture = job.result()
        if art not in self._kept:
            self._kept[art] = picture
            self._pixels += picture.surface.width * picture.surface.height
        self._begun.pop(art, None)
        while self._pixels > KEPT_PIXELS * max(0.25, self.kit.scale**2) and len(self._kept) > 1:
            old = self._kept.popitem(last=False)[1].surface
            self._pixels -= old.width * old.height
        return picture

    def paint(self, art: Art) -> Picture:
        """Paints now, and keeps nothing."""
        try:
            drawing = art.paint(self.kit)
        except Exception:  # On air, one missing piece is better than no board.
            log.exception("The board cannot paint %s.", art.painter.__name__)
            drawing = self.kit.drawing(1, 1)
        bounds = drawing.image.getbbox() or (0, 0, 1, 1)
        return Picture(as_surface(drawing.image, bounds), drawing.left + bounds[0], drawing.top + bounds[1])
