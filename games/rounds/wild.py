"""The Wild Card round, or Give or Keep."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Final, Literal, cast

from pydantic import ConfigDict, Field

from games.cards import OF_RANK, WILD, naturals, rank_of
from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind
from games.hands import HAND_SIZE
from games.refusal import Refusal
from games.rounds.base.planning import Passage, Staging
from games.rounds.base.play import Seating
from games.rounds.five_cards import FiveCardRules
from games.rounds.grid import TURN, Grid, draw_groups, misdealt_groups
from games.views.types import SlotView
from games.wording.lines import wording
from games.wording.voice import Announcement, Voice

KEEP: Final[Move] = {"move": "keep"}
GIVE: Final[Move] = {"move": "give"}
_WORDING: Final = wording(
    keep_or_give=(
        "{name} keeps the {card} or gives it up.",
        "{name}, keep it or give it?",
        "It’s the {card}. {name}, keep it or give it up?",
    ),
    must_keep=(
        "{name} turns up a card and must keep it.",
        "{name} must keep the next card",
        "{name}, give me a number. This one you must keep.",
    ),
    blurb_wild="Turn a card, then keep it, or give it up and keep the next.",
)


@dataclass(frozen=True, slots=True)
class WildGrid(Grid):
    pending: int | None = None  # the slot that waits for Keep or Give
    given: int | None = None  # the slot given up this turn; the next card must be another, and must be kept

    def full(self, seat: int) -> bool:
        return len(self.held[seat]) == HAND_SIZE

    def turnable(self) -> list[int]:
        return [slot for slot, card in enumerate(self.seen, 1) if card is None and slot != self.given]

    def keeping(self, slot: int) -> "WildGrid":
        """The card goes to the player's hand, which ends the turn. A full hand is skipped."""
        seat = self.player
        held = self.held_with(seat, slot)
        if len(held[1 - seat]) < HAND_SIZE:
            return WildGrid(self.seen, held, 1 - seat)
        return WildGrid(self.seen, held, seat if len(held[seat]) < HAND_SIZE else None)


class WildCard(FiveCardRules):
    model_config = ConfigDict(title="Wild Card")
    moves: ClassVar = (
        TURN,
        MoveKind("keep", "Keep", reveals_card=False, key="K"),
        MoveKind("give", "Give", reveals_card=False, key="G"),
    )
    wording: ClassVar = {**FiveCardRules.wording, **_WORDING}
    presets: ClassVar = {"five_of_a_kind": "Five of a kind"}

    kind: Literal["wild"]
    wilds: int = Field(3, ge=0, le=10, strict=True, title="Wild cards")
    given_card: Literal["opponent", "face_down"] = Field(
        "opponent",
        title="A card given up",
        json_schema_extra={
            "labels": {"opponent": "Goes to the opponent’s hand", "face_down": "Goes back face down"},
            "house_rule": True,
        },
    )

    def deal(self, seating: Seating, rng: Random) -> Deal:
        return Deal(draw_groups(self.groups, self.wilds, rng))

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        return misdealt_groups(deal, self.groups, self.wilds, 0)

    def open(self, deal: Deal, seating: Seating) -> WildGrid:
        return WildGrid((None,) * len(deal.cards), ((), ()), self.starter(seating))

    def _must_keep(self, table: WildGrid) -> bool:
        return table.given is not None or (self.given_card == "opponent" and table.full(1 - table.player))

    def legal(self, table: WildGrid) -> list[Move]:  # type: ignore[override]
        if table.pending is not None:
            return [KEEP, GIVE]
        return [{"move": "turn", "slot": slot} for slot in table.turnable()]

    def refusal(self, table: WildGrid, move: Move) -> Refusal | None:  # type: ignore[override]
        if move == {"move": "turn", "slot": table.given}:
            return Refusal("just_given", f"Card {table.given} was just given up. It must be another.")
        return super().refusal(table, move)

    def apply(self, table: WildGrid, move: Move, deal: Deal) -> WildGrid:
        if table.pending is None:
            return self._turned(table, move["slot"], deal)
        return table.keeping(table.pending) if move == KEEP else self._giving(table, table.pending)

    def _turned(self, table: WildGrid, slot: int, deal: Deal) -> WildGrid:
        turned = WildGrid(table.seen_with(slot, deal.cards[slot - 1]), table.held, table.turn, slot, table.given)
        return turned.keeping(slot) if self._must_keep(table) else turned

    def _giving(self, table: WildGrid, slot: int) -> WildGrid:
        if self.given_card == "opponent":
            return WildGrid(table.seen, table.held_with(1 - table.player, slot), table.turn, given=slot)
        return WildGrid(table.seen_with(slot, None), table.held, table.turn, given=slot)

    def advise(self, table: WildGrid, rng: Random) -> Move:  # type: ignore[override]
        if table.pending is None:
            return {"move": "turn", "slot": rng.choice(table.turnable())}
        return KEEP if self._worth_keeping(table, table.pending) else GIVE

    def _worth_keeping(self, table: WildGrid, pending: int) -> bool:
        card, mine = table.card(pending), table.held[table.player]
        if card == WILD or not mine:
            return True
        # A card that would pair the opponent is worth keeping from them.
        alike = OF_RANK[rank_of(card)]
        for slot in sum(table.held, ()) if self.given_card == "opponent" else mine:
            if table.seen[slot - 1] in alike:
                return True
        return False

    def play_out(self, table: WildGrid, deal: Deal, rng: Random) -> WildGrid:
        """While no card goes back face down, the order of the picks can be drawn all at once."""
        if self.given_card == "face_down" or table.pending is not None:
            return cast(WildGrid, super().play_out(table, deal, rng))
        face_down = table.face_down()
        picks = iter(rng.sample(face_down, len(face_down)))
        while table.turn is not None:
            slot = next(picks)
            table = self._turned(table, slot, deal)
            if table.pending:
                table = table.keeping(slot) if self._worth_keeping(table, slot) else self._giving(table, slot)
        return table

    def cues(self, table: Grid, move: Move) -> list[str]:
        if move["move"] == "turn":
            return super().cues(table, move) + (["card_kept"] if move["slot"] in self.taken(table) else [])
        return ["card_kept" if move == KEEP else "card_given"]

    def tell(self, before: WildGrid, move: Move, after: WildGrid, voice: Voice) -> str:  # type: ignore[override]
        if before.pending is None:
            return super().tell(before, move, after, voice) + ("" if after.pending else ", and had to keep it")
        return f"{voice.names[before.player]} {'kept' if move == KEEP else 'gave up'} card {before.pending}"

    def announcement(self, table: WildGrid, voice: Voice) -> Announcement:
        if table.turn is None:
            return Announcement("hands_full", {})
        name = voice.names[table.turn]
        if table.pending is not None:
            return Announcement("keep_or_give", {"name": name, "card": voice.card(table.card(table.pending))})
        return Announcement("must_keep" if self._must_keep(table) else "turn_card", {"name": name})

    def grid(self, table: WildGrid) -> list[SlotView]:  # type: ignore[override]
        slots = super().grid(table)
        if table.pending is not None:
            slots[table.pending - 1]["pending"] = True
        return slots

    def wild_cards(self) -> int:
        return self.wilds

    def cards_needed(self) -> int:
        # If the last card can go back face down, there must be another to turn.
        return 2 * HAND_SIZE + (1 if self.given_card == "face_down" else 0)

    def how_to_play(self) -> Passage:
        steps = [
            "Every card starts face down. On their turn a player turns up one card, and keeps it or gives it up.",
            "A player who gives a card up turns another, which they must keep. Keeping a card ends the turn.",
        ]
        if self.given_card == "face_down":
            return Passage(steps, ["A card given up goes back face down, and the next card turned must be another."])
        house_rules = [
            "A card given up goes into the opponent’s hand.",
            "Nothing can be given to a full hand, so the card is then kept with no question asked. A player whose "
            "hand is full is skipped.",
        ]
        return Passage(steps, house_rules)

    def rare_moments(self) -> list[str]:
        return [kind for kind in self.possible_hands() if kind in self.presets]

    def stage(self, moment: str, deal: Deal) -> Staging:
        """The five cards go in the odd-numbered slots. If both players keep every card, the first player gets them."""
        [(rank, _)] = Counter(map(rank_of, naturals(deal.cards))).most_common(1)
        cards = sorted(deal.cards, key=lambda card: (rank_of(card) != rank, card != WILD))
        five, cards = cards[:HAND_SIZE], [*reversed(cards[HAND_SIZE:])]
        for at, card in enumerate(five):
            cards.insert(2 * at, card)
        last = 2 * HAND_SIZE - 1
        moves: list[Move] = []
        for slot in range(1, last + 1):
            moves += [{"move": "turn", "slot": slot}, KEEP]
        hint = f"Turn card {last} and keep it: five of a kind. Card {last + 1} then ends the round."
        return Staging(Deal(tuple(cards)), moves[:-2], moves[-2:], hint)
