"""The trophy, and the plates and lines of a bracket."""

from display.art.drawing import Drawing
from display.art.drawing.colours import BLACK, WHITE, burnt, darker, lighter, mix
from display.art.drawing.svg import box, linear, metal, mirrored, oval, placed, shape, star
from display.art.kit import Kit, art
from display.art.lettering import fit

_BOWL = "M-29-44H29C29-14 21 2 6 8V15Q6 22 15 26H-15Q-6 22-6 15V8C-21 2-29-14-29-44Z"
_HANDLE = "M27-35H44C46-16 34-5 17-2L19-8C31-11 38-18 38-29H27Z"


@art
def trophy(kit: Kit, size: float) -> Drawing:
    gold, night = kit.colours.gold, kit.colours.night
    edge, plinth = darker(burnt(gold, 0.9), 0.3), box(50, 17, 2, 0, 38.5)
    drawing = Drawing(kit.scale * size / 100, 116, 118)
    kit.shadow(drawing, shape(_BOWL + plinth, BLACK) + mirrored(shape(_HANDLE, BLACK)), 3)
    drawing.emboss(metal("handle", -36, 0, gold) + mirrored(shape(_HANDLE, "handle", edge, 0.8)), 0.8)
    round_side = ((0, burnt(gold, 0.6)), (0.22, lighter(gold, 0.75)), (0.5, gold), (1, burnt(gold, 0.7)))
    return drawing.draw(
        linear("bowl", 0, 0, *round_side, left=-29, right=29),
        linear("plinth", 30, 47, (0, lighter(night, 0.3)), (1, lighter(night, 0.06))),
        shape(_BOWL, "bowl", edge, 0.9),
        shape(oval(30.5, 3.6, 0, -44), "bowl", edge, 0.9),
        shape(oval(26, 2, 0, -44), burnt(gold, 0.75)),
        shape(box(17, 3.6, 1.8, 0, 11) + box(38, 4.6, 1.5, 0, 28), "bowl", edge, 0.7),
        shape(plinth, "plinth", burnt(gold, 0.3), 0.8),
        shape(box(26, 7, 1, 0, 38.5), "bowl"),
        placed(shape(star(5, 12, 5), lighter(gold, 0.7)), 0.5, -20.4),
        placed(shape(star(5, 12, 5), burnt(gold, 0.72)), 0, -21),
        shape("M-22-37C-22-20-18-9-11-2C-15-12-17-22-17-37Z", WHITE, opacity=0.5),
    )


@art
def plate(
    kit: Kit,
    width: float,
    height: float,
    number: str,
    name: str,
    text: str,
    look: str,
    letters: float = 10.5,
    tall: float = 0.43,
) -> Drawing:
    """One line of a bracket or a leaderboard. It is plain, "won", "out", "next", or "lit" for the latest winner.

    It is at least as wide as so many `letters`, and a capital takes at most the share `tall` of its height.
    """
    colours, face, size = kit.colours, kit.faces["display"], min(40, height * tall, width / letters)
    ground = mix(colours.night, colours.light, 0.07 if look == "out" or not name else 0.2)
    rim = colours.gold if look in ("next", "lit") else mix(ground, colours.light, 0.25 if look == "out" else 0.6)
    ink = {"won": colours.gold, "lit": colours.night, "out": mix(colours.quiet, ground, 0.2)}.get(look, colours.text)
    small = colours.night if look == "lit" else colours.quiet
    top, foot = (lighter(colours.gold, 0.45), colours.gold) if look == "lit" else (lighter(ground, 0.05), ground)
    outline = box(width, height, min(height, 80) * (0.3 if kit.bulbs else 0.2), cut=not kit.bulbs)
    left, right = size * 2.5 - width / 2, width / 2 - size * 0.7
    note = fit(text, face, size * 0.8, width * 0.34, "right")
    room = right - left - (note.width + size * 0.6 if text else 0)
    words = fit(name, face, size, room, "left", wrap=min(size * 0.8, height * 0.25))
    return kit.drawing(width + 6, height + 6).draw(
        linear("plate", -height / 2, height / 2, (0, top), (1, foot)),
        shape(outline, "plate", rim, 3 if look == "next" else 1.5),
        placed(fit(number, face, size * 0.72, size * 1.7).markup(small), size * 1.3 - width / 2),
        placed(words.markup(ink), left),
        placed(note.markup(small if look in ("out", "lit") else colours.gold), right),
    )


@art
def link(kit: Kit, width: float, drop: float, turn: float, colour: str) -> Drawing:
    """From a match to the seat that its winner takes, `drop` lower. It turns that share of the way across."""
    path = f"M{-width / 2:.1f} {-drop / 2:.1f}H{width * (turn - 0.5):.1f}V{drop / 2:.1f}H{width / 2:.1f}"
    return kit.drawing(width + 8, abs(drop) + 8).draw(shape(path, stroke=kit.colour(colour), width=3))
