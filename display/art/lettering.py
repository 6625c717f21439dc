"""Words as pictures: plain labels, and headlines in bevelled metal. A size is the height of a capital."""

from dataclasses import dataclass
from typing import Literal

from display.art.drawing import Drawing
from display.art.drawing.colours import burnt, darker, lighter, mix
from display.art.drawing.svg import linear, placed, shape
from display.art.kit import Art, Kit, art
from display.art.typeset import CAPITAL, Line, Typeface, set_line, syllable_starts
from games.wording.money import money_text

Align = Literal["left", "centre", "right"]
Role = Literal["logo", "display", "text"]

NARROWEST = 0.8  # Letters are squeezed this far before they are made smaller.
LEADING = 1.42


@dataclass(frozen=True)
class Words:
    """Lines fitted to a width, centred on y = 0."""

    lines: tuple[Line, ...]
    size: float
    squeeze: float
    align: Align

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines) * self.size / CAPITAL * self.squeeze

    def drawing(self, kit: Kit, margin: float) -> Drawing:
        # Stacked accents and Arabic tails reach well past the capitals.
        height = self.size * (LEADING * len(self.lines) + 0.9) + 2 * margin
        return kit.drawing(self.width + self.size * 0.6 + 2 * margin, height, self._start(self.width) + self.width / 2)

    def _start(self, width: float) -> float:
        return {"left": 0, "centre": -width / 2, "right": -width}[self.align]

    def markup(self, fill: str, outline: float = 0) -> str:
        """A gradient fill runs from CAPITAL at the top of each letter to 0 at its foot."""
        down = self.size / CAPITAL
        across = down * self.squeeze
        parts = []
        for row, line in enumerate(self.lines):
            baseline = self.size * (0.5 + LEADING * (row - (len(self.lines) - 1) / 2))
            left = self._start(line.width * across)
            for glyph in line.glyphs:
                matrix = f"{across:.5f} 0 0 {-down:.5f} {left + glyph.x * across:.2f} {baseline - glyph.y * down:.2f}"
                path = shape(glyph.face.outline(glyph.number), fill, fill if outline else "", 2 * outline / down)
                parts.append(f'<g transform="matrix({matrix})">{path}</g>')
        return "".join(parts)


def halves(text: str) -> tuple[str, ...]:
    """Two lines, broken at the space nearest the middle; a long word breaks at its hyphen, or between syllables."""
    spaces, middle = [at for at, letter in enumerate(text) if letter == " "], len(text) / 2
    if not spaces and len(text) < 16:
        return (text,)
    breaks = spaces or [at + 1 for at, letter in enumerate(text) if letter == "-" and abs(at - middle) < middle / 3]
    at = min(breaks or syllable_starts(text), key=lambda at: abs(at - middle), default=len(text))
    # Scripts without capitals use no hyphen, and one would change a web address.
    is_word = text.lower() != text.upper() and not any(sign in text for sign in "./@#")
    return text[:at].strip() + ("-" if is_word and not breaks else ""), text[at:].strip()


def fit(
    text: str, face: Typeface, size: float, width: float, align: Align = "centre", tracking: float = 0, wrap: float = 0
) -> Words:
    """Never wider than `width`. With `wrap`, a long text may take two lines of at most that size."""

    def attempt(texts: tuple[str, ...], size: float) -> Words:
        lines = tuple(set_line(text, face, tracking) for text in texts)
        room = width / max(1, max(line.width for line in lines) * size / CAPITAL)
        squeeze = min(1, max(NARROWEST, room))
        return Words(lines, size * min(1, room / squeeze), squeeze, align)

    words = attempt((text,), size)
    if words.size < wrap:
        return max(words, attempt(halves(text), wrap), key=lambda choice: choice.size)
    return words


@art
def label(
    kit: Kit,
    text: str,
    size: float,
    width: float,
    colour: str = "text",
    align: Align = "centre",
    role: Role = "display",
    tracking: float = 0,
    wrap: float = 0,
) -> Drawing:
    words = fit(text, kit.faces[role], size, width, align, tracking, wrap)
    ink = kit.colour(colour)
    drawing = words.drawing(kit, 2)
    if colour == "night":  # Dark words stand on something lit, and cast no shadow.
        return drawing.draw(words.markup(ink))
    foot = burnt(ink, 0.2) if colour == "gold" else ink
    return drawing.draw(
        linear("ink", CAPITAL, 0, (0, lighter(ink, 0.55 if colour == "gold" else 0.15)), (0.5, ink), (1, foot)),
        placed(words.markup(darker(kit.colours.night, 0.3)), 0, max(1.5, words.size * 0.07)),
        words.markup("ink"),
    )


def raise_letters(kit: Kit, drawing: Drawing, words: Words, colour: str, x: float = 0, y: float = 0) -> None:
    """Solid letters that stand off the stage: cast metal in neon trim, a run of stripes in bulb trim."""
    colours, size = kit.colours, words.size
    ink = kit.colour(colour)
    edge = size * 0.055

    def body(fill: str, outline: float, depth: float = 0) -> str:
        return placed(words.markup(fill, outline), x + depth * (0.7 if kit.bulbs else 0.25), y + depth)

    kit.shadow(drawing, body(colours.night, edge * 1.5, size * 0.1), size * 0.09)
    if kit.bulbs:
        stripes = ((colours.accent, 0.15), (colours.light, 0.09))
        drawing.draw(
            *(body(colours.night, edge * 1.5, size * depth) for depth in (0.15, 0.03)),
            *(body(fill, edge * 0.7, size * depth) for fill, depth in stripes),
            body(colours.night, edge * 0.8, size * 0.02),
        )
        shades = linear("ink", CAPITAL, 0, (0, lighter(ink, 0.8)), (0.45, lighter(ink, 0.2)), (1, burnt(ink, 0.08)))
    else:
        side = burnt(ink, 0.8) if colour == "gold" else mix(darker(ink, 0.5), colours.card_back, 0.45)
        shade = burnt(ink, 0.34) if colour == "gold" else mix(ink, colours.card_back, 0.28)
        drawing.draw(
            *(body(colours.night, edge, size * depth) for depth in (0.11, 0)),
            *(body(darker(side, depth * 4), edge * 0.25, size * depth) for depth in (0.1, 0.065, 0.03)),
        )
        stops = ((0, lighter(ink, 0.85)), (0.46, ink), (0.54, shade), (1, lighter(ink, 0.25)))
        shades = linear("ink", CAPITAL, 0, *stops)
    drawing.emboss(shades + body("ink", 0), size * (0.014 if kit.bulbs else 0.022))


@art
def headline(
    kit: Kit, text: str, size: float, width: float, colour: str = "gold", role: Role = "logo", wrap: float = 0
) -> Drawing:
    words = fit(text, kit.faces[role], size, width, tracking=12, wrap=wrap)
    drawing = words.drawing(kit, words.size * 0.12)
    raise_letters(kit, drawing, words, colour)
    return drawing


@art
def written(kit: Kit, lettering: Art, amount: int, currency: str, locale: str, template: str) -> Drawing:
    """An amount, in place of the text of another piece of lettering."""
    text = money_text(amount, currency, locale, template)
    return lettering._replace(arguments=(text, *lettering.arguments[1:])).paint(kit)


@art
def figure(kit: Kit, text: str, size: float, width: float) -> Drawing:
    """A large sum of money: plainer than a headline, since a count paints a dozen of them."""
    words = fit(text, kit.faces["display"], size, width)
    gold = kit.colours.gold
    stops = ((0, lighter(gold, 0.85)), (0.46, gold), (0.56, burnt(gold, 0.25)), (1, lighter(gold, 0.2)))
    return words.drawing(kit, 0).draw(
        linear("ink", CAPITAL, 0, *stops),
        placed(words.markup(darker(burnt(gold, 0.9), 0.3)), 0, words.size * 0.06),
        words.markup("ink"),
    )
