"""Where a scene's parts go, for each use of the picture. `games/views/layouts.py` lists them for the pages."""

from display.layouts.camera import Camera
from display.layouts.full import Full, Portrait
from display.layouts.layout import Layout
from display.layouts.overlays import Grid, Strip
from display.layouts.podium import Podium
from games.views.layouts import LayoutName

_LAYOUTS: dict[LayoutName, type[Layout]] = {
    "full": Full,
    "camera": Camera,
    "strip": Strip,
    "grid": Grid,
    "podium": Podium,
    "portrait": Portrait,
}


def layout_for(name: LayoutName, size: tuple[int, int], seat: int = 0) -> Layout:
    return _LAYOUTS[name](size, seat)
