"""Gradients, shapes and paths as SVG, for a `Drawing` to paint."""

import math
from collections.abc import Iterable

from display.art.drawing.colours import burnt, lighter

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
