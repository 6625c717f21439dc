"""What the rounds that build a five-card hand have in common: the pay table and the high hand."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Annotated, ClassVar, Final, Literal

from pydantic import Field

from games.cards import RANKS, SUITS, WILD
from games.hands import HAND_KINDS, HAND_SIZE, Hand, HandKind, best_hand
from games.rounds.base.planning import Outcome, Passage, PrizeTable
from games.rounds.base.play import Award, Seating
from games.rounds.grid import Grid, GridRules
from games.shows.problems import Key, Problem, pay_table_problems
from games.shows.settings import Amount
from games.views.types import HandView, PayLine
from games.wording.lines import wording
from games.wording.prose import counted, listed
from games.wording.voice import Announcement, Voice

GroupSize = Annotated[int, Field(ge=1, le=len(SUITS), strict=True)]

_STARTERS = {
    "champion": "The champion’s seat",
    "challenger": "The challenger’s seat",
    "leader": "Whoever is ahead",
    "trailer": "Whoever is behind",
}
_EQUAL_HANDS = {
    "split": "They split the bonus",
    "both": "Both get the bonus",
    "neither": "Neither gets the bonus",
}

_WORDING: Final = wording(
    hands_full=("Both hands are full. Next shows the payout.", "Both hands are full", "Let’s see what they pay."),
    high_hand=(
        "The payout is up. Next goes on.",
        "{name} has the high hand",
        "{name} has the high hand: {hand}. That leaves {scores}.",
    ),
    equal_hands=("The payout is up. Next goes on.", "The hands are equal", "Equal hands! That leaves {scores}."),
    stake_high_hand="The high hand wins {money} on top.",
)


def _hands(table: Grid) -> list[Hand]:
    return [best_hand(table.hand(0)), best_hand(table.hand(1))]


def _highest(hands: list[Hand]) -> list[int]:
    first, second = hands[0].strength, hands[1].strength
    return [0, 1] if first == second else [int(second > first)]


def _outcomes(voice: Voice) -> dict[HandKind, Outcome]:
    return {kind: Outcome(order, kind, voice.words[f"pays_{kind}"]) for order, kind in enumerate(HAND_KINDS)}


class FiveCardRules(GridRules):
    scene: ClassVar = "five_cards"
    wording: ClassVar = _WORDING
    hand_size: ClassVar = HAND_SIZE
    outcomes_are: ClassVar = "How often each hand comes up"

    starts: Literal["champion", "challenger", "leader", "trailer"] = Field(
        "champion", title="Who starts", json_schema_extra={"labels": {**_STARTERS}}
    )
    groups: tuple[GroupSize, ...] = Field(
        min_length=1,
        max_length=len(RANKS),
        title="Cards of each rank",
        description="One number for each rank in the grid. The ranks are drawn at random.",
    )
    pays: dict[HandKind, Amount] = Field(title="Pay table", description="Leave out a hand that the grid cannot make.")
    high_hand: Amount = Field(title="High-hand bonus", description="Paid on top, for the better hand.")
    equal_hands: Literal["split", "both", "neither"] = Field(
        "split", title="When hands are equal", json_schema_extra={"labels": {**_EQUAL_HANDS}, "house_rule": True}
    )

    def starter(self, seating: Seating) -> int:
        """Between equal scores, seat 0 starts."""
        first, second = seating.scores
        return int({"champion": 0, "challenger": 1, "leader": second > first, "trailer": second < first}[self.starts])

    def winners(self, table: Grid) -> list[int]:
        return _highest(_hands(table))

    def awards(self, table: Grid) -> tuple[Award, ...]:
        hands = _hands(table)
        awards = [Award(seat, paid, hand.kind) for seat, hand in enumerate(hands) if (paid := self.pays.get(hand.kind))]
        high = _highest(hands)
        bonus = self.high_hand if len(high) == 1 else self._shared_bonus()
        return (*awards, *[Award(seat, bonus, "high_hand") for seat in high if bonus])

    def _shared_bonus(self) -> int:
        return {"split": (self.high_hand + 1) // 2, "both": self.high_hand, "neither": 0}[self.equal_hands]

    def result(self, table: Grid, voice: Voice) -> Announcement:
        seat, *equals = self.winners(table)
        hand = voice.hand(best_hand(table.hand(seat)))
        return Announcement("equal_hands" if equals else "high_hand", {"name": voice.names[seat], "hand": hand})

    def stake(self, table: Grid, voice: Voice) -> str:
        return voice.say("stake_high_hand", money=voice.score(self.high_hand))

    def pay_table(self, voice: Voice) -> list[PayLine]:
        lines = [voice.pay_line(kind, self.pays[kind]) for kind in reversed(HAND_KINDS) if kind in self.pays]
        return [*lines, voice.pay_line("high_hand", self.high_hand)]

    def taken(self, table: Grid) -> set[int]:
        return set().union(*table.held)

    def hand(self, table: Grid, seat: int, voice: Voice) -> HandView:
        view = super().hand(table, seat, voice)
        if view["hand"]:
            hand = best_hand(tuple(view["hand"]))
            view["hand_kind"] = hand.kind
            view["hand_name"] = voice.hand(hand)
            view["worth"] = self.pays.get(hand.kind, 0)
            view["worth_text"] = voice.score(view["worth"])
            if WILD in view["hand"]:
                view["wild_rank"] = hand.ranks[0]
        return view

    def wild_cards(self) -> int:
        return 0

    def size(self) -> int:
        return sum(self.groups) + self.wild_cards()

    @abstractmethod
    def cards_needed(self) -> int:
        """The smallest grid that cannot run out."""

    def possible_hands(self) -> list[HandKind]:
        """Worst first. A hand has five ranks at most, so only the five largest groups need to be tried."""
        sizes = sorted(self.groups, reverse=True)[:HAND_SIZE]
        supply = {rank + SUITS[0]: size for rank, size in zip(RANKS, sizes, strict=False)} | {WILD: self.wild_cards()}
        hands = combinations_with_replacement(supply, HAND_SIZE)
        kinds = {best_hand(hand).kind for hand in hands if all(hand.count(card) <= supply[card] for card in hand)}
        return [kind for kind in HAND_KINDS if kind in kinds]

    def problems(self) -> Iterator[Problem]:
        short = self.cards_needed() - self.size()
        if short > 0:
            fault = f"The grid has {counted(self.size(), 'card')}, and this round can need {self.cards_needed()}."
            yield Problem(("groups",), fault, f"Add {counted(short, 'card')} or more to the groups.")
        paid = [kind for kind in self.possible_hands() if kind != "high_card"]
        yield from (problem.under("pays") for problem in pay_table_problems(dict(self.pays.items()), HAND_KINDS, paid))

    def deadlocks(self) -> Iterator[Problem]:
        if not self.high_hand:
            fault = "With no tie-break and nothing for the high hand, replaying this round may never settle a tie."
            yield Problem(("high_hand",), fault, "Pay something for the high hand, or add a tie-break.")

    @abstractmethod
    def how_to_play(self) -> Passage:
        """How the cards get from the grid into the hands."""

    def rulebook(self, voice: Voice) -> Passage:
        play, wilds, possible = self.how_to_play(), self.wild_cards(), self.possible_hands()
        ranks = f"{counted(len(self.groups), 'rank')}, drawn at random, in groups of {listed(self.groups)}"
        level = " If they are level, the champion’s seat starts." if self.starts in ("leader", "trailer") else ""
        steps = [
            f"The grid has {self.size()} numbered cards: {f'{wilds} wild and ' if wilds else ''}{ranks}.",
            f"{_STARTERS[self.starts]} starts, and turns alternate.{level}",
            *play.steps,
            "When both players hold five cards, each is paid for their hand, and the high hand wins a bonus on top. "
            "Only matching ranks count: there are no straights or flushes, and suits decide nothing.",
        ]
        house_rules = [
            *play.house_rules,
            "The high hand is decided as in poker: by kind of hand, then the ranks of its groups, then the other "
            "cards, with aces high. It is paid even when neither hand has a pair.",
            f"When the hands are exactly equal, {_EQUAL_HANDS[self.equal_hands].lower()}"
            + (f": {voice.score(self._shared_bonus())} each." if self._shared_bonus() else "."),
        ]
        if wilds:
            house_rules.append(
                "Wild cards take whatever ranks make the best hand. A hand made with them equals the same hand made "
                "without."
            )
        rows: list[tuple[str, ...]] = [
            (line["label"], line["text"]) for line in self.pay_table(voice) if line["key"] in (*possible, "high_hand")
        ]
        return Passage(steps, house_rules, (PrizeTable(("Hand", "Pays"), rows),))

    def prizes(self) -> dict[Key, int]:
        return {**{("pays", kind): self.pays[kind] for kind in self.pays}, ("high_hand",): self.high_hand}

    def most(self, seats: int) -> int:
        best = max(self.pays.get(kind, 0) for kind in self.possible_hands())
        return seats * best + max(self.high_hand, seats * self._shared_bonus())

    def outcomes(self, table: Grid, voice: Voice) -> Iterator[Outcome]:
        named = voice.once(_outcomes)
        for hand in _hands(table):
            yield named[hand.kind]
