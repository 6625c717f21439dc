"""What scenes are made of. A scene only says where each piece rests; the timeline works out how it gets there."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple

from display.art.kit import Art
from games.shows.theme import BedName, SoundName

Entrance = Literal[
    "cut", "under", "fade", "rise", "drop", "from_left", "from_right", "open", "pop", "slam", "deal", "toss", "flutter",
    "lamp", "roll", "page",
]  # fmt: skip


class Layer(IntEnum):
    SET = -1  # A stage that the layout brings itself. It is opaque, but for its camera windows.
    LIGHT = 0
    PANEL = 1
    BAR = 2
    WORDS = 3
    CARD = 4
    BADGE = 5
    SWEEP = 6
    AIR = 7
    GRAPHIC = 8
    MARK = 9


class Piece(NamedTuple):
    """One thing on the stage, in stage units from its top left. The same `id` in the next shot is the same thing."""

    id: str
    art: Art
    x: float
    y: float
    layer: Layer = Layer.WORDS
    entrance: Entrance = "fade"
    delay: float = 0
    # For cards only: which side shows ("back", or the card), and how wide it is. A new side is a flip.
    side: str = ""
    width: float = 1
    # Where the piece starts from or, for a face-down card on its way to a hand, where it is shown first.
    via: "Piece | None" = None
    pause: float = 0  # Before a flip or a flight.
    # For amounts only: the value, a painter for each value that it counts through, and the value to start from.
    amount: int = 0
    tally: Callable[[int], Art] | None = None
    counts_from: int | None = None
    start: tuple[float, float] = (0, 0)  # Where a dealt card or a piece of confetti comes from.
    lasts: float = 0  # How long its entrance takes, if not the usual time.
    hidden: bool = False  # It is not drawn in this layout, but it takes its time and makes its sounds.

    def rests_like(self, other: "Piece") -> bool:
        return self[1:5] == other[1:5] and self.hidden == other.hidden


@dataclass
class Shot:
    """A whole picture. A view is one shot or, for a big moment, a few in a row."""

    scene: str
    pieces: list[Piece] = field(default_factory=list)
    fanfare: SoundName | None = None
    opens_with: SoundName | None = None  # It sounds at once, without waiting for the cards.
    # How long it stands once its cards have landed, if another shot follows.
    hold: float = 0
    lasts: float | None = None  # In place of `hold`: how long from its start until the next shot.
    bed: BedName | None = None
    sweep: Piece | None = None  # The light that crosses the stage if this shot begins a new scene.


class Sound(NamedTuple):
    name: SoundName
    at: float
