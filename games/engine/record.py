"""The facts of a step that must never be worked out twice: its deal and its awards."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from games.engine.deals import Deal
from games.refusal import BadInput
from games.rounds.base.play import Award

Entry = dict[str, Any]


class Record:
    """Reads a log entry's deal and awards, and writes them into an entry that is being made.

    So a move runs the same code live and from the log, and no later release can change what was dealt or paid.
    """

    def __init__(self, entry: Entry, deals: tuple[Deal, ...], fixed: Mapping[str, Deal], rng: Random | None) -> None:
        self.entry = entry
        self.deals = deals
        self.fixed = fixed
        self.rng = rng

    def drawn(self, draw: Callable[[Random], Deal]) -> Deal:
        if "deal" not in self.entry:
            if self.rng is None:
                raise BadInput("broken_log", "The entry should hold a deal, but has none.")
            self.entry["deal"] = draw(self.rng).salted(self.rng).stored()
        return Deal.read(self.entry["deal"])

    def deal(self, round_id: str, draw: Callable[[Random], Deal]) -> int:
        """Adds a round's deal to the episode's, and returns its place among them."""
        if round_id in self.fixed:
            self.entry.setdefault("deal", self.fixed[round_id].stored())
        self.deals += (self.drawn(draw),)
        return len(self.deals) - 1

    def awards(self, count: Callable[[], tuple[Award, ...]]) -> tuple[Award, ...]:
        if "awards" not in self.entry:
            self.entry["awards"] = [list(award) for award in count()]
        return tuple(Award(*award) for award in self.entry["awards"])
