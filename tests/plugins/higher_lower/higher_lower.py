"""Higher or Lower: call each card against the one before it. Every right call pays, and a wrong one ends the round."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar, Literal

from pydantic import Field

from games.cards import HEIGHT, RANKS, rank_of
from games.engine.deals import Deal
from games.engine.moves import Choice, MoveKind
from games.rounds.base import Id
from games.rounds.base.planning import BonusOdds, Passage
from games.rounds.base.play import Award
from games.rounds.base.presentation import Feat
from games.rounds.grid import Grid, GridRules, draw_groups, misdealt_groups
from games.shows.settings import Amount
from games.wording.lines import wording
from games.wording.voice import Announcement

CALL = MoveKind(
    "call",
    "Call",
    reveals_card=True,
    payload={"way": Literal["higher", "lower"]},
    choices=(Choice({"way": "higher"}, "Higher", key="H"), Choice({"way": "lower"}, "Lower", key="L")),
)


@dataclass(frozen=True)
class Row(Grid):
    seat: int
    right: int = 0  # the right calls so far


def height(card):
    return HEIGHT[rank_of(card)]


class HigherLower(GridRules):
    moves: ClassVar = (CALL,)
    plays_as: ClassVar = ("bonus",)
    seats: ClassVar = range(2, 13)
    scene: ClassVar = "higher_lower"
    shows_unpicked: ClassVar = True
    feat: ClassVar = Feat("longest_streak", unit="calls", fewest_first=False)
    wording: ClassVar = wording(
        call=("{name} calls the next card.", "Higher or lower?", "{name}, higher or lower than the {card}?"),
        called=("The calls are over. Next pays {money}.", "{name} wins {money}", "{name}, you have won {money}."),
        streak=("The prize is up. Next closes the show.", "{name} wins {money}", "Here are the other cards."),
        blurb_higher_lower="Is the next card higher or lower? Aces are high.",
        pays_right_call="Each right call",
        pays_streak="Right calls",
        stake_call="The next call is worth {money}.",
        fame_longest_streak="Longest streak",
        fame_calls="{calls} in a row",
    )

    # Its section of the show file

    kind: Literal["higher_lower"]
    id: Id = "bonus"
    calls: int = Field(4, ge=1, le=8, strict=True, title="Calls")
    right_call: Amount = Field(500, title="Prize for each right call")

    # Play

    def deal(self, seating, rng):
        return Deal(draw_groups([1] * (self.calls + 1), 0, rng), up=(1,))

    def misdeal(self, deal, seats):
        return misdealt_groups(deal, [1] * (self.calls + 1), 0, face_up=1)

    def open(self, deal, seating):
        seen = (deal.cards[0], *[None] * self.calls)
        return Row(seen, held=((),) * len(seating.scores), turn=seating.winner, seat=seating.winner)

    def legal(self, row):
        return [{"move": "call", "way": "higher"}, {"move": "call", "way": "lower"}]

    def apply(self, row, move, deal):
        last, card = deal.cards[row.right : row.right + 2]
        is_right = (height(card) > height(last)) == (move["way"] == "higher")
        right = row.right + 1 if is_right else row.right
        turn = row.seat if is_right and right < self.calls else None
        slot = row.right + 2
        return Row(row.seen_with(slot, card), row.held_with(row.seat, slot), turn, row.seat, right)

    def awards(self, row):
        return (Award(row.seat, row.right * self.right_call, "streak"),)

    def winners(self, row):
        return [row.seat]

    def advise(self, row, rng):
        *earlier, last = [height(card) for card in row.seen if card]
        below = last - sum(other < last for other in earlier)
        above = len(RANKS) - len(earlier) - 1 - below
        return {"move": "call", "way": "higher" if above >= below else "lower"}

    # Presentation

    def cues(self, row, move):
        return ["card_turned"]

    def tell(self, before, move, after, voice):
        card = voice.card(after.card(before.right + 2))
        return f"{voice.names[before.seat]} called {move['way']} and turned the {card}"

    def announcement(self, row, voice):
        blanks = {"name": voice.names[row.seat], "money": voice.score(row.right * self.right_call)}
        if row.turn is None:
            return Announcement("called", blanks)
        return Announcement("call", {**blanks, "card": voice.card(row.card(row.right + 1))})

    def result(self, row, voice):
        return Announcement("streak", self.announcement(row, voice).blanks)

    def stake(self, row, voice):
        return "" if row.turn is None else voice.say("stake_call", money=voice.score(self.right_call))

    def pay_table(self, voice):
        return [voice.pay_line("right_call", self.right_call)]

    def detail(self, row, seating, voice):
        return {"figures": [{"label": voice.say("pays_streak"), "text": str(row.right if row else 0)}]}

    def feat_count(self, row):
        return row.right

    # Planning

    def rulebook(self, voice):
        return Passage([f"The winner calls up to {self.calls} cards, each higher or lower than the last."], [])

    def prizes(self):
        return {("right_call",): self.right_call}

    def most(self, seats):
        return self.calls * self.right_call

    def exact_odds(self):
        """For a player who always calls the side that has more ranks left."""
        prizes = Counter()
        playing = {below: Fraction(1, len(RANKS)) for below in range(len(RANKS))}  # by the unseen ranks below the card
        for right in range(self.calls):
            unseen, going_on = len(RANKS) - 1 - right, Counter()
            for below, chance in playing.items():
                wins = range(below, unseen) if unseen - below >= below else range(below)
                going_on.update(dict.fromkeys(wins, chance / unseen))
                prizes[right * self.right_call] += chance * (unseen - len(wins)) / unseen
            playing = going_on
        prizes[self.calls * self.right_call] += sum(playing.values())
        return BonusOdds(prizes)
