"""How pieces move. Each effect is a function from its progress, 0 to 1, to sprites."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from display.art.kit import STAGE_WIDTH, Art
from display.pieces import Layer, Piece
from games.engine.suspense import FLIP
from games.shows.theme import SoundName

# A motion is already this far along at its first instant, so that the frame which starts it shows it.
HEAD_START = 1 / 60
COUNT_STEPS = 14


class Sprite(NamedTuple):
    """A picture as it stands in one frame."""

    layer: int
    id: str
    art: Art
    x: float
    y: float
    alpha: float = 1
    wide: float = 1
    high: float = 1
    between: tuple[float, float] | None = None  # Only what is between these two x is seen.


def at_rest(piece: Piece) -> Sprite:
    return Sprite(piece.layer, piece.id, piece.art, piece.x, piece.y)


def _ease_out(p: float) -> float:
    return 1 - (1 - p) ** 3


def _ease(p: float) -> float:
    """Gentle at both ends, yet moving from the very start."""
    return 0.25 * _ease_out(p) + 0.75 * p * p * (3 - 2 * p)


def _within(p: float, start: float, end: float) -> float:
    return min(1, max(0, (p - start) / (end - start)))


def _between(old: Piece, new: Piece, share: float) -> tuple[float, float]:
    return old.x + (new.x - old.x) * share, old.y + (new.y - old.y) * share


def _slide(across: float, down: float, _: Piece, new: Piece, p: float) -> list[Sprite]:
    left = 1 - _ease_out(p)
    return [Sprite(new.layer, new.id, new.art, new.x + across * left, new.y + down * left, min(1, p * 2))]


def _pop(_: Piece, new: Piece, p: float) -> list[Sprite]:
    size = 1 + 0.5 * (2.7 * (p - 1) ** 3 + 1.7 * (p - 1) ** 2)
    return [Sprite(new.layer, new.id, new.art, new.x, new.y, min(1, p * 3), size, size)]


def _slam(_: Piece, new: Piece, p: float) -> list[Sprite]:
    """Falls onto the screen and shudders."""
    size = 1 + 0.3 * (1 - _within(p, 0, 0.25)) ** 2
    after = _within(p, 0.25, 1)
    shake = 16 * math.sin(after * 4 * math.pi) * (1 - after) ** 2
    return [Sprite(new.layer, new.id, new.art, new.x + shake, new.y, _within(p, 0, 0.2), size, size)]


def _deal(_: Piece, new: Piece, p: float) -> list[Sprite]:
    x, y = _between(new._replace(x=new.start[0], y=new.start[1]), new, _ease_out(p))
    return [Sprite(Layer.AIR, new.id, new.art, x, y, min(1, p * 5))]


def _flutter(_: Piece, new: Piece, p: float) -> list[Sprite]:
    """Confetti. Its own place on the stage sets its rhythm, so that every showing is alike."""
    phase = new.x * 0.37 + p * (9 + new.x % 7)
    y = new.start[1] + p * (new.y - new.start[1])
    alpha = _within(p, 0, 0.05) * (1 - _within(p, 0.85, 1))
    return [
        Sprite(new.layer, new.id, new.art, new.x + 46 * math.sin(phase), y, alpha, 1, 0.3 + abs(math.cos(phase)) * 0.7)
    ]


def _roll(_: Piece, new: Piece, p: float) -> list[Sprite]:
    """A line of the credits. It fades at both ends, so nothing has to cut it off."""
    y = new.start[1] + p * (new.y - new.start[1])
    return [Sprite(new.layer, new.id, new.art, new.x, y, _within(min(p, 1 - p), 0.04, 0.12))]


def _page(_: Piece, new: Piece, p: float) -> list[Sprite]:
    return [at_rest(new)._replace(alpha=_within(min(p, 1 - p) * new.lasts, 0, 0.25))]


def _toss(old: Piece, new: Piece, p: float) -> list[Sprite]:
    x, y = _between(old, new, _ease(p))
    return [Sprite(Layer.AIR, new.id, new.art, x, y - 90 * math.sin(p * math.pi), 1 - _within(p, 0.85, 1))]


def _leave(old: Piece, _: Piece, p: float) -> list[Sprite]:
    return [at_rest(old)._replace(alpha=1 - p)]


def _wipe(old: Piece, _: Piece, p: float) -> list[Sprite]:
    """A scene leaves behind a sweep of light. Fading it all would cost twice the time to draw."""
    return [Sprite(old.layer, old.id, old.art, old.x, old.y, between=(p * STAGE_WIDTH, 2 * STAGE_WIDTH))]


def _replace(old: Piece, new: Piece, p: float) -> list[Sprite]:
    return [*_wipe(old, new, p), at_rest(new)._replace(between=(-STAGE_WIDTH, p * STAGE_WIDTH))]


def _open(_: Piece, new: Piece, p: float) -> list[Sprite]:
    """Like shutters, from the middle: for things too large to fade within a frame's time."""
    reach = _ease(p) * STAGE_WIDTH / 2
    return [at_rest(new)._replace(between=(new.x - reach, new.x + reach))]


def _sweep(_: Piece, new: Piece, p: float) -> list[Sprite]:
    return [at_rest(new)._replace(x=p * STAGE_WIDTH)]


def _flip(old: Piece, new: Piece, p: float) -> list[Sprite]:
    lift = 1 + 0.2 * math.sin(p * math.pi)
    turn = math.cos(math.pi * (0.6 * p + 0.4 * _ease_out(p)))
    art = old.art if turn > 0 else new.art
    return [Sprite(Layer.AIR, new.id, art, old.x, old.y, 1, abs(turn) * lift, lift)]


def _fly(old: Piece, new: Piece, p: float) -> list[Sprite]:
    share = _ease(p)
    x, y = _between(old, new, share)
    # Whichever end is the larger picture is the one that is scaled, so the card stays sharp.
    shown = new if new.width > old.width and p > 0.3 else old
    arc = math.sin(p * math.pi) if old.width != new.width else 0
    size = (old.width + (new.width - old.width) * share) / shown.width * (1 + 0.1 * arc)
    return [Sprite(Layer.AIR if arc else new.layer, new.id, shown.art, x, y - 36 * arc, 1, size, size)]


def _glide(old: Piece, new: Piece, p: float) -> list[Sprite]:
    return [Sprite(new.layer, new.id, new.art, *_between(old, new, _ease(p)))]


def _swap(old: Piece, new: Piece, p: float) -> list[Sprite]:
    """Old words fade out before new ones fade in. Panels and cards cross-fade, so that no gap shows."""
    solid = new.layer in (Layer.PANEL, Layer.CARD)
    going = _within(p, 0.6, 1) if solid else _within(p, 0, 0.4)
    coming = _within(p, 0.3, 0.7) if solid else _within(p, 0.4, 1)
    return [at_rest(old)._replace(alpha=1 - going), at_rest(new)._replace(alpha=coming)]


def _count(old: Piece, new: Piece, p: float) -> list[Sprite]:
    step = int(p * COUNT_STEPS)
    if not new.tally or not step:
        return [at_rest(old)]
    return [at_rest(new)._replace(art=new.tally(old.amount + (new.amount - old.amount) * step // COUNT_STEPS))]


class Effect(NamedTuple):
    seconds: float
    sprites: Callable[[Piece, Piece, float], list[Sprite]]
    sound: SoundName | None = None
    stays: bool = True  # Whether the piece is still there afterwards.
    awaited: bool = False  # Whether money and results wait for it to end.
    of_its_scene: bool = False  # It begins only as its scene opens, and is cut off when that ends.


EFFECTS = {
    "cut": Effect(0, _glide),
    "under": Effect(0.2, partial(_slide, 0, 0)),
    "fade": Effect(0.3, partial(_slide, 0, 0)),
    "rise": Effect(0.5, partial(_slide, 0, 70)),
    "drop": Effect(0.5, partial(_slide, 0, -70)),
    "from_left": Effect(0.55, partial(_slide, -320, 0)),
    "from_right": Effect(0.55, partial(_slide, 320, 0)),
    "open": Effect(0.35, _open),
    "pop": Effect(0.4, _pop),
    "lamp": Effect(0.3, _pop),
    "slam": Effect(0.8, _slam),
    "deal": Effect(0.4, _deal, "deal"),
    "flutter": Effect(3.4, _flutter, stays=False),
    "roll": Effect(1, _roll, stays=False, of_its_scene=True),
    "page": Effect(1, _page, stays=False, of_its_scene=True),
    "toss": Effect(0.42, _toss, "chip", stays=False, awaited=True),
    "leave": Effect(0.2, _leave, stays=False),
    "wipe": Effect(0.3, _wipe, stays=False),
    "replace": Effect(0.3, _replace),
    "sweep": Effect(0.3, _sweep, stays=False),
    "vanish": Effect(0, _leave, stays=False),
    "flip": Effect(FLIP / 1000, _flip, "flip", awaited=True),
    "fly": Effect(0.42, _fly, "take", awaited=True),
    "glide": Effect(0.3, _glide),
    "swap": Effect(0.26, _swap),
    "count": Effect(0.7, _count, "count"),
}


@dataclass(slots=True)
class Motion:
    effect: Effect
    old: Piece
    new: Piece
    start: float
    cued: float  # When the shot that asked for it began.
    _at_end: list[Sprite] = field(init=False)

    def __post_init__(self) -> None:
        self._at_end = [at_rest(self.new)] if self.effect.stays and not self.new.hidden else []

    @property
    def end(self) -> float:
        return self.start + self.effect.seconds

    def sprites(self, t: float) -> list[Sprite]:
        gone = t - self.start + HEAD_START
        if gone >= self.effect.seconds:
            return self._at_end
        p = gone / self.effect.seconds
        sprites = self.effect.sprites(self.old, self.new, p)
        if not (self.old.hidden or self.new.hidden):
            return sprites
        # Between the grid and the strip, one or the other always shows the piece at full strength.
        seen = _within(p, 0.3, 0.5) if not self.new.hidden else 0 if self.old.hidden else 1 - _within(p, 0.5, 0.7)
        return [sprite._replace(alpha=sprite.alpha * seen) for sprite in sprites]

    def arts(self) -> list[tuple[float, Art]]:
        """The pictures that it will show, each with about when."""
        if self.old.hidden and self.new.hidden:
            return []
        if self.effect is not EFFECTS["count"]:
            return [(self.start, self.old.art), (self.start, self.new.art)]
        shares = ((step + 0.5) / COUNT_STEPS for step in range(COUNT_STEPS))
        steps = [(self.start + p * self.effect.seconds, _count(self.old, self.new, p)[0].art) for p in shares]
        return [*steps, (self.end, self.new.art)]
