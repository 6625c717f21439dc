"""A card for lining up a projector or a capture: bars, greys, a true circle, fine lines and the safe areas."""

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, mix
from display.art.drawing.svg import box, circle, placed, polygon, shape
from display.art.kit import Kit, art
from display.art.lettering import fit

_BARS = ("#bfbfbf", "#bfbf00", "#00bfbf", "#00bf00", "#bf00bf", "#bf0000", "#0000bf")


@art
def test_card(kit: Kit, title: str) -> Drawing:
    width, height = kit.screen()
    grid = "".join(f"M{at} -2000V2000M-4000 {at}H4000" for at in range(-3000, 3001, 120))
    bars = "".join(shape(box(180, 210, 0, (n - 3) * 180, -215), fill) for n, fill in enumerate(_BARS))
    greys = "".join(shape(box(115, 110, 0, (n - 5) * 114.5, 165), mix(BLACK, WHITE, n / 10)) for n in range(11))
    # Lines one, two, three and four pixels wide: they turn grey if anything downstream rescales the picture.
    lines = ""
    for pixels in range(1, 5):
        start, step = round((-630 + (pixels - 1) * 315) * kit.scale) / kit.scale, pixels / kit.scale
        lines += "".join(box(step, 100, 0, start + (2 * n + 0.5) * step, 270) for n in range(int(157 / step)))
    x, y = width / 2, height / 2
    arrows = "".join(
        polygon([(0, y * way), (-22, (y - 34) * way), (22, (y - 34) * way)])
        + polygon([(x * way, 0), ((x - 34) * way, -22), ((x - 34) * way, 22)])
        for way in (1, -1)
    )
    size = "{} × {}".format(*kit.size)
    return kit.drawing(width, height).draw(
        shape(box(width + 4, height + 4), "#303030"),
        shape(grid, stroke="#808080", width=2),
        shape(box(1268, 648), BLACK),
        bars + greys + shape(lines, WHITE) + shape(arrows, WHITE),
        shape(circle(440), stroke=WHITE, width=4),
        shape(box(width * 0.93, height * 0.93), stroke=kit.colours.seats[0], width=2),
        shape(box(width * 0.9, height * 0.9), stroke=kit.colours.gold, width=2),
        shape(box(width, height), stroke=WHITE, width=4),
        placed(fit(title.upper(), kit.faces["logo"], 64, 780).markup(kit.colours.gold), 0, -34),
        placed(fit(size, kit.faces["display"], 36, 780).markup(WHITE), 0, 56),
    )


@art
def colour_bars(kit: Kit, width: float, height: float) -> Drawing:
    """A test card for a layout that takes only part of the screen. It shows how much."""
    step = width / len(_BARS)
    bars = "".join(shape(box(step + 1, height, 0, (n - 3) * step), fill) for n, fill in enumerate(_BARS))
    return kit.drawing(width, height).draw(
        bars,
        shape(box(width, height), stroke=WHITE, width=8),
        shape(box(460, 90), BLACK),
        fit("{} × {}".format(*kit.size), kit.faces["display"], 40, 420).markup(WHITE),
    )
