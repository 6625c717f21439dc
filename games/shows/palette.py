"""Whether a look's colours can be read on a screen, and colours that can."""

from collections.abc import Mapping
from colorsys import hls_to_rgb, rgb_to_hls
from typing import Final, NamedTuple

from games.shows.look import SEATS

# Contrast as WCAG measures it, from 1 to 21.
_SMALL_WORDS, _LARGE_WORDS = 4.5, 3.0
_STEPS: Final = 100


class Pair(NamedTuple):
    what: str
    light: str
    dark: str
    least: float
    on_light: bool = False  # whether the dark one is the ink


class Unreadable(NamedTuple):
    what: str
    ink: str
    ground: str
    contrast: float
    least: float
    fix: tuple[str, str]  # a colour's name, and the nearest colour that can be read


# Where the board puts one colour on another.
_PAIRS: Final = (
    Pair("Words on a panel", "text", "panel", _SMALL_WORDS),
    Pair("Words at a panel’s foot", "text", "deep", _SMALL_WORDS),
    Pair("Money", "gold", "panel", _SMALL_WORDS),
    Pair("Words on a lit bar", "gold", "night", _SMALL_WORDS, on_light=True),
    Pair("Small headings", "quiet", "panel", _SMALL_WORDS),
    Pair("A card’s number", "text", "card_back", _LARGE_WORDS),
    Pair("Hearts and diamonds", "card_face", "red_suit", _LARGE_WORDS, on_light=True),
    Pair("Spades and clubs", "card_face", "black_suit", _LARGE_WORDS, on_light=True),
    Pair("The wild card’s word", "text", "wild", _LARGE_WORDS),
    Pair("The stop card’s word", "text", "stop", _LARGE_WORDS),
    *(Pair(f"Player {at}’s name", seat, "panel", _LARGE_WORDS) for at, seat in enumerate(SEATS, 1)),
)
# The luminance that a fix gives a colour. These are all dark enough, and light enough, for every pair that they are in.
_PANELS, _CARDS, _WORDS, _LIGHTS = 0.025, 0.17, 0.85, 0.4


def _channels(colour: str) -> list[float]:
    return [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]


def _luminance(colour: str) -> float:
    linear = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in _channels(colour))
    return sum(part * weight for part, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _shades(colour: str, most_saturation: float = 1) -> list[str]:
    """Its hue, from black to white."""
    hue, _, saturation = rgb_to_hls(*_channels(colour))
    mixed = (hls_to_rgb(hue, step / _STEPS, min(saturation, most_saturation)) for step in range(_STEPS + 1))
    return ["#" + "".join(f"{round(part * 255):02x}" for part in shade) for shade in mixed]


def _nearest(shades: list[str], luminance: float) -> str:
    return min(shades, key=lambda shade: abs(_luminance(shade) - luminance))


def _fix(colours: Mapping[str, str], pair: Pair) -> tuple[str, str]:
    """It keeps the hue of whichever of the two is out of place."""
    ceiling = _PANELS if pair.dark in ("panel", "deep", "night") else _CARDS
    floor = _WORDS if pair.light in ("text", "card_face") else _LIGHTS
    too_light = _luminance(colours[pair.dark]) > ceiling * 1.3
    name, wanted = (pair.dark, ceiling) if too_light else (pair.light, floor)
    return name, _nearest(_shades(colours[name]), wanted)


def unreadable(colours: Mapping[str, str], seats: int) -> list[Unreadable]:
    found = []
    for pair in _PAIRS:
        light, dark = colours[pair.light], colours[pair.dark]
        if pair.light not in SEATS[seats:] and (ratio := contrast(light, dark)) < pair.least:
            ink, ground = (dark, light) if pair.on_light else (light, dark)
            found.append(Unreadable(pair.what, ink, ground, int(ratio * 10) / 10, pair.least, _fix(colours, pair)))
    return found


def palette(main: str, second: str) -> dict[str, str]:
    """The stage, panels and card backs in two colours, such as a school's. Each is as bright as the board needs."""

    def within(colour: str, darkest: float, lightest: float) -> str:
        wanted = min(max(_luminance(colour), darkest), lightest)
        return colour if wanted == _luminance(colour) else _nearest(_shades(colour), wanted)

    muted = _shades(main, most_saturation=0.6)
    return {
        "night": _nearest(muted, 0.004),
        "deep": _nearest(muted, 0.009),
        "panel": _nearest(muted, 0.02),
        "quiet": _nearest(muted, 0.52),
        "light": within(main, 0.12, 0.4),
        "accent": within(second, 0.12, 0.6),
        "card_back": within(main, 0.04, 0.18),
    }
