"""The facts of a step that must never be worked out twice: its deal and its awards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from games.engine.deals import Deal
from games.engine.entries import StoredFacts
from games.refusal import BadInput
from games.rounds.base.play import Award


@dataclass
class Facts:
    """Gives back what an entry has stored, and works out what it lacks.

    A move therefore runs the same code live and from the log, and no later release can change what was dealt or paid.
    """

    stored: StoredFacts
    deals: tuple[Deal, ...]
    fixed: Mapping[str, Deal]
    rng: Random | None  # only a new entry has one

    def drawn(self, draw: Callable[[Random], Deal]) -> Deal:
        if "deal" not in self.stored:
            if self.rng is None:
                raise BadInput("broken_log", "The entry should hold a deal, but has none.")
            self.stored["deal"] = draw(self.rng).salted(self.rng).stored()
        return Deal.read(self.stored["deal"])

    def deal(self, round_id: str, draw: Callable[[Random], Deal]) -> int:
        """Adds a round's deal to the episode's, and returns its place among them."""
        if round_id in self.fixed:
            self.stored.setdefault("deal", self.fixed[round_id].stored())
        self.deals += (self.drawn(draw),)
        return len(self.deals) - 1

    def restores_bonus(self) -> bool:
        """Whether a bonus round that was taken back comes back. In logs from release 1.0.0 it does not."""
        if self.rng:
            self.stored["restores_bonus"] = True
        return self.stored.get("restores_bonus", False)

    def awards(self, count: Callable[[], tuple[Award, ...]]) -> tuple[Award, ...]:
        if "awards" not in self.stored:
            self.stored["awards"] = [list(award) for award in count()]
        return tuple(Award(*award) for award in self.stored["awards"])
