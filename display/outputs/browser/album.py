"""Art as PNG files, each painted once for all the layouts that show it."""

import io
import threading
from dataclasses import dataclass
from itertools import count
from weakref import WeakSet

import pygame
from cachetools import LRUCache, cached
from PIL import Image

from display.art.kit import Art, Kit
from display.art.store import PictureStore

KEPT_BYTES = 24 << 20  # At 1080p. The allowance grows with the screen.

_numbers = count()


@dataclass(frozen=True, eq=False)
class Png:
    number: int  # What a page knows it by.
    box: pygame.Rect  # Where it lies around its anchor.
    file: bytes


class Album:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self._store = PictureStore(kit)
        kept: LRUCache[Art, Png] = LRUCache(KEPT_BYTES * max(0.1, kit.scale**2), lambda png: len(png.file))
        # With a condition, a thread waits for a picture that another is painting.
        self.png = cached(kept, key=lambda art: art, condition=threading.Condition())(self._paint)

    def _paint(self, art: Art) -> Png:
        surface, left, top = self._store.paint(art)
        file = io.BytesIO()
        image = Image.frombytes("RGBA", surface.size, surface.get_buffer().raw, "raw", "BGRA")
        image.save(file, "png", compress_level=1)
        return Png(next(_numbers), pygame.Rect(left, top, *surface.size), file.getvalue())


class Albums:
    """An album lasts for as long as a layout uses it."""

    def __init__(self) -> None:
        self._open: WeakSet[Album] = WeakSet()
        self._lock = threading.Lock()

    def of(self, kit: Kit) -> Album:
        with self._lock:
            album = next((album for album in self._open if _paints_alike(album.kit, kit)), None) or Album(kit)
            self._open.add(album)
            return album


def _paints_alike(one: Kit, other: Kit) -> bool:
    return (one.size, one.stage, one.flat, one.look) == (other.size, other.stage, other.flat, other.look)
