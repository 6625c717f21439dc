"""Lower thirds for the moments that take over the strip."""

from dataclasses import dataclass
from functools import partial

from display.art import panels
from display.art.kit import Art
from display.art.lettering import figure, headline, label
from display.pieces import Layer
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder


@dataclass(frozen=True)
class Banner:
    """A badge, a headline with a note under it, and an amount. It is a part: call it with a builder and a box."""

    title: str
    badge: Art  # About 250 wide and 200 high.
    heading: str = ""  # On a tag on the top edge.
    note: str = ""
    amount: int | str | None = None  # A number counts up from its half, so that no prize reads as nothing.
    colour: str = "gold"
    ink: str = "gold"
    rays: bool = False  # Light bursts out from behind the headline.
    lift: float = 18  # The badge stands out of the top edge.

    def __call__(self, build: Builder, box: Box) -> None:
        build = build.grouped(f"{build.group}/banner")
        build.enter("open")
        build.panel("panel", box, self.colour, True)
        inside = box.inset(30, 0)
        badge, words, amount = inside.columns(270, REST, 270 if self.amount is None else 400)
        if self.rays:
            build.enter("open", 0.4)
            build.put("rays", panels.burst(1300, box.height - 20, self.colour), words.x, box.y, Layer.BAR)
        build.enter("pop", 0.15)
        build.put("badge", self.badge, badge.x, box.y - self.lift, Layer.BADGE)
        if self.heading:
            build.tag("heading", self.heading, words.x, box.top, 20, 600, self.colour)
        build.enter("slam" if self.amount is not None else "fade", 0.25)
        size, y = (52, box.y - 26) if self.note else (80, box.y + 2)
        build.put("title", headline(self.title, size, words.width - 30, self.ink), words.x, y)
        build.enter("fade", 0.6)
        if self.note:
            build.put("note", label(self.note, 23, words.width - 30, role="text"), words.x, box.y + 48)
        paint = partial(figure, size=80, width=amount.width - 30)
        if isinstance(self.amount, int):
            build.sum("money", paint, self.amount, amount.x, box.y, counts_from=self.amount // 2)
        elif self.amount:
            build.put("money", paint(self.amount), amount.x, box.y)
