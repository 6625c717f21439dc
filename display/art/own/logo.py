"""The show's logo: its crest or the theme's emblem over its lettered title, or else a whole logo of its own."""

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, darker, lighter
from display.art.drawing.svg import box, linear, metal, placed, polygon, radial, shape, star
from display.art.kit import Kit, art
from display.art.lettering import fit, halves, raise_letters
from display.art.own.crest import is_crest, lay_crest, own_picture
from display.art.panels import light_bulbs, round_the_edge

_WIDE, _HIGH = 1180, 860
_SIGN_Y = 140


def _neon_sign(kit: Kit, drawing: Drawing, height: float) -> None:
    colours = kit.colours

    def shield(inset: float) -> str:
        x, y, point = 520 - inset * 1.15, height / 2 - inset, 104 - inset * 0.4
        corners = [(point - x, -y), (x - point, -y), (x, 0), (x - point, y), (point - x, y), (-x, 0)]
        return polygon((across, down + _SIGN_Y) for across, down in corners)

    blue, top = colours.card_back, _SIGN_Y - height / 2
    kit.glow(drawing, shape(shield(-6), BLACK), lighter(colours.light, 0.15), 24, 1.2)
    drawing.emboss(metal("rim", top, top + height, colours.gold) + shape(shield(0), "rim"), 4)
    drawing.draw(
        radial("field", 0, _SIGN_Y - 40, 540, (0, lighter(blue, 0.1)), (0.55, darker(blue, 0.45)), (1, colours.night)),
        linear("sheen", top, _SIGN_Y, (0, WHITE, 0.2), (1, WHITE, 0)),
        shape(shield(16), "field", colours.night, 4),
        shape(shield(18), "sheen"),
    )
    drawing.glow(shape(shield(32), stroke=WHITE, width=7), colours.seats[0], 6, 1.5)
    drawing.draw(shape(shield(32), stroke=lighter(colours.seats[0], 0.7), width=3))


def _bulb_sign(kit: Kit, drawing: Drawing, height: float) -> None:
    colours = kit.colours
    height += 50
    corner = height * 0.42

    def sign(inset: float) -> str:
        return box(1070 - 2 * inset, height - 2 * inset, corner - inset, 0, _SIGN_Y)

    kit.shadow(drawing, shape(sign(0), BLACK), 16)
    bands = ((0, colours.night), (4, colours.gold), (9, colours.accent), (47, colours.gold), (52, colours.night))
    field = (0, colours.card_back), (1, darker(colours.card_back, 0.6))
    drawing.draw(
        radial("field", 0, _SIGN_Y, 520, *field),
        *(shape(sign(at), fill) for at, fill in bands),
        shape(sign(56), "field"),
    )
    places = round_the_edge(1014, height - 56, corner - 28, 48)
    light_bulbs(kit, drawing, [(x, y + _SIGN_Y) for x, y in places], 11)


@art
def logo(kit: Kit, title: str, width: float) -> Drawing:
    zoom = width / _WIDE
    drawing = Drawing(kit.scale * zoom, _WIDE, _HIGH)
    crest = is_crest(kit)
    if not crest and (own := own_picture(kit, width, _HIGH * zoom * 0.9)):
        return drawing.paste(own)
    lines = halves(title.upper())
    height = 440 if len(lines) > 1 else 320
    if not crest and (emblem := kit.picture("emblem", 720 * zoom, 400 * zoom)):
        # Its foot is tucked behind the sign.
        drawing.paste(emblem, 0, _SIGN_Y - height / 2 + (10 if kit.bulbs else 64) - emblem.height / drawing.scale / 2)
    (_bulb_sign if kit.bulbs else _neon_sign)(kit, drawing, height)
    foot = _SIGN_Y - height / 2 + (0 if kit.bulbs else 30)
    if crest and (own := own_picture(kit, 640 * zoom, (foot + _HIGH / 2 - 30) * zoom)):
        lay_crest(kit, drawing, own, foot - own.height / drawing.scale / 2)
    rows = ((-86, "text", 128, 700), (74, "gold", 152, 770)) if len(lines) > 1 else ((-8, "gold", 160, 790),)
    for line, (y, colour, size, room) in zip(lines, rows, strict=True):
        words = fit(line, kit.faces["logo"], size * (0.92 if kit.bulbs else 1), room, tracking=14)
        raise_letters(kit, drawing, words, colour, -8, y + _SIGN_Y)
    if not kit.bulbs:
        for across, down, gleam in ((-416.0, _SIGN_Y - height / 2 + 4, 1), (420, _SIGN_Y + height / 2 - 6, 0.7)):
            glint = placed(
                shape(star(4, 62, 5), WHITE) + placed(shape(star(4, 26, 4), WHITE), turn=45), across, down, gleam
            )
            kit.glow(drawing, glint, WHITE, 9, 2)
            drawing.draw(glint)
    return drawing


@art
def wordmark(kit: Kit, title: str, width: float, height: float) -> Drawing:
    """The logo on one line, for the corner of the board. It is anchored at its left."""
    drawing = kit.drawing(width + 30, height + 30, width / 2)
    crest = is_crest(kit)
    if not crest and (own := own_picture(kit, width, height)):
        return drawing.paste(own, own.width / kit.scale / 2)
    left, gap = 0.0, 16 if crest else 8
    if emblem := own_picture(kit, height * 1.4, height) if crest else kit.picture("emblem", height * 1.4, height):
        left = emblem.width / kit.scale + gap
        drawing.paste(emblem, (left - gap) / 2)
    words = fit(title.upper(), kit.faces["logo"], height * 0.46, width - left - 8, "left", 14, wrap=height * 0.3)
    raise_letters(kit, drawing, words, "gold", left)
    return drawing
