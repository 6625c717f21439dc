"""The Strategy round: turn cards up, then take as many of those showing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice
from random import Random
from typing import Annotated, ClassVar, Final, Literal

from pydantic import ConfigDict, Field

from games.cards import Card
from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind, Small
from games.hands import HAND_SIZE, best_to_add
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


def _turned_up(before: Sequence[Card | None], slots: Sequence[int], deal: Deal) -> tuple[Card | None, ...]:
    seen = list(before)
    for slot in slots:
        seen[slot - 1] = deal.cards[slot - 1]
    return tuple(seen)


@dataclass(frozen=True, slots=True)
class StrategyGrid(Grid):
    to_turn: int
    to_take: int

    def turning(self, slots: Sequence[int], deal: Deal) -> "StrategyGrid":
        seen = _turned_up(self.seen, slots, deal)
        return StrategyGrid(seen, self.held, self.turn, self.to_turn - len(slots), self.to_take)

    def best_takes(self) -> tuple[int, ...]:
        return best_to_add(self.hand(self.player), self.showing(), self.to_take)


@cache
def _next_turn(turns: tuple[int, ...], held: int) -> int:
    """How many cards a player who holds so many turns up next, or 0 if their hand is full."""
    return (*turns, 0)[[0, *accumulate(turns)].index(held)]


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
        seen = _turned_up((None,) * len(deal.cards), deal.up, deal)
        return StrategyGrid(seen, ((), ()), self.starter(seating), self.turns[0], self.turns[0])

    def legal(self, table: StrategyGrid) -> list[Move]:  # type: ignore[override]
        if table.to_turn:
            return super().legal(table)
        return [{"move": "take", "slot": slot} for slot in table.showing()]

    def apply(self, table: StrategyGrid, move: Move, deal: Deal) -> StrategyGrid:
        return table.turning([move["slot"]], deal) if table.to_turn else self._taking(table, [move["slot"]])

    def _taking(self, table: StrategyGrid, slots: Sequence[int]) -> StrategyGrid:
        seat = table.player
        held = table.held_with(seat, *slots)
        if table.to_take > len(slots):
            return StrategyGrid(table.seen, held, table.turn, 0, table.to_take - len(slots))
        other = 1 - seat
        count = _next_turn(self.turns, len(held[other]))
        return StrategyGrid(table.seen, held, other if count else None, count, count)

    def advise(self, table: StrategyGrid, rng: Random) -> Move:  # type: ignore[override]
        if table.to_turn:
            return {"move": "turn", "slot": rng.choice(table.face_down())}
        return {"move": "take", "slot": table.best_takes()[0]}

    def play_out(self, table: StrategyGrid, deal: Deal, rng: Random) -> StrategyGrid:
        """A whole turn at a time."""
        face_down = table.face_down()
        picks = iter(rng.sample(face_down, len(face_down)))
        while table.turn is not None:
            table = table.turning(list(islice(picks, table.to_turn)), deal)
            table = self._taking(table, table.best_takes())
        return table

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
