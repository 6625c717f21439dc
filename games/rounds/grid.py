"""What the rounds on a grid of numbered cards have in common."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Final

from games.cards import DECK, OF_RANK, RANKS, WILD, Card, naturals, rank_of
from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind, Small
from games.refusal import Refusal
from games.rounds.base import RoundRules
from games.views.types import HandView, SlotView
from games.wording.voice import Voice

TURN: Final = MoveKind("turn", "Turn", reveals_card=True, payload={"slot": Small})


@dataclass(frozen=True, slots=True)
class Grid:
    seen: tuple[Card | None, ...]  # slot 1 first; None is face down
    held: tuple[tuple[int, ...], ...]  # each seat's slots, in the order that it got them
    turn: int | None

    def card(self, slot: int) -> Card:
        card = self.seen[slot - 1]
        assert card is not None
        return card

    def hand(self, seat: int) -> tuple[Card, ...]:
        return tuple([card for slot in self.held[seat] if (card := self.seen[slot - 1])])

    def face_down(self) -> list[int]:
        return [slot for slot, card in enumerate(self.seen, 1) if card is None]

    def showing(self) -> dict[int, Card]:
        """The cards that are face up in the grid, by slot."""
        cards = {slot: card for slot, card in enumerate(self.seen, 1) if card}
        for slot in sum(self.held, ()):
            del cards[slot]
        return cards

    def seen_with(self, slot: int, card: Card | None) -> tuple[Card | None, ...]:
        seen = list(self.seen)
        seen[slot - 1] = card
        return tuple(seen)

    def held_with(self, seat: int, *slots: int) -> tuple[tuple[int, ...], ...]:
        held = list(self.held)
        held[seat] += slots
        return tuple(held)

    @property
    def player(self) -> int:
        """The seat on turn, while there is one."""
        assert self.turn is not None
        return self.turn


def draw_groups(groups: Sequence[int], wilds: int, rng: Random) -> tuple[Card, ...]:
    """A shuffled grid with a different random rank for each group."""
    ranks = rng.sample(RANKS, len(groups))
    cards = [card for rank, size in zip(ranks, groups, strict=True) for card in rng.sample(OF_RANK[rank], size)]
    cards += [WILD] * wilds
    rng.shuffle(cards)
    return tuple(cards)


def misdealt_groups(deal: Deal, groups: Sequence[int], wilds: int, face_up: int) -> str | None:
    size = sum(groups) + wilds
    ranked = naturals(deal.cards)
    if len(deal.cards) != size or deal.hands:
        return f"it needs {size} cards"
    if len(set(ranked).intersection(DECK)) != len(ranked):
        return "a card appears twice"
    if deal.cards.count(WILD) != wilds or sorted(Counter(map(rank_of, ranked)).values()) != sorted(groups):
        return f"it needs {wilds} wild cards and different ranks in groups of {', '.join(map(str, groups))}"
    if not len(deal.up) == len(set(deal.up).intersection(range(1, size + 1))) == face_up:
        return f"it needs {face_up} different slots from 1 to {size} face up"
    return None


class GridRules(RoundRules):
    moves: ClassVar[tuple[MoveKind, ...]] = (TURN,)

    def legal(self, table: Grid) -> list[Move]:
        return [{"move": "turn", "slot": slot} for slot in table.face_down()]

    def refusal(self, table: Grid, move: Move) -> Refusal | None:
        slot = move.get("slot")
        if slot is None:
            return None
        if not 1 <= slot <= len(table.seen):
            return Refusal("no_such_slot", f"There is no card {slot}. This grid has cards 1 to {len(table.seen)}.")
        if move["move"] == "turn" and table.seen[slot - 1] is not None:
            return Refusal("already_turned", f"Card {slot} has already been turned.")
        if move["move"] == "take" and slot not in table.showing():
            return Refusal("not_showing", f"Card {slot} is not face up in the grid.")
        return None

    def advise(self, table: Grid, rng: Random) -> Move:
        return rng.choice(self.legal(table))

    def seen(self, table: Grid) -> Sequence[Card | None]:
        return table.seen

    def cues(self, table: Grid, move: Move) -> list[str]:
        if move["move"] == "turn":
            return ["card_turned", "wild_turned"] if table.card(move["slot"]) == WILD else ["card_turned"]
        return ["card_taken"]

    def tell(self, before: Grid, move: Move, after: Grid, voice: Voice) -> str:
        verb = "turned" if move["move"] == "turn" else "took"
        return f"{voice.names[before.player]} {verb} card {move['slot']}, the {voice.card(after.card(move['slot']))}"

    def taken(self, table: Grid) -> set[int]:
        """The slots whose cards have left the grid."""
        return set()

    def grid(self, table: Grid) -> list[SlotView]:
        taken = self.taken(table)
        return [
            {"slot": slot, "state": "down"}
            if card is None
            else {"slot": slot, "state": "taken"}
            if slot in taken
            else {"slot": slot, "state": "up", "card": card}
            for slot, card in enumerate(table.seen, 1)
        ]

    def hand(self, table: Grid, seat: int, voice: Voice) -> HandView:
        return {"hand": list(table.hand(seat)), "slots": list(table.held[seat])}
