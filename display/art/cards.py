"""Card backs and faces. Each is designed 200 by 280 and painted at the width asked for."""

from copy import deepcopy
from functools import lru_cache

from PIL import Image

from display.art.courts import court
from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, burnt, darker, lighter, mix
from display.art.drawing.svg import box, circle, linear, metal, mirrored, placed, polar, polygon, radial, shape, star
from display.art.kit import Kit, art
from display.art.lettering import fit, raise_letters
from display.art.suits import PATHS, pip, pips, suit_colour
from display.themes import open_picture

TALL = 1.4
_EDGE = box(200, 280, 15)
_FIELD = box(184, 264, 9)
_WINDOW_Y = 42


def _blank(kit: Kit, width: float) -> Drawing:
    drawing = Drawing(kit.scale * width / 200, 228, 316, 0, 4)
    kit.shadow(drawing, shape(_EDGE, BLACK), 6)
    return drawing


def _gilt(kit: Kit, colour: str) -> str:
    """A coloured card inside a gold edge, lit from its centre."""
    gold = kit.colours.gold
    shades = (lighter(gold, 0.75), gold, burnt(gold, 0.5), lighter(gold, 0.3), burnt(gold, 0.45))
    return (
        linear("gilt", -140, 140, *zip((0, 0.25, 0.5, 0.75, 1), shades, strict=True), left=-100, right=100)
        + radial("field", 0, -20, 190, (0, lighter(colour, 0.2)), (0.5, colour), (1, darker(colour, 0.55)))
        + shape(box(200, 280, 15, 0, 3), burnt(gold, 0.9))
        + shape(_EDGE, kit.colours.card_face if kit.bulbs else "gilt")
        + shape(box(189, 269, 11), "field", darker(colour, 0.6), 1)
    )


def _rays(count: int, colour: str, opacity: float) -> str:
    """Wedges from the centre that stop at the card's border."""

    def border(degrees: float) -> tuple[float, float]:
        x, y = polar(1, degrees)
        reach = min(87 / max(abs(x), 1e-6), 127 / max(abs(y), 1e-6))
        return x * reach, y * reach

    step = 360 / count
    wedges = (polygon([(0, 0), *(border((n + part / 8) * step) for part in range(-2, 3))]) for n in range(count))
    return shape("".join(wedges), colour, opacity=opacity)


def _gloss() -> str:
    sheen = linear("sheen", -135, 0, (0, WHITE, 0.16), (1, WHITE, 0.02))
    return sheen + shape("M-94-124Q-94-134-84-134H84Q94-134 94-124V-70Q0-54-94 6Z", "sheen")


def _back_pattern(kit: Kit) -> str:
    colours = kit.colours
    if kit.bulbs:
        rings = ((86, colours.accent), (78, colours.light), (70, colours.gold))
        sparkles = "".join(placed(shape(star(4, 12, 3.5), colours.card_face), 68, y) for y in (-108, 108))
        return (
            _rays(18, lighter(colours.card_back, 0.5), 0.3)
            + mirrored(sparkles)
            + "".join(shape(circle(radius), fill) for radius, fill in rings)
        )
    lattice = "".join(
        f"M{x * 22 + (y % 2) * 11} {y * 15 - 12}l8.5 12l-8.5 12l-8.5-12Z"
        for y in range(-7, 8)
        for x in range(-3 - y % 2, 4)
    )
    corners = zip("SHDC", (-68, 68, -68, 68), (-107, -107, 107, 107), strict=True)
    return (
        shape(lattice, lighter(colours.card_back, 0.55), opacity=0.16)
        + shape(box(174, 254, 7), stroke="gilt", width=1.5)
        + shape("M0-120L86 0L0 120L-86 0Z", darker(colours.card_back, 0.3), "gilt", 2.5)
        + "".join(pip(suit, colours.gold, 20, x, y) for suit, x, y in corners)
        + "".join(placed(shape(star(4, 11, 3.5), colours.gold), 0, y) for y in (-93, 93))
    )


@lru_cache(maxsize=1)
def _plain_back(kit: Kit, width: float) -> Drawing:
    """What all the backs of a deal have in common."""
    colours = kit.colours
    drawing = _blank(kit, width)
    own = kit.look.assets.get(kit.look.theme.pictures.card_back or "")
    picture = open_picture(own, *drawing.image.size, cover=True)
    drawing.draw(_gilt(kit, colours.card_back), "" if picture else _back_pattern(kit))
    if picture:
        drawing.image.alpha_composite(drawing.cut_to(_FIELD, picture))
    if kit.bulbs:
        return drawing.draw(shape(circle(62), colours.card_face))
    return drawing.draw(
        metal("ring", -74, 74, colours.gold),
        radial("well", 0, -30, 100, (0, darker(colours.card_back, 0.25)), (1, colours.night)),
        shape(circle(76, 0, 3), BLACK, opacity=0.35),
        shape(circle(72), "well", "ring", 6),
        _gloss(),
    )


@art
def back(kit: Kit, number: int, width: float) -> Drawing:
    """Number 0 is a plain back, for a card that is not in the grid."""
    colours, drawing = kit.colours, deepcopy(_plain_back(kit, width))
    if not number:
        return drawing.draw(shape(star(4, 52, 15), colours.accent if kit.bulbs else colours.gold))
    if kit.bulbs:
        return drawing.draw(fit(str(number), kit.faces["display"], 70, 98).markup(colours.night))
    digits = fit(str(number), kit.faces["display"], 78, 112)
    return drawing.draw(placed(digits.markup(BLACK), 0, 4), digits.markup(colours.text))


def _ace(kit: Kit, suit: str) -> str:
    gold = burnt(kit.colours.gold, 0.15)
    return (
        shape(star(32, 84, 68), gold)
        + shape(circle(70), kit.colours.card_face, gold, 2)
        + pip(suit, "suit", 108, 0, 3 if suit == "H" else -3)
        + placed(shape(star(4, 20, 5.5), lighter(gold, 0.4)), 0, -2)
    )


def _index(kit: Kit, rank: str, colour: str) -> str:
    size = 57 if rank == "Q" else 62  # Its tail must clear the picture.
    return placed(fit(rank, kit.faces["display"], size, 98, "left", tracking=-30).markup(colour), -85, size / 2 - 123)


def _standard(kit: Kit, drawing: Drawing, rank: str, suit: str, numbered: bool) -> None:
    """A `numbered` card has a smaller picture, which leaves its foot free."""
    colours, ink = kit.colours, suit_colour(kit, suit)
    paper = colours.card_face
    size, y = (0.81, _WINDOW_Y - 17) if numbered else (1, _WINDOW_Y)
    window = box(174, 174 * size, 8, 0, y)
    if rank == "A":
        picture = _ace(kit, suit)
    elif rank in ("K", "Q", "J"):
        picture = court(kit, rank, suit)
    else:
        picture = pips(rank, suit, "suit")
    drawing.draw(
        linear("paper", -140, 140, (0, lighter(paper, 0.7)), (0.6, paper), (1, burnt(paper, 0.1))),
        linear("suit", -50, 50, (0, lighter(ink, 0.16)), (1, darker(ink, 0.14))),
        shape(box(200, 280, 15, 0, 3), darker(paper, 0.45)),
        shape(_EDGE, "paper"),
        shape(window, mix(paper, colours.gold, 0.13)) if rank != "A" else "",
        placed(picture, 0, y, size),
        shape(window, stroke=burnt(colours.gold, 0.2), width=2.2) if rank != "A" else "",
        _index(kit, rank, ink),
        pip(suit, "suit", 64, 54, -92),
    )


def _slot_band(kit: Kit, number: int) -> str:
    """The slot's number along the foot, in the colours of a back, so that nobody takes it for the rank."""
    colours = kit.colours
    sparkle = placed(shape(star(4, 9, 3), colours.gold), 46, 122)
    return (
        linear("band", 103, 143, (0, darker(colours.card_back, 0.15)), (1, darker(colours.card_back, 0.5)))
        + shape("M-100 103H100V128a15 15 0 0 1-15 15H-85a15 15 0 0 1-15-15Z", "band")
        + shape(box(200, 2.5, 0, 0, 103), colours.gold)
        + mirrored(sparkle)
        + placed(fit(str(number), kit.faces["display"], 25, 60).markup(colours.text), 0, 123)
    )


def _wild(kit: Kit, drawing: Drawing, word: str, stands_for: str) -> None:
    colours = kit.colours
    corners = zip(PATHS, (-54, -18, 18, 54), strict=True)
    facets = "".join(polygon([(0, 0), polar(74, turn), polar(31, turn + 36)]) for turn in range(0, 360, 72))
    badge = shape(star(5, 74, 31), lighter(colours.gold, 0.3), colours.night, 3)
    badge += shape(facets, burnt(colours.gold, 0.3))
    drawing.draw(
        _gilt(kit, colours.wild),
        _rays(14, lighter(colours.wild, 0.6), 0.3),
        "".join(pip(suit, colours.card_face, 23, x, 111) for suit, x in corners),
        placed(badge, 52, -88, 0.48, 12) if stands_for else placed(badge, 0, -46),
        _gloss(),
    )
    raise_letters(kit, drawing, fit(word, kit.faces["logo"], 50, 164), "text", -2, 56)
    if stands_for:
        drawing.draw(
            shape(box(112, 122, 12, -30, -65), colours.card_face, colours.gold, 4),
            placed(fit(stands_for, kit.faces["display"], 78, 92).markup(darker(colours.wild, 0.35)), -30, -65),
        )


def _stop(kit: Kit, drawing: Drawing, word: str) -> None:
    colours = kit.colours
    sign = polygon(polar(94, turn + 22.5) for turn in range(0, 360, 45))
    stripes = "".join(f"M{x} 11l16-22h15l-16 22Z" for x in range(-86, 60, 28))
    drawing.draw(
        _gilt(kit, mix(colours.night, colours.stop, 0.22)),
        linear("sign", -90, 90, (0, lighter(colours.stop, 0.2)), (0.5, colours.stop), (1, darker(colours.stop, 0.35))),
        *(placed(shape(stripes, colours.stop), 0, y) for y in (-111, 111)),
        shape(sign, "sign"),
        placed(shape(sign, stroke=WHITE, width=5.5), scale=0.92),
        fit(word, kit.faces["display"], 44, 140).markup(WHITE),
        _gloss(),
    )


@art
def face(
    kit: Kit, card: str, width: float, word: str = "", stands_for: str = "", dim: bool = False, number: int = 0
) -> Drawing:
    """`word` is the show's own for WILD or STOP. A `dim` card was never picked; one with a `number` can be taken."""
    drawing = _blank(kit, width)
    if card == "WILD":
        _wild(kit, drawing, word or card, stands_for)
    elif card == "STOP":
        _stop(kit, drawing, word or card)
    else:
        _standard(kit, drawing, card[:-1], card[-1], bool(number))
    if number:
        drawing.draw(_slot_band(kit, number))
    if dim:
        # Darkened, and tinted with the colour of the stage lights.
        drawing.shade(mix("#9a9a9a", kit.colours.light, 0.25))
    return drawing


@art
def fan(kit: Kit, cards: tuple[str, ...], width: float, wild_word: str) -> Drawing:
    """Cards spread as if in a hand, for decoration. An empty name is a back."""
    drawing = kit.drawing(width * (1.5 + 0.52 * len(cards)), width * 2.1)
    for place, card in enumerate(cards):
        turn = (place - (len(cards) - 1) / 2) * 11
        image = (face(card, width, wild_word) if card else back(0, width)).paint(kit).image
        x, y = polar(width * 2.6, turn)
        drawing.paste(image.rotate(-turn, Image.Resampling.BICUBIC, expand=True), x, y + width * 2.48)
    return drawing


@art
def socket(kit: Kit, width: float, colour: str = "light", suit: str = "", rank: str = "", lit: bool = False) -> Drawing:
    """The recess where a card was, or will be."""
    rim, night = kit.colour(colour), kit.colours.night
    drawing = Drawing(kit.scale * width / 200, 204, 284)
    ghost = rim if lit else mix(night, rim, 0.8 if rank else 0.42)
    mark = pip(suit, ghost, 80, 0, 62 if rank else 0) if suit else shape(star(4, 30, 8), mix(night, rim, 0.3))
    solid = 1 if kit.flat or lit else 0.78
    return drawing.draw(
        linear("well", -140, 140, (0, darker(night, 0.4), solid), (1, mix(night, rim, 0.2), solid)),
        linear("rim", -140, 140, (0, mix(night, rim, 0.3)), (1, mix(night, rim, 0.75))),
        shape(box(192, 272, 14), "well", "rim", 3),
        mark,
        placed(fit(rank, kit.faces["display"], 80, 150).markup(mix(ghost, kit.colours.quiet, 0.35)), 0, -60),
    )


@art
def sockets(kit: Kit, count: int, width: float, pitch: float, suit: str) -> Drawing:
    """A row of recesses."""
    one, drawing = socket(width, "light", suit).paint(kit).image, kit.drawing(count * pitch, width * TALL + 8)
    for place in range(count):
        drawing.paste(one, (place - (count - 1) / 2) * pitch)
    return drawing


@art
def lane(kit: Kit, width: float, height: float, suit: str) -> Drawing:
    """A long recess, for a column of overlapping cards."""
    rim, night = kit.colours.light, kit.colours.night
    ghost = mix(night, rim, 0.42)
    mark = pip(suit, ghost, width * 0.4) if suit else shape(star(4, width * 0.15, width * 0.04), ghost)
    return kit.drawing(width + 4, height + 4).draw(
        linear("well", -height / 2, height / 2, (0, darker(night, 0.4), 0.8), (1, mix(night, rim, 0.2), 0.8)),
        shape(box(width - 4, height - 4, width * 0.07), "well", mix(night, rim, 0.55), 2),
        placed(mark, 0, height / 2 - width * TALL / 2),
    )


@art
def halo(kit: Kit, width: float, colour: str = "gold") -> Drawing:
    """Light round a card that matters now."""
    light = kit.colour(colour)
    drawing = Drawing(kit.scale * width / 200, 290, 370)
    kit.glow(drawing, shape(box(212, 292, 20), light), light, 13, 1.5)
    return drawing.draw(shape(box(206, 287, 18, 0, 1), stroke=lighter(light, 0.4), width=7))


@art
def lit_socket(kit: Kit, width: float, suit: str, rank: str) -> Drawing:
    """The place of the card that is wanted next."""
    drawing = kit.drawing(width * 1.45, width * 1.85).paste(halo(width * 0.94).paint(kit).image)
    return drawing.paste(socket(width, "gold", suit, rank, True).paint(kit).image)


@art
def token(kit: Kit, rank: str, suit: str, width: float, held: bool) -> Drawing:
    """One card of a royal flush in miniature, lit once it has been turned."""
    if not held:
        return socket(width, "light", suit, rank).paint(kit)
    ink = suit_colour(kit, suit)
    return Drawing(kit.scale * width / 200, 204, 284).draw(
        shape(box(200, 280, 22), kit.colours.card_face),
        placed(fit(rank, kit.faces["display"], 92, 152).markup(ink), 0, -68),
        pip(suit, ink, 102, 0, 68),
    )
