"""A show's own picture, made fit for the stage. One with a background of its own is given a frame."""

from typing import Final

from PIL import Image

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE
from display.art.drawing.svg import box, metal, shape
from display.art.kit import Kit

_WIDEST_CREST: Final = 1.5  # A picture that is wider than this, for its height, has words of its own.


def is_crest(kit: Kit) -> bool:
    """Whether the show's picture goes with its title, or stands in its place."""
    if not kit.look.logo or not (picture := kit.picture("logo", 120, 120)):
        return False
    return kit.look.logo_is == "crest" if kit.look.logo_is else picture.width <= picture.height * _WIDEST_CREST


def own_picture(kit: Kit, width: float, height: float) -> Image.Image | None:
    """The show's logo or else its theme's, within a box."""
    picture = kit.picture("logo", width, height)
    if picture is None or not kit.look.logo or not _has_background(picture):
        return picture
    rim = max(2.5, min(width, height) * 0.028)
    margin = rim * 3  # The frame's round corners must not cut the picture's own.
    picture = kit.picture("logo", width - 2 * margin, height - 2 * margin) or picture
    across, down = (side / kit.scale + 2 * margin for side in picture.size)
    corner = rim * 4.5
    inner = box(across - 2 * rim, down - 2 * rim, corner - rim)
    plate = kit.drawing(across, down).draw(shape(inner, "#{:02x}{:02x}{:02x}".format(*_edge_colour(picture))))
    plate.paste(picture)
    framed = kit.drawing(across, down).draw(
        metal("rim", -down / 2, down / 2, kit.colours.gold), shape(box(across, down, corner), "rim")
    )
    return (
        framed.paste(plate.cut_to(inner, plate.image))
        .draw(shape(inner, stroke=BLACK, width=rim / 5, opacity=0.45))
        .image
    )


def lay_crest(kit: Kit, drawing: Drawing, picture: Image.Image, y: float) -> None:
    """With a halo, so that a dark crest stands clear of a dark stage."""
    across, down = (side / drawing.scale for side in picture.size)
    kit.glow(drawing, shape(box(across * 0.8, down * 0.8, across / 3, 0, y), WHITE), kit.colours.quiet, 26, 0.55)
    drawing.paste(picture, 0, y)


def _has_background(picture: Image.Image) -> bool:
    inside = picture.getchannel("A").crop((1, 1, max(2, picture.width - 1), max(2, picture.height - 1)))
    return not any(inside.histogram()[:250])


def _edge_colour(picture: Image.Image) -> tuple[int, ...]:
    top = picture.convert("RGB").crop((0, 0, picture.width, 1))
    return tuple(top.resize((1, 1), Image.Resampling.BOX).tobytes())
