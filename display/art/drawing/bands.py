"""Work on large images, a band of rows at a time.

Pillow holds the interpreter while it blends, so a whole panel at once would stop the board for several frames. A band
also stays in the processor's cache, and an empty one can be skipped.
"""

from collections.abc import Callable, Iterator

import numpy as np
import pygame
from PIL import Image

BAND_PIXELS = 50_000

Box = tuple[int, int, int, int]


def bands(box: Box) -> Iterator[Box]:
    left, top, right, foot = box
    rows = max(1, BAND_PIXELS // max(1, right - left))
    return ((left, row, right, min(foot, row + rows)) for row in range(top, foot, rows))


def lay(image: Image.Image, size: tuple[int, int], part: Callable[[Box], Image.Image], x: int = 0, y: int = 0) -> None:
    """Blends a layer of that size over an image. `part` gives each band of the layer."""
    for band in bands((0, 0, *size)):
        piece = part(band)
        if inked := piece.getbbox():
            piece, left, top = piece.crop(inked), x + inked[0], y + band[1] + inked[1]
            under = image.crop((left, top, left + piece.width, top + piece.height))
            image.paste(Image.alpha_composite(under, piece) if under.getbbox() else piece, (left, top))


def enlarged(small: Image.Image, size: tuple[int, int], band: Box) -> Image.Image:
    """One band of an image that is stretched to `size`."""
    _, top, _, foot = band
    source = (0, top * small.height / size[1], small.width, foot * small.height / size[1])
    return small.resize((size[0], foot - top), Image.Resampling.BILINEAR, source)


def as_surface(image: Image.Image, box: Box) -> pygame.Surface:
    """Part of an image in BGRA, the screen's own order, which pygame blends several times faster."""
    left, top, right, foot = box
    pixels = np.empty((foot - top, (right - left) * 4), np.uint8)
    for band in bands(box):
        rows = np.frombuffer(image.crop(band).tobytes("raw", "BGRA"), np.uint8)
        pixels[band[1] - top : band[3] - top] = rows.reshape(-1, pixels.shape[1])
    return pygame.image.frombuffer(pixels.data, (right - left, foot - top), "BGRA")
