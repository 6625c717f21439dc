"""The furniture of the set: panels, lit bars, badges, chips and light."""

import math
from collections.abc import Iterable

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, burnt, darker, lighter, mix
from display.art.drawing.svg import box, circle, frame, linear, metal, oval, placed, polar, polygon, radial, shape, star
from display.art.kit import Kit, art
from display.art.lettering import fit
from display.art.suits import pip, suit_colour


def light_bulbs(
    kit: Kit, drawing: Drawing, places: Iterable[tuple[float, float]], radius: float, lit: bool = True
) -> None:
    gold, points = kit.colours.gold, list(places)

    def dots(size: float, rise: float = 0) -> str:
        return "".join(circle(radius * size, x, y - radius * rise) for x, y in points)

    drawing.draw(shape(dots(1.3), burnt(gold, 0.85)))
    if lit:
        kit.glow(drawing, shape(dots(1.7), gold), gold, radius * 0.9, 0.95)
    glass, filament = (lighter(gold, 0.45), WHITE) if lit else (burnt(gold, 0.55), burnt(gold, 0.2))
    drawing.draw(shape(dots(1), glass), shape(dots(0.62 if lit else 0.4, 0.1), filament))


def round_the_edge(width: float, height: float, corner: float, gap: float) -> list[tuple[float, float]]:
    """Points evenly spaced round a rounded rectangle, alike in all four quarters."""
    across, down, bend = width / 2 - corner, height / 2 - corner, corner * math.pi / 2
    length = across + bend + down
    count = max(2, round(length / gap))
    quarter = []
    for step in range(count):
        gone = (step + 0.5) * length / count
        x, y = polar(corner, 90 * min(1, max(0, (gone - across) / bend)))
        quarter.append((min(gone, across) + x, y - down + max(0, gone - across - bend)))
    return [(x * side, y * end) for x, y in quarter for side in (1, -1) for end in (1, -1)]


def paint_panel(kit: Kit, drawing: Drawing, width: float, height: float, colour: str, lit: bool) -> None:
    colours, tint = kit.colours, kit.colour(colour)
    top, foot = -height / 2, height / 2
    corner = min(height / 2, 34) if kit.bulbs else min(height * 0.26, 22)

    def outline(inset: float) -> str:
        rounding = corner - inset * (1 if kit.bulbs else 0.6)
        return box(width - 2 * inset, height - 2 * inset, rounding, cut=not kit.bulbs)

    if lit and not kit.bulbs:
        kit.glow(drawing, shape(outline(-3), tint), tint, 12, 1.15)
    else:
        kit.shadow(drawing, shape(outline(0), BLACK), 9)
    # A warm colour washed over a cool one, or a cool over a warm, would turn grey.
    wash = colours.accent if kit.bulbs else colours.light if colour == "gold" else tint
    head = mix(colours.panel, wash, 0.3 if lit else 0.06)
    glass = linear("glass", top, foot, (0, head), (0.55, colours.deep), (1, mix(colours.night, wash, 0.16 * lit)))
    if kit.bulbs:
        wide = 18 if height >= 144 else 12 if height >= 100 else 6
        # Bulbs would be lost on gold.
        paint = colours.accent if colour == "gold" else tint
        border = darker(paint, 0.12) if lit else mix(paint, colours.night, 0.5)
        drawing.draw(
            glass,
            frame(outline(0), outline(wide + 6), border if wide > 6 else tint),
            shape(outline(0), stroke=colours.night, width=3),
            shape(outline(wide), "glass", colours.gold if wide > 6 else colours.night, 2),
        )
        if wide > 6:
            places = round_the_edge(width - wide, height - wide, corner - wide / 2, wide * 1.5)
            light_bulbs(kit, drawing, places, wide * 0.27, lit)
        return
    edge = tint if lit else mix(tint, colours.panel, 0.35)
    rim = (0, lighter(edge, 0.6)), (0.25, edge), (0.7, darker(edge, 0.1 if lit else 0.5)), (1, edge)
    flare, sheen = ((0, tint, 0), (0.5, lighter(tint, 0.85)), (1, tint, 0)), min(height - 14, 140)
    drawing.draw(
        glass,
        linear("flare", 0, 0, *flare, left=-width * 0.4, right=width * 0.4),
        linear("rim", top, foot, *rim),
        linear("sheen", top, top + min(height / 2, 70), (0, WHITE, 0.13), (1, WHITE, 0)),
        frame(outline(0), outline(10), "rim"),
        shape(outline(4.5 if lit else 3), "glass", colours.night, 1),
        shape(box(width - 14, sheen, corner - 4, 0, top + 7 + sheen / 2, cut=True), "sheen"),
        *(shape(oval(width * 0.4, 2.6, 0, at), "flare") for at in (top + 1.5, foot - 1.5)),
    )


@art
def panel(kit: Kit, width: float, height: float, colour: str = "light", lit: bool = False) -> Drawing:
    drawing = kit.drawing(width + 64, height + 64)
    paint_panel(kit, drawing, width, height, colour, lit)
    return drawing


@art
def bar(kit: Kit, width: float, height: float, colour: str = "gold") -> Drawing:
    """A lit line in a table. Dark words go on it."""
    tint = kit.colour(colour)
    path = box(width, height, height / 2 if kit.bulbs else height * 0.24, cut=not kit.bulbs)
    foot = burnt(tint, 0.22) if colour == "gold" else darker(tint, 0.16)
    drawing = kit.drawing(width + 32, height + 32)
    kit.glow(drawing, shape(path, tint), BLACK if kit.bulbs else tint, 6, 0.65)
    stops = ((0, lighter(tint, 0.55)), (0.48, lighter(tint, 0.1)), (0.52, tint), (1, foot))
    return drawing.draw(linear("bar", -height / 2, height / 2, *stops), shape(path, "bar", lighter(tint, 0.6), 1.5))


@art
def tag(kit: Kit, text: str, size: float, width: float, colour: str = "gold") -> Drawing:
    """A few words on a lit bar of their own length, at most `width`."""
    words = fit(text, kit.faces["display"], size, width - size * 2, tracking=40)
    ink = WHITE if colour == "stop" else kit.colours.night
    return bar(words.width + size * 2, size * 2.05, colour).paint(kit).draw(words.markup(ink))


@art
def rule(kit: Kit, width: float, colour: str = "light") -> Drawing:
    """A hairline that fades at both ends."""
    tint = lighter(kit.colour(colour), 0.2)
    fade = linear("fade", 0, 0, (0, tint, 0), (0.5, tint, 0.6), (1, tint, 0), left=-width / 2, right=width / 2)
    return kit.drawing(width, 4).draw(fade, shape(box(width, 1.6), "fade"))


@art
def medal(kit: Kit, size: float, suit: str = "", text: str = "", colour: str = "gold") -> Drawing:
    """A disc that bears a suit, a few letters or else a star."""
    colours, rim = kit.colours, kit.colour(colour)
    drawing = Drawing(kit.scale * size / 100, 128, 128)
    kit.shadow(drawing, shape(circle(50), BLACK), 4)
    paper = colours.card_face if suit else rim
    return drawing.draw(
        metal("rim", -50, 50, colours.gold),
        radial("dome", 0, -22, 80, (0, lighter(paper, 0.6)), (0.6, paper), (1, burnt(paper, 0.25))),
        shape(circle(50), "rim", burnt(colours.gold, 0.8), 1),
        shape(circle(43), "dome", burnt(colours.gold, 0.7), 1.2),
        pip(suit, suit_colour(kit, suit), 56, 0, 2 if suit == "H" else -1) if suit else "",
        fit(text, kit.faces["display"], 40, 64).markup(colours.night),
        "" if suit or text else shape(star(5, 34, 14), burnt(colours.gold, 0.75)),
    )


@art
def crown(kit: Kit, size: float) -> Drawing:
    colours = kit.colours
    gold, edge = colours.gold, darker(burnt(colours.gold, 0.9), 0.3)
    points = (
        "M-37 24L-48-22Q-36-4-27-2Q-21-12-23-31Q-16-10-10-7Q-2-18 0-38"
        "Q2-18 10-7Q16-10 23-31Q21-12 27-2Q36-4 48-22L37 24Z"
    )
    band = "M-40 20Q0 12 40 20L38 35Q0 28-38 35Z"
    pearls = ((-48, -23), (-23, -32), (0, -39), (23, -32), (48, -23))
    drawing = Drawing(kit.scale * size / 100, 124, 108)
    kit.shadow(drawing, shape(points + band, BLACK), 3)
    drawing.draw(
        radial("velvet", 0, -18, 42, (0, colours.red_suit), (1, darker(colours.red_suit, 0.65))),
        shape(oval(38, 6, 0, 34), edge),
        shape("M-36 18C-48-32 48-32 36 18Z", "velvet"),
        shape(points + band, edge, edge, 2.4),
    )
    drawing.emboss(metal("gold", -38, 44, gold) + shape(points, "gold"), 1.2)
    drawing.emboss(metal("band", 14, 36, gold) + shape(band, "band", edge, 0.6), 1)
    gems = ((0, 6, 8, colours.red_suit), (-24, 25, 3.8, colours.card_back), (24, 25, 3.8, colours.card_back))
    return drawing.draw(
        radial("ball", -0.3, -0.4, 1.5, (0, WHITE), (0.4, gold), (1, burnt(gold, 0.8))),
        *(placed(shape(circle(1), "ball"), x, y, 5.6) for x, y in pearls),
        *(
            placed(shape(star(2, 1.1, 0.85), gem, edge, 0.12) + shape("M0-1L0 0H-0.75Z", WHITE, opacity=0.55), x, y, r)
            for x, y, r, gem in gems
        ),
    )


def _chip(kit: Kit, colour: str) -> str:
    spots = "".join(
        polygon(polar(r, turn + by) for r, by in ((49, -9), (49, 9), (37, 10), (37, -10))) for turn in range(0, 360, 60)
    )
    return (
        shape(circle(50), colour, darker(colour, 0.5), 2)
        + shape(spots, kit.colours.card_face)
        + shape(circle(30), lighter(colour, 0.2), darker(colour, 0.3), 2.5)
        + shape(star(4, 20, 6), kit.colours.card_face)
    )


@art
def chip(kit: Kit, size: float) -> Drawing:
    return Drawing(kit.scale * size / 100, 106, 106).draw(_chip(kit, burnt(kit.colours.gold, 0.18)))


@art
def chip_stacks(kit: Kit, count: int) -> Drawing:
    """The pot as stacks of chips, 150 units wide. Past thirty it grows no more."""
    colours = kit.colours
    parts = [shape(oval(76, 25, 0, 42), BLACK, mix(colours.gold, colours.night, 0.5), 2, 0.7)]
    stacks = ((0, 28, colours.card_back, 2), (-35, 43, colours.red_suit, 1), (33, 46, burnt(colours.gold, 0.18), 0))
    for x, foot, colour, order in stacks:
        for level in range(min(10, (count + 2 - order) // 3)):
            side = shape("M-33 0v8a33 12 0 0 0 66 0v-8Z", darker(colour, 0.25), darker(colour, 0.6), 1)
            marks = "".join(box(7, 6, 0, at, 16 - at * at / 150) for at in ((-20, 2, 22), (-10, 13))[level % 2])
            top = f'<g transform="scale(0.66 0.24)">{_chip(kit, colour)}</g>'
            parts.append(placed(side + shape(marks, colours.card_face) + top, x, foot - 8 - level * 8))
    return kit.drawing(176, 144).draw(*parts)


@art
def burst(kit: Kit, width: float, height: float, colour: str = "gold") -> Drawing:
    """Rays of light behind the hero of a scene."""
    if kit.flat:
        return kit.drawing(1, 1)
    # The sunburst has rays of its own, and a cool light on its orange would turn grey.
    sunburst = kit.look.theme.style.stage == "sunburst"
    light = kit.colours.gold if sunburst and colour != "stop" else kit.colour(colour)
    rays = "".join(polygon([(0, 0), polar(100, turn - 3), polar(100, turn + 3)]) for turn in range(0, 360, 15))
    markup = (
        radial("core", 0, 0, 100, (0, lighter(light, 0.5), 0.85), (0.4, light, 0.36), (1, light, 0))
        + radial("ray", 0, 0, 100, (0, lighter(light, 0.7), 0.9), (0.5, lighter(light, 0.2), 0.34), (1, light, 0))
        + shape(circle(100), "core")
        + ("" if sunburst else shape(rays, "ray"))
    )
    stretched = f'<g transform="scale({width / 200} {height / 200})">{markup}</g>'
    return kit.drawing(width, height).haze(stretched, max(1, 3 * kit.scale))


@art
def sweep(kit: Kit) -> Drawing:
    """The edge of light that clears the stage between scenes."""
    if kit.flat:
        return kit.drawing(1, 1)
    light, height = kit.colour("gold" if kit.bulbs else "light"), kit.screen()[1]
    stops = (0, light, 0), (0.72, light, 0.5), (0.8, lighter(light, 0.7), 0.9), (0.86, light, 0.5), (1, light, 0)
    return kit.drawing(200, height, -60).draw(
        linear("trail", 0, 0, *stops, left=-160, right=40), shape(box(200, height, 0, -60), "trail")
    )


@art
def confetto(kit: Kit, colour: str, turn: int) -> Drawing:
    paper = kit.colour(colour)
    shine = linear("shine", -14, 14, (0, lighter(paper, 0.6)), (1, paper))
    return kit.drawing(36, 36).draw(
        shine, placed(shape("M-7-14Q0-10 8-14Q4 0 7 14Q0 10-8 14Q-4 0-7-14Z", "shine"), turn=turn)
    )


@art
def lamp(kit: Kit, size: float) -> Drawing:
    drawing = kit.drawing(size * 3, size * 3)
    light_bulbs(kit, drawing, [(0, 0)], size * 0.4)
    return drawing
