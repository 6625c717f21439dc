"""The Strategy round: turn cards up, then take as many of those showing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, combinations
from random import Random
from typing import Annotated, ClassVar, Final, Literal

from pydantic import ConfigDict, Field

from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind, Small
from games.hands import HAND_SIZE, best_hand
from games.rounds.base.planning import Passage
from games.rounds.base.play import Seating
from games.rounds.five_cards import FiveCardRules
from games.rounds.grid import TURN, Grid, draw_groups, misdealt_groups
from games.shows.problems import Problem
from games.wording.lines import wording
from games.wording.prose import counted, listed
from games.wording.voice import Announcement, Voice

_WORDING: Final = wording(
    turn_cards=("{name} turns up {count} cards.", "{name}, turn {count} cards", "{name}, turn up {count} cards."),
    take_card=("{name} takes one of the cards showing.", "{name}, take a card", "{name}, which card will you take?"),
    take_cards=(
        "{name} takes {count} of the cards showing.",
        "{name}, take {count} cards",
        "{name}, take any {count} of the cards showing.",
    ),
    blurb_strategy="Turn cards up, then take the ones that you want. Five make your hand.",
)


@dataclass(frozen=True, slots=True)
class StrategyGrid(Grid):
    to_turn: int
    to_take: int


class Strategy(FiveCardRules):
    model_config = ConfigDict(title="Strategy")
    moves: ClassVar = (TURN, MoveKind("take", "Take", reveals_card=False, payload={"slot": Small}))
    wording: ClassVar = {**FiveCardRules.wording, **_WORDING}

    kind: Literal["strategy"]
    face_up: int = Field(3, ge=0, le=10, strict=True, title="Cards that start face up")
    turns: tuple[Annotated[int, Field(ge=1, le=HAND_SIZE, strict=True)], ...] = Field(
        (2, 2, 1),
        min_length=1,
        max_length=HAND_SIZE,
        title="Cards on each turn",
        description="A player turns up this many, then takes as many. They add up to five.",
    )

    def deal(self, seating: Seating, rng: Random) -> Deal:
        cards = draw_groups(self.groups, 0, rng)
        return Deal(cards, tuple(sorted(rng.sample(range(1, len(cards) + 1), self.face_up))))

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        return misdealt_groups(deal, self.groups, 0, self.face_up)

    def open(self, deal: Deal, seating: Seating) -> StrategyGrid:
        seen = tuple(card if slot in deal.up else None for slot, card in enumerate(deal.cards, 1))
        return StrategyGrid(seen, ((), ()), self.starter(seating), self.turns[0], self.turns[0])

    def legal(self, table: StrategyGrid) -> list[Move]:  # type: ignore[override]
        if table.to_turn:
            return super().legal(table)
        return [{"move": "take", "slot": slot} for slot in table.showing()]

    def apply(self, table: StrategyGrid, move: Move, deal: Deal) -> StrategyGrid:
        slot = move["slot"]
        if move["move"] == "turn":
            return replace(table, seen=table.seen_with(slot, deal.cards[slot - 1]), to_turn=table.to_turn - 1)
        held = table.held_with(table.player, slot)
        if table.to_take > 1:
            return replace(table, held=held, to_take=table.to_take - 1)
        other = 1 - table.player
        turns_had = [0, *accumulate(self.turns)].index(len(held[other]))
        if turns_had == len(self.turns):
            return StrategyGrid(table.seen, held, None, 0, 0)
        return StrategyGrid(table.seen, held, other, self.turns[turns_had], self.turns[turns_had])

    def advise(self, table: StrategyGrid, rng: Random) -> Move:  # type: ignore[override]
        if table.to_turn:
            return super().advise(table, rng)
        hand = table.hand(table.player)
        best = max(
            combinations(table.showing(), table.to_take),
            key=lambda slots: best_hand((*hand, *map(table.card, slots))).strength,
        )
        return {"move": "take", "slot": best[0]}

    def announcement(self, table: StrategyGrid, voice: Voice) -> Announcement:
        if table.turn is None:
            return Announcement("hands_full", {})
        key, count = ("turn_card", table.to_turn) if table.to_turn else ("take_card", table.to_take)
        return Announcement(f"{key}s" if count > 1 else key, {"name": voice.names[table.turn], "count": count})

    def cards_needed(self) -> int:
        return self.face_up + 2 * HAND_SIZE

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        if sum(self.turns) != HAND_SIZE:
            fault = f"These turns give each player {counted(sum(self.turns), 'card')}, and a hand is {HAND_SIZE}."
            yield Problem(("turns",), fault, f"Make them add up to {HAND_SIZE}, such as 2, 2, 1.")

    def how_to_play(self) -> Passage:
        return Passage(
            [
                f"Face up at the start, in random places: {counted(self.face_up, 'card')}.",
                f"Each player has {counted(len(self.turns), 'turn')}, of {listed(self.turns)} cards. On a turn they "
                "turn up that many cards, then take that many of all those showing. Cards that nobody takes stay "
                "face up.",
            ],
            [],
        )
