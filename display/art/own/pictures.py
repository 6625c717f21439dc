"""Art that holds a user's own picture or words: a sponsor's logo, a lower third, a QR code and a photo."""

import numpy as np
from PIL import Image

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE
from display.art.drawing.svg import box, circle, metal, placed, shape
from display.art.kit import Art, Kit, art
from display.art.lettering import Align, Role, fit
from display.art.panels import paint_panel

_QUIET_ZONE = 4  # Squares of white round a QR code, as its standard asks.


def _is_pale(logo: Image.Image) -> bool:
    """Whether a logo was made for a dark ground: it is cut out, and much of it would be lost on white."""
    grey, alpha = np.asarray(logo.convert("LA")).reshape(-1, 2).T
    inked = grey[alpha > 128]
    return 0 < inked.size < 0.9 * alpha.size and bool((inked > 200).mean() > 0.3)


def _paint_logo(kit: Kit, drawing: Drawing, picture: str, width: float, height: float, x: float = 0) -> bool:
    """On a plate that it can be read against. Returns whether there is such a picture."""
    margin = min(width, height) * 0.1
    logo = kit.named_picture(f"logos/{picture}", width - 2 * margin, height - 2 * margin) if picture else None
    if logo is None:
        return False
    corner = logo.getpixel((0, 0))
    assert isinstance(corner, tuple)
    # A logo with a ground of its own gets a plate of that colour.
    ground = (
        "#{:02x}{:02x}{:02x}".format(*corner) if corner[3] > 250 else kit.colours.night if _is_pale(logo) else WHITE
    )
    drawing.draw(shape(box(width, height, min(22, height * 0.16), x, cut=not kit.bulbs), ground)).paste(logo, x)
    return True


def _words(
    kit: Kit, text: str, size: float, width: float, colour: str, align: Align = "centre", role: Role = "display"
) -> str:
    return fit(text, kit.faces[role], size, width, align).markup(kit.colour(colour))


@art
def sponsor_plate(kit: Kit, picture: str, width: float, height: float) -> Drawing:
    drawing = kit.drawing(width + 64, height + 64)
    paint_panel(kit, drawing, width, height, "gold", True)
    rim = 22 if height >= 144 else 10
    _paint_logo(kit, drawing, picture, width - 2 * rim, height - 2 * rim)
    return drawing


@art
def bug(kit: Kit, heading: str, text: str, picture: str, width: float, height: float) -> Drawing:
    """The logo if there is one, or else the text."""
    drawing = kit.drawing(width + 64, height + 64)
    paint_panel(kit, drawing, width, height, "gold", False)
    beside = 112 if heading else 0
    if _paint_logo(kit, drawing, picture, width - beside - 40, height - 22, beside / 2 - 2 * bool(heading)):
        small = fit(heading.upper(), kit.faces["text"], 14, beside - 14, tracking=30, wrap=13)
        return drawing.draw(placed(small.markup(kit.colours.quiet), (beside - width) / 2 + 15))
    small_y, name_y = (-height * 0.22, height * 0.15) if heading else (0, 0)
    return drawing.draw(
        placed(_words(kit, heading.upper(), height * 0.19, width - 50, "quiet", role="text"), 0, small_y),
        placed(_words(kit, text.partition("\n")[0], height * 0.31, width - 50, "text"), 0, name_y),
    )


@art
def lower_third(
    kit: Kit, heading: str, text: str, picture: str, most_width: float, height: float, fills: bool
) -> Drawing:
    """Anchored at its left. It is as wide as its words need, unless it `fills` the width with them in the middle."""
    first, _, second = text.partition("\n")
    logo = height * 1.2 if picture else 0
    room = most_width - logo - 112
    align: Align = "centre" if fills and not picture else "left"
    main = fit(first, kit.faces["display"], 52, room, align, wrap=24 if second else 34)
    below = fit(second, kit.faces["text"], 27, room, align)
    above = fit(heading.upper(), kit.faces["display"], 19, room - 40, tracking=40)
    used = max(main.width, below.width, above.width + 40) + logo + 112
    width = most_width if fills else min(most_width, max(732 + logo, used))
    start = -(used if fills else width) / 2
    x = 0 if align == "centre" else start + logo + 56
    drawing = kit.drawing(width + 64, height + 80)
    paint_panel(kit, drawing, width, height, "gold", True)
    _paint_logo(kit, drawing, picture, logo or 1, height - 60, start + logo / 2 + 30)
    drawing.draw(
        placed(main.markup(kit.colours.text), x, -20 if second else 2),
        placed(below.markup(kit.colours.gold), x, 40),
    )
    if heading:
        x = 0 if fills else x + above.width / 2
        tab = box(above.width + 40, 40, 20 if kit.bulbs else 9, x, -height / 2, not kit.bulbs)
        drawing.draw(shape(tab, kit.colours.gold), placed(above.markup(kit.colours.night), x, -height / 2))
    drawing.left += round(width / 2 * kit.scale)
    return drawing


@art
def qr_panel(kit: Kit, heading: str, text: str, link: str, width: float, height: float = 0) -> Drawing:
    """Upright or, given a `height`, with the words beside the code. That is black on white, so that it scans."""
    import segno

    lines = text.split("\n") if text else []
    if height:
        side = height - 56
        x, y = (side - width) / 2 + 28 if heading or lines else 0, 0.0
        words_x, room, size = side / 2 + 8, width - side - 120, 44
        head_y = -27.0 * len(lines)
        first_y = head_y + (72 if heading else 27)
    else:
        side, head, foot = width - 60, 80 if heading else 30, 36 + 34 * len(lines) if lines else 30
        height, x, y = head + side + foot, 0, (head - foot) / 2
        words_x, room, size = 0, side - 8, 24
        head_y, first_y = 50 - height / 2, y + side / 2 + 25
    drawing = kit.drawing(width + 64, height + 64)
    paint_panel(kit, drawing, width, height, "gold", True)
    squares = np.array([*segno.make_qr(link, error="m", encoding="utf-8").matrix_iter(border=_QUIET_ZONE)], bool)
    # Each square is a whole number of pixels, unless the picture is too small for that.
    pixels = int(side * kit.scale)
    pixels -= pixels % len(squares) if pixels >= 3 * len(squares) else 0
    code = Image.fromarray(~squares).convert("RGBA").resize((pixels, pixels), Image.Resampling.BOX)
    drawing.draw(shape(box(side, side, 10, x, y), WHITE, BLACK, 1)).paste(code, x, y)
    small = 12 + size / 3
    return drawing.draw(
        placed(_words(kit, heading.upper(), size, room, "gold"), words_x, head_y),
        *(
            placed(_words(kit, line, small, room, "text", role="text"), words_x, first_y + small * 1.7 * number)
            for number, line in enumerate(lines)
        ),
    )


@art
def portrait(kit: Kit, photo: str, size: float, colour: str, otherwise: Art | None) -> Drawing:
    """In a ring of metal. A photo that has since been removed gives way to the badge that it stood in for."""
    rim = max(3, size * 0.045)
    face = kit.named_picture(f"photos/{photo}", size - rim, size - rim, cover=True)
    if face is None:
        return otherwise.paint(kit) if otherwise else kit.drawing(1, 1)
    side = face.width / kit.scale
    face.putalpha(kit.drawing(side, side).layer(shape(circle(side / 2), WHITE)).getchannel("A").resize(face.size))
    drawing, ring = kit.drawing(size * 1.3, size * 1.3), circle((size - rim) / 2)
    kit.shadow(drawing, shape(circle(size / 2), BLACK), size * 0.04)
    return drawing.paste(face).draw(
        metal("rim", -size / 2, size / 2, kit.colours.gold),
        shape(ring, stroke=kit.colours.night, width=rim * 1.35),
        shape(ring, stroke="rim" if colour == "gold" else kit.colour(colour), width=rim),
    )
