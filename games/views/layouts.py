"""The layouts that the board can be drawn in. Pages and commands list them from here, and `display/` draws them."""

from typing import Final, Literal, NamedTuple

LayoutName = Literal["full", "camera", "strip", "grid", "podium", "portrait"]

SEATS: Final = range(12)  # A podium shows one of these. They count from 0, as in the API.
KEY_GREEN: Final = "#00b140"


class LayoutInfo(NamedTuple):
    title: str
    purpose: str
    size: tuple[int, int]  # The size to give a browser source, and the default for a screenshot or a video.
    backdrop: Literal["stage", "transparent"]


LAYOUTS: Final[dict[LayoutName, LayoutInfo]] = {
    "full": LayoutInfo("Full board", "The whole game, filling the screen.", (1920, 1080), "stage"),
    "camera": LayoutInfo("Cameras", "The game under three clear windows for cameras.", (1920, 1080), "transparent"),
    "strip": LayoutInfo("Score strip", "A lower third with names, money and hands.", (1920, 1080), "transparent"),
    "grid": LayoutInfo("Card grid", "The cards, on the right above the strip.", (1920, 1080), "transparent"),
    "podium": LayoutInfo("Podium", "One seat’s name, money and hand.", (1920, 1080), "stage"),
    "portrait": LayoutInfo("Portrait", "The whole game, for vertical video.", (1080, 1920), "stage"),
}


def title_of(layout: LayoutName, seat: int = 0) -> str:
    """People count podiums from 1."""
    return f"{LAYOUTS[layout].title} {seat + 1}" if layout == "podium" else LAYOUTS[layout].title


def backdrop_for(layout: LayoutName, asked: str | None, can_be_clear: bool) -> str:
    """The backdrop that was asked for, or else the layout's own. An output with no alpha gets green, for a keyer."""
    backdrop = asked or LAYOUTS[layout].backdrop
    return KEY_GREEN if backdrop == "transparent" and not can_be_clear else backdrop


class CameraWindow(NamedTuple):
    """A clear window of the `camera` layout, in pixels from the top left of a 1920x1080 picture."""

    title: str
    left: int
    top: int
    width: int
    height: int


# They are 16:9 and never move, whatever the game or the number of players, so a mixer is set up only once.
CAMERA_WINDOWS: Final = (
    CameraWindow("First player", 104, 116, 544, 306),
    CameraWindow("Host", 688, 116, 544, 306),
    CameraWindow("Second player", 1272, 116, 544, 306),
)
