"""What every scene is laid out with. The stage is 1920 by 1080, and words stay inside its title-safe middle."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from display.art import cards, panels
from display.art.kit import Art
from display.art.lettering import label, written
from display.art.logo import wordmark
from display.art.typeset import direction_of
from display.pieces import Entrance, Layer, Piece, Shot
from games.shows.theme import SoundName
from games.views.types import PayLine, RoundView, State

LEFT, RIGHT, TOP, FOOT = 96, 1824, 54, 1026
MIDDLE = 960
WIDTH = RIGHT - LEFT
HEADER_Y = 88
MARK_WIDTH = 230  # The corner that a rehearsal's mark takes.

_FANFARES: dict[str, SoundName] = {
    "episode_start": "title",
    "meet_players": "whoosh",
    "round_open": "whoosh",
    "tiebreak_open": "whoosh",
    "bonus_open": "title",
    "wild_turned": "wild",
    "round_won": "round_won",
    "match_won": "match_won",
    "trump_named": "trump",
    "royal_flush": "royal_flush",
    "stop": "stop",
    "out_of_picks": "whoosh",
    "bonus_result": "round_won",
    "suit_complete": "trump",
    "out_of_cards": "pot",
    "episode_end": "title",
}


@dataclass(frozen=True)
class Situation:
    """A view, with what led to it. There are `cues` only when a move has just been made for the first time."""

    view: State
    before: State | None = None
    cues: Sequence[str] = ()

    @property
    def round(self) -> RoundView:
        assert self.view["round"]
        return self.view["round"]

    @property
    def fanfare(self) -> SoundName | None:
        return next((_FANFARES[cue] for cue in reversed(self.cues) if cue in _FANFARES), None)

    @property
    def rehearsal(self) -> bool:
        return bool(self.view["episode"] and self.view["episode"]["rehearsal"])

    def word(self, key: str) -> str:
        return self.view["show"]["words"].get(key, "")

    def money_before(self, seat: int) -> int | None:
        return self.before["players"][seat]["money"] if self.before and self.before["players"] and self.cues else None

    def face(self, card: str, width: float, stands_for: str = "", dim: bool = False, number: int = 0) -> Art:
        word = self.word(card.lower()) if card in ("WILD", "STOP") else ""
        return cards.face(card, width, word, stands_for if card == "WILD" else "", dim, number)


def seat_colour(seat: int) -> str:
    return f"seat{seat}"


def spread(count: int, pitch: float, centre: float = MIDDLE) -> list[float]:
    return [centre + (place - (count - 1) / 2) * pitch for place in range(count)]


def in_rows(count: int, rows: int, across: float, down: float, x: float, y: float) -> list[tuple[float, float]]:
    """Places in reading order, each row centred. Of three rows, the middle one is the first to be short."""
    sizes = [count // rows + (row < count % rows) for row in range(rows)]
    if rows == 3 and count % rows == 2:
        sizes[1:] = sizes[2], sizes[1]
    return [
        (at, level) for size, level in zip(sizes, spread(rows, down, y), strict=True) for at in spread(size, across, x)
    ]


def card_grid(count: int, width: float, height: float, x: float, y: float) -> tuple[int, list[tuple[float, float]]]:
    """The width of the largest cards that fit an area, and their places."""
    gap = 14

    def card_width(rows: int) -> float:
        return min((width + gap) / math.ceil(count / rows) - gap, ((height + gap) / rows - gap) / cards.TALL)

    rows = max(range(1, min(count, 5) + 1), key=card_width)
    size = int(card_width(rows))
    across = min(size * 1.16, (width + gap) / math.ceil(count / rows))
    return size, in_rows(count, rows, across, size * cards.TALL + gap, x, y)


class Builder:
    """Collects the pieces of one shot. Names are the scene's own, except those of cards and the header."""

    def __init__(self, scene: str, now: Situation) -> None:
        self.now = now
        self.shot = Shot(scene, fanfare=now.fanfare)
        self._entrance: Entrance = "fade"
        self._delay = 0.0

    def enter(self, entrance: Entrance, delay: float = 0) -> None:
        """How the pieces put from now on come in."""
        self._entrance, self._delay = entrance, delay

    def put(self, name: str, art: Art, x: float, y: float, layer: Layer = Layer.WORDS, **more: Any) -> None:
        self.add(Piece(f"{self.shot.scene}/{name}", art, x, y, layer, self._entrance, self._delay, **more))

    def add(self, piece: Piece) -> None:
        self.shot.pieces.append(piece)

    def panel(
        self, name: str, x: float, y: float, width: float, height: float, colour: str = "light", lit: bool = False
    ) -> None:
        self.put(name, panels.panel(width, height, colour, lit), x, y, Layer.PANEL)

    def caps(self, name: str, text: str, x: float, y: float, size: float, width: float, colour: str = "quiet") -> None:
        """A small heading."""
        self.put(name, label(text.upper(), size, width, colour, role="text", tracking=90), x, y)

    def tag(self, name: str, text: str, x: float, y: float, size: float, width: float, colour: str = "gold") -> None:
        self.put(name, panels.tag(text.upper(), size, width, colour), x, y, Layer.BADGE)

    def sum(
        self, name: str, paint: Callable[[str], Art], amount: int, x: float, y: float, counts_from: int | None = None
    ) -> None:
        """An amount that counts to its new value."""
        tally = partial(written, paint(""), **self.now.view["show"]["score_style"])
        self.put(name, tally(amount), x, y, amount=amount, tally=tally, counts_from=counts_from)

    def burst(self, x: float, y: float, width: float, height: float, colour: str = "gold") -> None:
        self.add(Piece(f"{self.shot.scene}/burst", panels.burst(width, height, colour), x, y, Layer.LIGHT, delay=0.55))

    def confetti(self, colour: str) -> None:
        if not self.now.cues:
            return
        chance = Random(5)
        for number in range(64):
            art = panels.confetto(("gold", "text", colour, "gold")[number % 4], number % 3 * 50)
            x, delay = chance.uniform(40, 1880), chance.uniform(0.9, 2.6)
            self.add(Piece(f"confetti/{number}", art, x, -30, Layer.AIR, "flutter", delay))

    def header(self) -> None:
        """The show, the caption and the round, along the top."""
        view, current = self.now.view, self.now.round
        right = RIGHT - (MARK_WIDTH + 14) * self.now.rehearsal
        title = current["title"]
        if current["name"] not in ("", title, view["show"]["title"]):
            title += f" · {current['name']}"
        room = 720 - (RIGHT - right) / 2
        centre = (LEFT + right) / 2
        # The caption takes its direction from the show's language, not from the name that starts it.
        for name, art, x, layer in (
            ("panel", panels.panel(right - LEFT, 68), centre, Layer.PANEL),
            ("logo", wordmark(view["show"]["title"], 350, 50), LEFT + 26, Layer.WORDS),
            (
                "caption",
                label(direction_of(self.now.word("meet")) + view["caption"], 27, room, wrap=16),
                centre,
                Layer.WORDS,
            ),
            ("round", label(title.upper(), 19, 390, "gold", "right", tracking=40, wrap=14), right - 32, Layer.WORDS),
        ):
            self.add(Piece(f"header/{name}", art, x, HEADER_Y, layer, "drop"))

    def table(
        self,
        name: str,
        lines: Sequence[PayLine],
        x: float,
        y: float,
        width: float,
        pitch: float,
        lit: dict[str, str] | None = None,
    ) -> None:
        """Pay lines about a centre. `lit` gives the colour of each line, by key, that has a bar behind it."""
        size = round(min(pitch * 0.5, width / (23.5 if lines and "trump_text" in lines[0] else 19)), 1)
        left, right = x - width / 2 + size, x + width / 2 - size
        inside = right - left
        for line, level in zip(lines, spread(len(lines), pitch, y), strict=True):
            row, colour = f"{name}/{line['key']}", (lit or {}).get(line["key"])
            if colour:
                self.put(f"{name}/bar/{colour}", panels.bar(width, pitch - 3, colour), x, level, Layer.BAR)
            if line is not lines[-1]:
                self.put(f"{row}/rule", panels.rule(width), x, level + pitch / 2, Layer.BAR)
            trump = line.get("trump_text")
            words = label(
                line["label"],
                size * 0.94,
                inside * (0.33 if trump else 0.63),
                "night" if colour else "text",
                "left",
                "text",
            )
            self.put(f"{row}/label", words, left, level)
            columns = (
                [(line["text"], right - inside * 0.345, "text"), (trump, right, "gold")]
                if trump
                else [(line["text"], right, "gold")]
            )
            for column, (text, edge, ink) in enumerate(columns):
                amount = label(text, size, inside * (0.28 if trump else 0.35), "night" if colour else ink, "right")
                self.put(f"{row}/{column}", amount, edge, level)
