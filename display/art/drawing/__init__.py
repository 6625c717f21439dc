"""A picture being painted, measured in stage units (1920 by 1080 fill a 16:9 screen) and sharp at any size."""

import io
import math
from functools import partial
from typing import cast

import pygame
from PIL import Image, ImageChops, ImageFilter

from display.art.drawing.bands import Box, bands, enlarged, lay
from display.art.drawing.colours import WHITE
from display.art.drawing.svg import shape


def rasterise(svg: bytes, size: tuple[int, int]) -> Image.Image:
    surface = pygame.image.load_sized_svg(io.BytesIO(svg), size)
    pixels = cast(bytes, surface.get_buffer())  # Shared, since copying would hold the interpreter.
    return Image.frombuffer("RGBA", surface.get_size(), pixels, "raw", "RGBA", surface.get_pitch(), 1)


class Drawing:
    """A transparent picture. Units count from its anchor, which is its centre unless `x` and `y` move that."""

    def __init__(self, scale: float, width: float, height: float, x: float = 0, y: float = 0) -> None:
        self.scale = scale
        self.left, self.top = math.floor((x - width / 2) * scale), math.floor((y - height / 2) * scale)
        right, bottom = math.ceil((x + width / 2) * scale), math.ceil((y + height / 2) * scale)
        self.image = Image.new("RGBA", (max(1, right - self.left), max(1, bottom - self.top)))

    def layer(self, markup: str, shrink: float = 1) -> Image.Image:
        width, height = (max(1, round(side / shrink)) for side in self.image.size)
        across, down = width / self.image.width, height / self.image.height
        matrix = f"{self.scale * across} 0 0 {self.scale * down} {-self.left * across} {-self.top * down}"
        svg = f'<svg width="{width}" height="{height}"><g transform="matrix({matrix})">{markup}</g></svg>'
        return rasterise(svg.encode(), (width, height))

    def draw(self, *markup: str) -> "Drawing":
        lay(self.image, self.image.size, self.layer("".join(markup)).crop)
        return self

    def haze(self, markup: str, shrink: float) -> "Drawing":
        """Draws something that has no detail, small and then enlarged."""
        stretch = partial(enlarged, self.layer(markup, shrink).convert("RGBa"), self.image.size)
        lay(self.image, self.image.size, lambda band: stretch(band).convert("RGBA"))
        return self

    def glow(self, markup: str, colour: str, blur: float, strength: float = 1) -> "Drawing":
        """The outline of `markup` as soft light or shadow. It has no detail, so it is worked small."""
        shrink = max(1, blur * self.scale / 2.5)
        mask = self.layer(markup, shrink).getchannel("A").filter(ImageFilter.GaussianBlur(blur * self.scale / shrink))
        mask = mask.point([min(255, round(level * strength)) for level in range(256)])
        lay(self.image, self.image.size, lambda band: _tinted(colour, enlarged(mask, self.image.size, band)))
        return self

    def emboss(self, markup: str, depth: float) -> "Drawing":
        """Draws `markup` with bevelled edges, lit from above."""
        layer = self.layer(markup)
        step = max(1, round(depth * self.scale))
        left, top, right, foot = layer.getbbox() or (0, 0, 1, 1)
        left, top = left - 3 * step, top - 3 * step  # Room to blur and shift.
        layer = layer.crop((left, top, right + 3 * step, foot + 3 * step))
        mask = layer.getchannel("A")
        soft = mask.filter(ImageFilter.BoxBlur(step * 0.6))

        def edge(colour: str, way: int, strength: float, band: Box) -> Image.Image:
            across, down = way * step // 2, way * step
            shifted = soft.crop((band[0] - across, band[1] - down, band[2] - across, band[3] - down))
            return _tinted(colour, ImageChops.subtract(mask.crop(band), shifted, 1 / strength))

        for part in (layer.crop, partial(edge, WHITE, 1, 0.95), partial(edge, "#5a2000", -1, 0.6)):
            lay(self.image, layer.size, part, left, top)
        return self

    def paste(self, image: Image.Image, x: float = 0, y: float = 0) -> "Drawing":
        """Lays an image down with its centre at a point."""
        left, top = x * self.scale - self.left - image.width / 2, y * self.scale - self.top - image.height / 2
        lay(self.image, image.size, image.crop, round(left), round(top))
        return self

    def cut_to(self, path: str, image: Image.Image) -> Image.Image:
        """Makes an image of this drawing's size clear outside the path."""
        image.putalpha(ImageChops.multiply(image.getchannel("A"), self.layer(shape(path, WHITE)).getchannel("A")))
        return image

    def shade(self, colour: str) -> "Drawing":
        """As if seen by light of that colour."""
        for band in bands((0, 0, *self.image.size)):
            part = self.image.crop(band)
            self.image.paste(ImageChops.multiply(part, Image.new("RGBA", part.size, colour)), band)
        return self


def _tinted(colour: str, mask: Image.Image) -> Image.Image:
    tint = Image.new("RGBA", mask.size, colour)
    tint.putalpha(mask)
    return tint
