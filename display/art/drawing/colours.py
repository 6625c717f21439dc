"""Mixing colours, which are written as "#rrggbb"."""

from PIL import ImageColor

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
