"""One deal of Play or Pay: build each suit from its lead, or pay into the pot."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import repeat
from math import ceil
from random import Random
from typing import ClassVar, Final, Literal, NamedTuple

from pydantic import ConfigDict, Field

from games.cards import DECK, RANKS, SUITS, Card, CardCode, in_order, rank_of, successor, suit_of
from games.engine.deals import Deal
from games.engine.moves import Move, MoveKind
from games.refusal import Refusal
from games.rounds.base import RoundRules
from games.rounds.base.planning import Outcome, Passage, PrizeTable
from games.rounds.base.play import Award, Seating
from games.shows.settings import MOST_DEALS, Amount
from games.views.types import Face, Figure, HandView, PayLine, RoundDetail, SuitProgress
from games.wording.lines import wording
from games.wording.prose import counted
from games.wording.voice import Announcement, Voice

PAY: Final[Move] = {"move": "pay"}
_WORDING: Final = wording(
    lead=("{name} leads any card.", "{name} leads", "{name}, lead any card you like."),
    play_or_pay=("{name} plays the {card} or pays.", "{name}, play or pay", "{name}, the {card}: play or pay?"),
    out_of_cards=("{name} is out of cards. Next pays the pot.", "{name} is out of cards", "{name} is out of cards!"),
    takes_pot=(
        "The standings are up. Next goes on.",
        "{name} takes the pot: {money}",
        "{name} takes the pot, {money}. That leaves {scores}.",
    ),
    pays_pot="The pot",
    pays_paid="Paid to the pot",
    pays_pass="Cannot play",
    pays_ante="Ante",
    pays_cards_left="Cards left in hand",
    pays_card_left="Each card left in hand",
    blurb_play_or_pay="Play the next card of the suit, or pay into the pot. First out takes it.",
    stake_pot="The pot holds {money}.",
)


class Table(NamedTuple):
    hands: tuple[tuple[Card, ...], ...]
    dealer: int
    turn: int | None
    passes: tuple[int, ...]  # how often each seat has had to pay
    played: tuple[Card, ...] = ()
    wanted: Card | None = None  # None when a suit is to be led

    @property
    def player(self) -> int:
        assert self.turn is not None
        return self.turn


def _good_lead(hand: Sequence[Card], rng: Random) -> Card:
    """A player who holds the card just below their lead will finish the suit, and so lead again."""
    return rng.choice([card for card in map(successor, hand) if card in hand] or hand)


class PlayOrPay(RoundRules):
    model_config = ConfigDict(title="Play or Pay")

    moves: ClassVar = (
        MoveKind("play", "Play", reveals_card=False, payload={"card": CardCode}),
        MoveKind("pay", "Pay", reveals_card=False),
    )
    seats: ClassVar = range(3, 13)
    needs_chips: ClassVar = True
    auto_plays: ClassVar = True
    scene: ClassVar = "play_or_pay"
    wording: ClassVar = _WORDING
    outcomes_are: ClassVar = "How large the pot is"

    kind: Literal["play_or_pay"]
    deals: int = Field(0, ge=0, le=MOST_DEALS, strict=True, title="Deals", description="0 is one for each player.")
    play_on: bool = Field(
        False,
        strict=True,
        title="Play on while able",
        description="Otherwise it is one card a turn.",
        json_schema_extra={"house_rule": True},
    )
    pay: int = Field(1, ge=1, le=1000, strict=True, title="Chips from a player who cannot play")
    ante: Amount = Field(
        0, title="Ante", description="From everyone, each deal.", json_schema_extra={"house_rule": True}
    )
    card_left: Amount = Field(0, title="For each card left in hand", json_schema_extra={"house_rule": True})

    def times(self, seats: int) -> int:
        return self.deals or seats

    def numbered(self, number: int) -> tuple[str, str]:
        return f"{self.id}{number}", f"{self.title} {number}"

    def deal(self, seating: Seating, rng: Random) -> Deal:
        seats = len(seating.scores)
        dealer = rng.randrange(seats) if seating.dealer is None else seating.dealer
        deck = rng.sample(DECK, len(DECK))
        hands = tuple(in_order(deck[(seat - dealer - 1) % seats :: seats]) for seat in range(seats))
        return Deal(hands=hands, dealer=dealer)

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        if len(deal.hands) != seats or deal.dealer not in range(seats) or deal.cards or deal.up:
            return f"it needs {seats} hands and a dealer from 0 to {seats - 1}"
        if sorted(card for hand in deal.hands for card in hand) != sorted(DECK):
            return "the hands must hold each of the 52 cards once"
        if max(map(len, deal.hands)) - min(map(len, deal.hands)) > 1:
            return "no hand can be more than one card longer than another"
        return None

    def open(self, deal: Deal, seating: Seating) -> Table:
        assert deal.dealer is not None
        seats = len(deal.hands)
        return Table(tuple(map(in_order, deal.hands)), deal.dealer, (deal.dealer + 1) % seats, (0,) * seats)

    def legal(self, table: Table) -> list[Move]:
        forced = self.forced(table)
        return [forced] if forced else [{"move": "play", "card": card} for card in table.hands[table.player]]

    def forced(self, table: Table) -> Move | None:
        hands, _, seat, _, _, wanted = table
        if wanted is None or seat is None:
            return None
        return {"move": "play", "card": wanted} if wanted in hands[seat] else PAY

    def refusal(self, table: Table, move: Move) -> Refusal | None:
        if move == PAY:
            return Refusal("must_play", "A player who can play must play, and may not pay.")
        if move["move"] != "play":
            return None
        if move["card"] not in table.hands[table.player]:
            return Refusal("not_held", "The player on turn does not hold that card.")
        return Refusal("not_next", "That is not the next card of the suit.")

    def apply(self, table: Table, move: Move, deal: Deal) -> Table:
        return self._played_on(table, [move], lambda hand: move["card"])

    def play_out(self, table: Table, deal: Deal, rng: Random) -> Table:
        return self._played_on(table, repeat(None), partial(_good_lead, rng=rng))

    def _played_on(self, table: Table, turns: Iterable[object], lead: Callable[[list[Card]], Card]) -> Table:
        """Takes so many turns, or until someone is out. Only a lead is a choice."""
        hands, passes, played = list(map(list, table.hands)), list(table.passes), list(table.played)
        seat, wanted, seats = table.player, table.wanted, len(hands)
        for _ in turns:
            hand = hands[seat]
            card = wanted or lead(hand)
            if card in hand:
                hand.remove(card)
                played.append(card)
                wanted = successor(card) if len(played) % len(RANKS) else None
                if not hand:
                    break
                if wanted is None or (self.play_on and wanted in hand):
                    continue
            else:
                passes[seat] += 1
            seat = (seat + 1) % seats
        turn = seat if hands[seat] else None
        return Table(tuple(map(tuple, hands)), table.dealer, turn, tuple(passes), tuple(played), wanted)

    def stakes(self, table: Table) -> tuple[Award, ...]:
        antes = [Award(seat, -self.ante, "ante") for seat in range(len(table.hands))] if self.ante else []
        return (*antes, *[Award(seat, -count * self.pay, "paid") for seat, count in enumerate(table.passes) if count])

    def awards(self, table: Table) -> tuple[Award, ...]:
        held = enumerate(table.hands) if self.card_left else ()
        charges = [Award(seat, -self.card_left * len(hand), "cards_left") for seat, hand in held if hand]
        return (*self.stakes(table), *charges, Award(self.winners(table)[0], self._final_pot(table), "pot"))

    def _final_pot(self, table: Table) -> int:
        return self._pot(table) + self.card_left * (len(DECK) - len(table.played))

    def _pot(self, table: Table) -> int:
        return self.ante * len(table.hands) + self.pay * sum(table.passes)

    def winners(self, table: Table) -> list[int]:
        return [seat for seat, hand in enumerate(table.hands) if not hand]

    def advise(self, table: Table, rng: Random) -> Move:
        return self.forced(table) or {"move": "play", "card": _good_lead(table.hands[table.player], rng)}

    def cues(self, table: Table, move: Move) -> list[str]:
        if move == PAY:
            return ["chip_paid"]
        cues = {"card_played": True, "suit_complete": table.wanted is None, "out_of_cards": table.turn is None}
        return [cue for cue, happened in cues.items() if happened]

    def tell(self, before: Table, move: Move, after: Table, voice: Voice) -> str:
        name = voice.names[before.player]
        if move == PAY:
            return f"{name} paid {voice.score(self.pay)}"
        return f"{name} {'played' if before.wanted else 'led'} the {voice.card(move['card'])}"

    def announcement(self, table: Table, voice: Voice) -> Announcement:
        if table.turn is None:
            return Announcement("out_of_cards", {"name": voice.names[self.winners(table)[0]]})
        name, wanted = voice.names[table.turn], table.wanted
        return (
            Announcement("play_or_pay", {"name": name, "card": voice.card(wanted)})
            if wanted
            else Announcement("lead", {"name": name})
        )

    def result(self, table: Table, voice: Voice) -> Announcement:
        pot = self.awards(table)[-1]
        return Announcement("takes_pot", {"name": voice.names[pot.seat], "money": voice.score(pot.amount)})

    def stake(self, table: Table, voice: Voice) -> str:
        return voice.say("stake_pot", money=voice.score(self._pot(table)))

    def pay_table(self, voice: Voice) -> list[PayLine]:
        charges = {"pass": self.pay, "ante": self.ante, "card_left": self.card_left}
        return [voice.pay_line(key, amount) for key, amount in charges.items() if amount]

    def hand(self, table: Table, seat: int, voice: Voice) -> HandView:
        return {"hand": [], "cards_left": len(table.hands[seat])}

    def own_hand(self, table: Table, seat: int) -> Sequence[Card]:
        return table.hands[seat]

    def detail(self, table: Table | None, seating: Seating, voice: Voice) -> RoundDetail:
        if table is None:
            assert seating.dealer is not None
            return {"deal": {"dealer": seating.dealer, "pot": 0, "suits": [], "wanted": None, "winner": None}}
        runs = [table.played[start : start + len(RANKS)] for start in range(0, len(table.played), len(RANKS))]
        suits: list[SuitProgress] = [{"suit": suit_of(run[0]), "ranks": [card[:-1] for card in run]} for run in runs]
        pot, winner = self._pot(table), self.winners(table)[0] if table.turn is None else None
        wanted: Face | None = None
        next_card: Figure = {"label": voice.words["board_wanted"], "text": voice.words["board_lead"]}
        if winner is not None:
            next_card["text"] = "–"
        elif table.wanted:
            wanted = {"rank": rank_of(table.wanted), "suit": suit_of(table.wanted)}
            next_card |= {"text": wanted["rank"], "suit": wanted["suit"]}
        return {
            "deal": {"dealer": table.dealer, "pot": pot, "suits": suits, "wanted": wanted, "winner": winner},
            "figures": [{"label": voice.words["board_pot"], "text": str(pot), "money": True}, next_card],
        }

    def rulebook(self, voice: Voice) -> Passage:
        steps = [
            "The first dealer is drawn at random and deals out all 52 cards, one at a time from their left, so some "
            "hands may be a card longer. Left is the next seat number.",
            "The player left of the dealer leads any card. That suit is built upward and round the corner (queen, "
            "king, ace, two) until all 13 are down.",
            "Turns pass to the left. A player who holds the next card must play it. Anyone else pays "
            f"{voice.score(self.pay)} into the pot.",
            "Whoever plays a suit’s thirteenth card at once leads any card of their own.",
            "The first player out of cards wins the deal and takes the pot. The deal passes to the left.",
        ]
        house_rules = [
            "A player goes on playing for as long as they hold the next card."
            if self.play_on
            else "A player plays one card a turn, even when they hold the next one too.",
            f"Everyone puts {voice.score(self.ante)} in the pot before each deal."
            if self.ante
            else "There is no ante.",
            f"When a player goes out, the others pay {voice.score(self.card_left)} into the pot for each card in hand."
            if self.card_left
            else "There is no charge for cards left in hand.",
            f"The players play {counted(self.deals, 'deal')}." if self.deals else "There is one deal for each player.",
        ]
        rows: list[tuple[str, ...]] = [(line["label"], line["text"]) for line in self.pay_table(voice)]
        return Passage(steps, house_rules, (PrizeTable(("Into the pot", "Costs"), rows),))

    def most(self, seats: int) -> int:
        # Every other player can be made to pay for each card that is not a lead.
        passes = (len(DECK) - len(SUITS)) * (seats - 1)
        return self.ante * (seats - 1) + self.pay * passes + self.card_left * (len(DECK) - len(DECK) // seats)

    def outcomes(self, table: Table, voice: Voice) -> list[Outcome]:
        width = 5 * (self.pay * ceil(len(table.hands) ** 2 / 16) + self.card_left)  # about eight bands
        least = self._final_pot(table) // width * width
        return [Outcome(least, str(least), f"{least} to {voice.score(least + width - 1)}")]
