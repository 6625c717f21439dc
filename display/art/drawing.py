"""A picture being painted, measured in stage units (1920 by 1080 fill a 16:9 screen) and sharp at any size."""

import io
import math
from collections.abc import Iterable
from functools import partial
from typing import cast

import pygame
from PIL import Image, ImageChops, ImageColor, ImageFilter

from display.art.bands import Box, bands, enlarged, lay

WHITE, BLACK = "#ffffff", "#000000"


def mix(one: str, other: str, share: float) -> str:
    """`one`, moved that share of the way to `other`."""
    pairs = zip(ImageColor.getrgb(one), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def lighter(colour: str, share: float) -> str:
    return mix(colour, WHITE, share)


def darker(colour: str, share: float) -> str:
    return mix(colour, BLACK, share)


def burnt(colour: str, share: float) -> str:
    """Darker toward amber, as metal goes; gold mixed with black turns olive."""
    return mix(colour, "#7a2e00", share)


Stop = tuple[float, str] | tuple[float, str, float]


def _stops(stops: Iterable[Stop]) -> str:
    return "".join(
        f'<stop offset="{at}" stop-color="{colour}" stop-opacity="{rest[0] if rest else 1}"/>'
        for at, colour, *rest in stops
    )


def linear(name: str, top: float, bottom: float, *stops: Stop, left: float = 0, right: float = 0) -> str:
    ends = f'x1="{left}" y1="{top}" x2="{right}" y2="{bottom}"'
    return f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" {ends}>{_stops(stops)}</linearGradient>'


def radial(name: str, x: float, y: float, radius: float, *stops: Stop) -> str:
    where = f'cx="{x}" cy="{y}" r="{radius}"'
    return f'<radialGradient id="{name}" gradientUnits="userSpaceOnUse" {where}>{_stops(stops)}</radialGradient>'


def metal(name: str, top: float, bottom: float, colour: str) -> str:
    """Polished metal: a bright top, a dark horizon and light thrown back from below."""
    shades = (lighter(colour, 0.8), lighter(colour, 0.15), burnt(colour, 0.42), colour, burnt(colour, 0.3))
    return linear(name, top, bottom, *zip((0, 0.3, 0.56, 0.8, 1), shades, strict=True))


def shape(path: str, fill: str = "none", stroke: str = "", width: float = 1, opacity: float = 1) -> str:
    """A path. A fill or stroke that is not a colour names a gradient."""
    edge = f' stroke="{_paint(stroke)}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<path d="{path}" fill="{_paint(fill)}" opacity="{opacity}"{edge if stroke else ""}/>'


def frame(outer: str, inner: str, fill: str) -> str:
    """What lies between two paths. The rasteriser is slow, and need not fill a middle that will be covered."""
    return f'<g fill-rule="evenodd">{shape(outer + inner, fill)}</g>'


def _paint(paint: str) -> str:
    return paint if paint == "none" or paint.startswith("#") else f"url(#{paint})"


def placed(markup: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    return f'<g transform="translate({x:.2f} {y:.2f}) rotate({turn:.2f}) scale({scale:.5f})">{markup}</g>'


def mirrored(markup: str) -> str:
    return f'{markup}<g transform="scale(-1 1)">{markup}</g>'


def polar(radius: float, degrees: float) -> tuple[float, float]:
    """A point so far from the centre, clockwise from straight up."""
    return radius * math.sin(math.radians(degrees)), -radius * math.cos(math.radians(degrees))


def polygon(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def star(points: int, outer: float, inner: float) -> str:
    return polygon(polar(inner if n % 2 else outer, n * 180 / points) for n in range(points * 2))


def oval(across: float, down: float, x: float = 0, y: float = 0) -> str:
    arc = f"a{across:.2f} {down:.2f} 0 1 0 "
    return f"M{x - across:.2f} {y:.2f}{arc}{2 * across:.2f} 0{arc}{-2 * across:.2f} 0Z"


def circle(radius: float, x: float = 0, y: float = 0) -> str:
    return oval(radius, radius, x, y)


def box(width: float, height: float, corner: float = 0, x: float = 0, y: float = 0, cut: bool = False) -> str:
    """A rectangle about its centre, with rounded or cut corners."""
    r = max(0, min(corner, width / 2, height / 2))
    turn = "l" if cut or not r else f"a{r} {r} 0 0 1 "
    across, down = width - 2 * r, height - 2 * r
    return (
        f"M{x - across / 2} {y - height / 2}h{across}{turn}{r} {r}v{down}{turn}{-r} {r}"
        f"h{-across}{turn}{-r} {-r}v{-down}{turn}{r} {-r}Z"
    )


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
