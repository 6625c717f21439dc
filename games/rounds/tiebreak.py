"""The tie-break: one card each from a board with one of every rank."""

from random import Random
from typing import ClassVar, Literal

from pydantic import Field

from games.cards import HEIGHT, RANKS, rank_of
from games.engine.deals import Deal
from games.engine.moves import Move
from games.rounds.base import Id, Passage, Seating
from games.rounds.grid import Board, BoardRules, draw_groups, misdealt_groups
from games.wording.voice import Moment, Voice


class Tiebreak(BoardRules):
    scene: ClassVar[str] = "tiebreak"

    kind: Literal["tiebreak"] = "tiebreak"
    id: Id = "tiebreak"
    cards: int = Field(
        len(RANKS), ge=2, le=len(RANKS), strict=True, title="Cards", description="Each of a different rank."
    )

    def deal(self, seating: Seating, rng: Random) -> Deal:
        return Deal(draw_groups([1] * self.cards, 0, rng))

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        return misdealt_groups(deal, [1] * self.cards, 0, 0)

    def open(self, deal: Deal, seating: Seating) -> Board:
        return Board((None,) * len(deal.cards), ((), ()), 0)

    def apply(self, table: Board, move: Move, deal: Deal) -> Board:
        slot = move["slot"]
        seen = table.seen_with(slot, deal.cards[slot - 1])
        return Board(seen, table.held_with(table.player, slot), 1 if table.turn == 0 else None)

    def winners(self, table: Board) -> list[int]:
        return [max((0, 1), key=lambda seat: HEIGHT[rank_of(table.hand(seat)[0])])]

    def moment(self, table: Board, voice: Voice) -> Moment:
        if table.turn is None:
            return Moment("cards_drawn", {})
        return Moment("turn_card", {"name": voice.names[table.turn]})

    def result(self, table: Board, voice: Voice) -> Moment:
        [seat] = self.winners(table)
        return Moment("higher_card", {"name": voice.names[seat], "card": voice.card(table.hand(seat)[0])})

    def stake(self, table: Board, voice: Voice) -> str:
        return voice.say("stake_match")

    def rulebook(self, voice: Voice) -> Passage:
        steps = [
            f"The board has {self.cards} face-down cards, each of a different rank.",
            "The champion’s seat turns one, then the challenger’s.",
        ]
        return Passage(steps, ["The higher card wins the match, with aces high. The tie-break itself pays nothing."])
