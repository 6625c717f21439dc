"""The tie-break: one card each from a grid with one of every rank."""

from random import Random
from typing import ClassVar, Final, Literal

from pydantic import Field

from games.cards import HEIGHT, RANKS, rank_of
from games.engine.deals import Deal
from games.engine.moves import Move
from games.rounds.base import Id
from games.rounds.base.planning import Passage
from games.rounds.base.play import Seating
from games.rounds.grid import Grid, GridRules, draw_groups, misdealt_groups
from games.wording.lines import wording
from games.wording.voice import Announcement, Voice

_WORDING: Final = wording(
    cards_drawn=("Both cards are up. Next shows the result.", "Both cards are up", "The higher card takes it."),
    higher_card=(
        "{name} has the higher card. Next names the winner.",
        "{name} has the higher card",
        "{name} has the higher card, the {card}.",
    ),
    blurb_tiebreak="One card each. The higher card wins the match.",
    stake_match="The match.",
)


class Tiebreak(GridRules):
    plays_as: ClassVar = ("tiebreak",)
    scene: ClassVar = "tiebreak"
    wording: ClassVar = _WORDING
    hand_size: ClassVar = 1

    kind: Literal["tiebreak"] = "tiebreak"
    id: Id = "tiebreak"
    cards: int = Field(
        len(RANKS), ge=2, le=len(RANKS), strict=True, title="Cards", description="Each of a different rank."
    )

    def deal(self, seating: Seating, rng: Random) -> Deal:
        return Deal(draw_groups([1] * self.cards, 0, rng))

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        return misdealt_groups(deal, [1] * self.cards, 0, 0)

    def open(self, deal: Deal, seating: Seating) -> Grid:
        return Grid((None,) * len(deal.cards), ((), ()), 0)

    def apply(self, table: Grid, move: Move, deal: Deal) -> Grid:
        slot = move["slot"]
        seen = table.seen_with(slot, deal.cards[slot - 1])
        return Grid(seen, table.held_with(table.player, slot), 1 if table.turn == 0 else None)

    def winners(self, table: Grid) -> list[int]:
        return [max((0, 1), key=lambda seat: HEIGHT[rank_of(table.hand(seat)[0])])]

    def announcement(self, table: Grid, voice: Voice) -> Announcement:
        if table.turn is None:
            return Announcement("cards_drawn", {})
        return Announcement("turn_card", {"name": voice.names[table.turn]})

    def result(self, table: Grid, voice: Voice) -> Announcement:
        [seat] = self.winners(table)
        return Announcement("higher_card", {"name": voice.names[seat], "card": voice.card(table.hand(seat)[0])})

    def stake(self, table: Grid, voice: Voice) -> str:
        return voice.say("stake_match")

    def most(self, seats: int) -> int:
        return 0

    def rulebook(self, voice: Voice) -> Passage:
        steps = [
            f"The grid has {self.cards} face-down cards, each of a different rank.",
            "The champion’s seat turns one, then the challenger’s.",
        ]
        return Passage(steps, ["The higher card wins the match, with aces high. The tie-break itself pays nothing."])
