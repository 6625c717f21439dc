"""Art that holds a user's own picture or words: a sponsor's logo, a lower third, a QR code and a photo."""

import numpy as np
from PIL import Image

from display.art.drawing import BLACK, WHITE, Drawing, box, circle, metal, placed, shape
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
    if _paint_logo(kit, drawing, picture, width - beside - 24, height - 16, beside / 2 - 2 * bool(heading)):
        small = fit(heading.upper(), kit.faces["text"], 14, beside - 14, tracking=30, wrap=13)
        return drawing.draw(placed(small.markup(kit.colours.quiet), (beside - width) / 2 + 10))
    small_y, name_y = (-height * 0.22, height * 0.15) if heading else (0, 0)
    return drawing.draw(
        placed(_words(kit, heading.upper(), height * 0.19, width - 50, "quiet", role="text"), 0, small_y),
        placed(_words(kit, text.partition("\n")[0], height * 0.31, width - 50, "text"), 0, name_y),
    )


@art
def lower_third(kit: Kit, heading: str, text: str, picture: str, most_width: float, height: float) -> Drawing:
    """As wide as its words need, and anchored at its left."""
    first, _, second = text.partition("\n")
    logo = height * 1.3 if picture else 0
    room = most_width - logo - 112
    main = fit(first, kit.faces["display"], 52, room, "left", wrap=26 if second else 34)
    below = fit(second, kit.faces["text"], 27, room, "left")
    above = fit(heading.upper(), kit.faces["display"], 19, room - 40, "left", tracking=40)
    width = min(most_width, max(620, main.width, below.width, above.width + 40) + logo + 112)
    left = logo + 56 - width / 2
    drawing = kit.drawing(width + 64, height + 80)
    paint_panel(kit, drawing, width, height, "gold", True)
    _paint_logo(kit, drawing, picture, logo or 1, height - 52, (logo - width) / 2 + 28)
    drawing.draw(
        placed(main.markup(kit.colours.text), left, -22 if second else 2),
        placed(below.markup(kit.colours.gold), left, 39),
    )
    if heading:
        tab = box(above.width + 40, 40, 20 if kit.bulbs else 9, left + above.width / 2, -height / 2, not kit.bulbs)
        drawing.draw(shape(tab, kit.colours.gold), placed(above.markup(kit.colours.night), left, -height / 2))
    drawing.left += round(width / 2 * kit.scale)
    return drawing


@art
def qr_panel(kit: Kit, heading: str, text: str, link: str, width: float) -> Drawing:
    """Anchored at the middle of its foot. The code is black on white whatever the theme, so that it scans."""
    import segno

    lines = text.split("\n") if text else []
    side, head, foot = width - 52, 76 if heading else 26, 30 + 36 * len(lines)
    height = head + side + foot
    drawing, y = kit.drawing(width + 64, height + 64), (head - foot) / 2
    paint_panel(kit, drawing, width, height, "gold", True)
    squares = np.array([*segno.make_qr(link, error="m", encoding="utf-8").matrix_iter(border=_QUIET_ZONE)], bool)
    # Each square is a whole number of pixels, unless the picture is too small for that.
    pixels = int(side * kit.scale)
    pixels -= pixels % len(squares) if pixels >= 3 * len(squares) else 0
    code = Image.fromarray(~squares).convert("RGBA").resize((pixels, pixels), Image.Resampling.BOX)
    drawing.draw(shape(box(side, side, 10, 0, y), WHITE, BLACK, 1)).paste(code, 0, y)
    drawing.draw(
        placed(_words(kit, heading.upper(), 24, side - 8, "gold"), 0, 48 - height / 2),
        *(
            placed(_words(kit, line, 20, side - 8, "text", role="text"), 0, y + side / 2 + 26 + 34 * number)
            for number, line in enumerate(lines)
        ),
    )
    drawing.top -= round(height / 2 * kit.scale)
    return drawing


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
