"""The backdrops: a lit arena, a 1970s sunburst, or the theme's own picture. `motion/drift.py` moves light over them."""

import random

from PIL import Image, ImageChops, ImageFilter

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, burnt, darker, lighter, mix
from display.art.drawing.svg import box, circle, linear, mirrored, oval, placed, polar, polygon, radial, shape
from display.art.kit import Kit, art
from display.art.panels import light_bulbs, round_the_edge

HORIZON = 250  # Where the floor meets the wall, below the centre of the screen.
_REACHES = (560, 700, 850, 1010, 1180)

Path = list[tuple[float, float]]


def _add_light(drawing: Drawing, markup: str, blur: float) -> None:
    """Light in haze: it brightens whatever is behind it."""
    shrink = max(1, blur * drawing.scale / 2)
    layer = drawing.layer(shape(box(9000, 9000), BLACK) + markup, shrink).convert("RGB")
    layer = layer.filter(ImageFilter.GaussianBlur(blur * drawing.scale / shrink))
    layer = layer.resize(drawing.image.size, Image.Resampling.BICUBIC)
    drawing.image = ImageChops.screen(drawing.image.convert("RGB"), layer).convert("RGBA")


def _polish_floor(drawing: Drawing, colour: str, shine: float) -> None:
    """Below the horizon, the wall again: upside down, blurred and fading."""
    line = round(HORIZON * drawing.scale) - drawing.top
    size = (drawing.image.width, drawing.image.height - line)
    wall = drawing.image.crop((0, max(0, line - size[1]), size[0], line)).transpose(Image.Transpose.FLIP_TOP_BOTTOM)
    wall = wall.resize((320, 24), Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(1))
    fade = Image.linear_gradient("L").point(lambda level: 255 * shine * (1 - level / 300) ** 1.6).resize(size)
    floor = Image.composite(wall.resize(size, Image.Resampling.BICUBIC), Image.new("RGBA", size, colour), fade)
    drawing.image.paste(floor, (0, line))


def _vignette(drawing: Drawing, colour: str, strength: float) -> None:
    shade = radial("shade", 0, 0, 1250, (0.45, colour, 0), (1, colour, strength)) + shape(box(9000, 9000), "shade")
    drawing.haze(shade, 4)


def _portal(reach: float, height: float) -> Path:
    """One of the arena's frames, which step back toward the middle of the stage on the lines of a diamond."""
    rise = max(810, height / 2)
    return [(reach * 0.8, HORIZON), (reach, -90), (reach - rise * 420 / 810, -90 - rise)]


def _arch(width: float, height: float) -> tuple[float, float, float]:
    """The sunburst's top, its reach and its corner. It clears the titles, and rises with a taller screen."""
    if height > width:
        return 60 - height / 2, width / 2 - 4, 130
    return 40 - height / 2, 820, 330 if width > 1700 else 200


def light_paths(kit: Kit) -> list[tuple[Path, str]]:
    """The lines of the right half of the set that a glint can run along, each with its colour."""
    width, height = kit.screen()
    if kit.look.theme.pictures.backdrop:
        return []
    if kit.look.theme.style.stage == "arena":
        colours = ("seat0", "light", "accent", "light")
        return [(_portal(reach, height), colour) for reach, colour in zip(_REACHES, colours, strict=False)]
    top, reach, corner = _arch(width, height)
    bend = [polar(corner + 20, turn) for turn in range(90, -1, -10)]
    path = [(reach + 20, HORIZON), *((reach - corner + x, top + corner + y) for x, y in bend), (0, top - 20)]
    return [(path, "gold")] * 3


def _arena(kit: Kit, drawing: Drawing) -> None:
    colours, chance = kit.colours, random.Random(7)
    light, accent, night = colours.light, colours.accent, colours.night
    ice = mix(light, colours.seats[0], 0.6)
    width, height = kit.screen()

    def portal(reach: float) -> str:
        return polygon(_portal(reach, height)).removesuffix("Z")

    wall = radial("wall", 0, -40, 1100, (0, mix(night, light, 0.5)), (0.5, mix(night, light, 0.16)), (1, night))
    pixels = "".join(
        box(5, 5, 0, x, y) for x in range(-540, 541, 18) for y in range(-540, HORIZON, 18) if chance.random() < 0.8
    )
    frames, tubes = "", ""
    for step, reach in enumerate(_REACHES):
        tube = (ice, light, accent, light, accent)[step]
        shades = (0, mix(night, tube, 0.34)), (0.35, mix(night, tube, 0.1)), (1, darker(night, 0.3))
        frames += linear(f"frame{step}", 0, 0, *shades, left=reach - 110, right=reach + 170)
        frames += shape(f"{portal(reach)}H2400V{HORIZON}Z", f"frame{step}")
        frames += shape(portal(reach + 20), stroke=mix(night, tube, 0.4), width=1.5)
        frames += shape(portal(reach), stroke=lighter(tube, 0.45), width=3 + step * 0.8)
        for along in range(-9, 24):
            x, y = (reach + 62 + along * 38 * (reach * 0.2 / 340 if along < 0 else -420 / 810), -90 - along * 38)
            frames += shape(circle(2.2 + step * 0.4, x, y), lighter(colours.gold, 0.3), opacity=0.75)
        tubes += shape(portal(reach), stroke=tube, width=17 + step * 2)
    drawing.draw(wall, shape(box(width + 4, height + 4), "wall"), shape(pixels, ice, opacity=0.13), mirrored(frames))
    _add_light(drawing, mirrored(tubes), 17)

    beams = ""
    for number, (x, turn, colour) in enumerate(((150, -9, ice), (430, 17, light), (760, 33, accent))):
        beams += linear(f"beam{number}", 0, 1050, (0, lighter(colour, 0.6), 0.75), (0.3, colour, 0.26), (1, colour, 0))
        beams += placed(shape("M-9 0H9L135 1050H-135Z", f"beam{number}"), x, -height / 2 - 20, turn=turn)
    _add_light(drawing, mirrored(beams), 6)
    _polish_floor(drawing, darker(night, 0.2), 0.75)

    dais = HORIZON + 118
    drawing.draw(
        linear("dais", dais - 92, dais + 92, (0, mix(night, light, 0.42), 0.8), (1, night, 0.9)),
        shape(oval(800, 92, 0, dais + 18), darker(night, 0.5), mix(night, colours.gold, 0.55), 2),
        shape(oval(800, 92, 0, dais), "dais"),
        shape(oval(620, 66, 0, dais - 4), stroke=light, width=1.5, opacity=0.6),
        shape(oval(800, 92, 0, dais), stroke=ice, width=3),
        shape(oval(1090, 150, 0, dais + 40), stroke=light, width=2),
        shape(box(width, 2, 0, 0, HORIZON), ice, opacity=0.5),
    )
    pool = shape(oval(520, 34, 0, dais - 20), light, opacity=0.5) + shape(oval(900, 14, 0, HORIZON), light)
    _add_light(drawing, pool + shape(oval(800, 92, 0, dais), stroke=light, width=20), 22)
    motes = (
        shape(circle(chance.uniform(2, 8), chance.uniform(-960, 960), chance.uniform(-540, HORIZON)), ice, opacity=0.25)
        for _ in range(60)
    )
    _add_light(drawing, "".join(motes), 2.5)
    _vignette(drawing, darker(night, 0.5), 0.75)


def _sunburst(kit: Kit, drawing: Drawing) -> None:
    colours = kit.colours
    orange, rust, gold, night = colours.light, colours.accent, colours.gold, colours.night
    width, height = kit.screen()
    rays = "".join(polygon([(0, 0), polar(2600, turn - 3), polar(2600, turn + 3)]) for turn in range(-96, 97, 12))
    drawing.draw(
        radial("sky", 0, HORIZON, 1150, (0, gold), (0.4, orange), (0.8, rust), (1, darker(rust, 0.3))),
        radial("ray", 0, 0, 1150, (0, orange), (0.4, mix(orange, rust, 0.7)), (1, darker(rust, 0.5))),
        shape(box(width + 4, height + 4), "sky"),
        placed(shape(rays, "ray"), 0, HORIZON),
    )

    top, reach, corner = _arch(width, height)

    def arch(out: float) -> str:
        return box(2 * (reach + out), 2000 + 2 * out, corner + out, 0, top + 1000)

    stripes = (colours.card_face, gold, orange, rust, colours.panel)
    drawing.glow(shape(arch(60), stroke=BLACK, width=170), night, 26, 0.9)
    drawing.draw(
        shape(arch(700), stroke=colours.deep, width=1100),
        *(shape(arch(56 + step * 30), stroke=fill, width=31) for step, fill in enumerate(stripes)),
        shape(arch(20), stroke=night, width=48),
        shape(arch(20), stroke=darker(rust, 0.25), width=38),
    )
    bulbs = round_the_edge(2 * reach + 40, 2040, corner + 20, 52)
    light_bulbs(kit, drawing, [(x, y + top + 1000) for x, y in bulbs], 10)
    _polish_floor(drawing, night, 0.6)
    steps = ""
    for step, fill in enumerate((rust, orange, gold)):
        across, y = (900 - step * 110) * min(1, width / 1500), HORIZON + 150 - step * 34
        steps += shape(oval(across, across * 0.115, 0, y + 24), darker(burnt(fill, 0.6), 0.2), night, 2)
        steps += shape(oval(across, across * 0.115, 0, y), burnt(fill, 0.14), lighter(fill, 0.4), 2)
    drawing.draw(shape(box(width, 6, 0, 0, HORIZON), night), steps)
    _add_light(drawing, shape(oval(430, 40, 0, HORIZON + 76), WHITE, opacity=0.4), 26)
    _vignette(drawing, night, 0.72)


@art
def stage(kit: Kit) -> Drawing:
    width, height = kit.screen()
    drawing = kit.drawing(width, height)
    if own := kit.picture("backdrop", width + 2, height + 2, cover=True):
        return drawing.draw(shape(box(9000, 9000), kit.colours.night)).paste(own)
    (_sunburst if kit.look.theme.style.stage == "sunburst" else _arena)(kit, drawing)
    return drawing


@art
def wall(kit: Kit, width: float, height: float) -> Drawing:
    """The dark screen that the grid stands on."""
    colours = kit.colours
    drawing = kit.drawing(width + 8, height + 8)
    if kit.flat:
        return drawing
    outline = box(width, height, 30 if kit.bulbs else 22, cut=not kit.bulbs)
    rim = colours.gold if kit.bulbs else mix(colours.light, colours.panel, 0.3)
    return drawing.draw(
        shape(outline, colours.night, opacity=0.8 if kit.bulbs else 0.55),
        shape(outline, stroke=rim, width=4 if kit.bulbs else 2),
    )


@art
def spotlight(kit: Kit, width: float, height: float) -> Drawing:
    """Darkens the grid, but for a pool of light in the middle."""
    night, gold = kit.colours.night, kit.colours.gold
    outline = box(width, height, 30 if kit.bulbs else 22, cut=not kit.bulbs)
    reach = min(width, height) * 0.78
    pool = radial("pool", 0, 0, reach, (0.3, mix(night, gold, 0.75)), (0.62, mix(night, gold, 0.2)), (1, night))
    rim = shape(outline, stroke=gold, width=3)
    return kit.drawing(width + 8, height + 8).draw(pool, shape(outline, "pool", opacity=1 if kit.flat else 0.9), rim)


@art
def glint(kit: Kit, size: float, colour: str) -> Drawing:
    light = kit.colour(colour)
    stops = (0, WHITE, 0.95), (0.14, lighter(light, 0.6), 0.8), (0.42, lighter(light, 0.2), 0.3), (1, light, 0)
    return kit.drawing(size, size).draw(radial("glint", 0, 0, size / 2, *stops), shape(circle(size / 2), "glint"))
