"""`Kit` holds a theme's colours and fonts at one size. `Art` describes a picture without painting it."""

import logging
from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec

from PIL import Image

from display.art import typeset
from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK
from display.art.drawing.svg import placed
from display.themes import Look, Read, attempt, no_files, open_picture
from games.shows.theme import Fonts, is_font_file

log = logging.getLogger(__name__)

STAGE_WIDTH, STAGE_HEIGHT = 1920, 1080


class Kit:
    """A look at one screen size. A `flat` kit paints no soft light or shadow, which a chroma keyer would tear."""

    def __init__(
        self,
        look: Look,
        size: tuple[int, int],
        flat: bool = False,
        stage: tuple[int, int] = (STAGE_WIDTH, STAGE_HEIGHT),
        pictures: Read = no_files,
    ) -> None:
        self._pictures = pictures
        self.look = look
        self.size = size
        self.flat = flat
        self.stage = stage  # In stage units. It is centred on the screen, and differs from layout to layout.
        self.scale = min(size[0] / stage[0], size[1] / stage[1])
        self.colours = look.theme.colours
        self.bulbs = look.theme.style.trim == "bulbs"
        self.faces = {role: self._typeface(role, name) for role, name in look.theme.fonts}
        self._zoomed: dict[float, Kit] = {1: self}

    def zoomed(self, zoom: float) -> "Kit":
        """A kit that paints everything so many times larger."""
        if zoom not in self._zoomed:
            larger = copy(self)
            larger.scale, larger._zoomed = self.scale * zoom, {1: larger}
            self._zoomed[zoom] = larger
        return self._zoomed[zoom]

    def _typeface(self, role: str, name: str) -> typeset.Typeface:
        try:
            return typeset.from_bytes(self.look.assets[name]) if is_font_file(name) else typeset.installed(name)
        except (LookupError, ValueError) as error:
            log.warning("The board goes without the font %s: %s", name, error)
            return typeset.installed(getattr(Fonts(), role))

    def colour(self, name: str) -> str:
        """A theme colour by its name, or a seat's as "seat3"."""
        if name.startswith("seat"):
            return self.colours.seats[int(name[4:]) % len(self.colours.seats)]
        return str(getattr(self.colours, name))

    def drawing(self, width: float, height: float, x: float = 0, y: float = 0) -> Drawing:
        return Drawing(self.scale, width, height, x, y)

    def screen(self) -> tuple[float, float]:
        """The whole screen in stage units: more than the stage where the screen is not 16:9."""
        return self.size[0] / self.scale, self.size[1] / self.scale

    def glow(self, drawing: Drawing, markup: str, colour: str, blur: float, strength: float = 1) -> None:
        if not self.flat:
            drawing.glow(markup, colour, blur, strength)

    def shadow(self, drawing: Drawing, markup: str, blur: float) -> None:
        self.glow(drawing, placed(markup, 0, blur * 0.8), BLACK, blur, 0.7)

    def picture(self, role: str, width: float, height: float, cover: bool = False) -> Image.Image | None:
        """One of the theme's pictures. A show's own logo comes before its theme's."""
        own = self.look.logo if role == "logo" else None
        data = own or self.look.assets.get(getattr(self.look.theme.pictures, role))
        return open_picture(data, width * self.scale, height * self.scale, cover)

    def named_picture(self, path: str, width: float, height: float, cover: bool = False) -> Image.Image | None:
        """One that a view names, such as "logos/acme.png"."""
        return open_picture(attempt(path, self._pictures, path), width * self.scale, height * self.scale, cover)


class Art(NamedTuple):
    painter: Callable[..., Drawing]
    arguments: tuple[Any, ...]
    options: tuple[tuple[str, Any], ...]
    zoom: float = 1

    def zoomed(self, zoom: float) -> "Art":
        return self if zoom == 1 else self._replace(zoom=self.zoom * zoom)

    def paint(self, kit: Kit) -> Drawing:
        return self.painter(kit.zoomed(self.zoom), *self.arguments, **dict(self.options))


P = ParamSpec("P")


def art(painter: Callable[Concatenate[Kit, P], Drawing]) -> Callable[P, Art]:
    """Makes a painting function return an `Art`. The picture is painted later, once, on another thread."""

    @wraps(painter)
    def name(*arguments: P.args, **options: P.kwargs) -> Art:
        return Art(painter, arguments, tuple(options.items()))

    return name
