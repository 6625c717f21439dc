"""The rules of the Royal Flush round."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import ClassVar, Final, Literal

from pydantic import Field

from games.cards import RANKS, STOP, SUITS, Card, Suit, naturals, suit_of
from games.engine.deals import Deal
from games.engine.moves import Choice, Move, MoveKind
from games.rounds.base import Id
from games.rounds.base.planning import Passage, PrizeTable, Staging
from games.rounds.base.play import Award, Seating
from games.rounds.base.presentation import Feat
from games.rounds.grid import TURN, Grid, GridRules
from games.rounds.royal_flush.consolation import GROUPS, Group, best_groups, groups_of_counts
from games.rounds.royal_flush.odds import RoyalOdds, Unseen, picks_to_come, without_royal
from games.rounds.royal_flush.tiers import Tier, tier_problems
from games.rounds.royal_flush.wording import WORDING
from games.shows.problems import Key, Problem, pay_table_problems
from games.shows.settings import Amount
from games.views.types import BonusView, Face, Figure, OddsView, PayLine, RoundDetail, WinningCard
from games.wording.prose import percent
from games.wording.voice import Announcement, Voice

ROYAL_RANKS: Final = RANKS[-5:]
ROYALS: Final = tuple(rank + suit for suit in SUITS for rank in ROYAL_RANKS)
_SUIT_NAMES: Final = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
_SUIT_BUTTONS: Final = tuple(Choice({"suit": suit}, name, key=suit) for suit, name in _SUIT_NAMES.items())

BonusEnding = Literal["royal_flush", "stop", "out_of_picks"]


@dataclass(frozen=True, slots=True)
class BonusGrid(Grid):
    seat: int
    trump: str | None = None
    ended: BonusEnding | None = None

    @property
    def picks(self) -> tuple[Card, ...]:
        return self.hand(self.seat)

    @property
    def royal_suit(self) -> str | None:
        return suit_of(self.picks[-1]) if self.ended == "royal_flush" else None


def _winning(card: Card, prize: int, voice: Voice) -> WinningCard:
    return {"rank": card[:-1], "suit": suit_of(card), "amount": prize, "text": voice.score(prize)}


class RoyalFlush(GridRules):
    moves: ClassVar = (
        MoveKind("trump", "Trump", reveals_card=False, payload={"suit": Suit}, choices=_SUIT_BUTTONS),
        TURN,
    )
    plays_as: ClassVar = ("bonus",)
    seats: ClassVar = range(2, 13)
    scene: ClassVar = "royal_flush"
    wording: ClassVar = WORDING
    shows_unpicked: ClassVar = True
    feat: ClassVar = Feat("fastest_royal_flush", unit="picks", fewest_first=True)
    presets: ClassVar = {"stop": "STOP", "top_prize": "The top prize"}

    kind: Literal["royal_flush"] = "royal_flush"
    id: Id = "bonus"
    stops: int = Field(1, ge=0, le=len(SUITS) - 1, strict=True, title="STOP cards", description="Each replaces an ace.")
    picks: int = Field(14, ge=len(ROYAL_RANKS), le=len(ROYALS), strict=True, title="Pick limit")
    trump_multiplier: int = Field(
        2, ge=1, le=100, strict=True, title="Trump multiplier", description="For a royal flush in the trump suit."
    )
    tiers: tuple[Tier, ...] = Field(
        min_length=1, max_length=len(ROYALS), title="Royal flush prizes", description="By the pick that completes it."
    )
    consolation: dict[Group, Amount] = Field(title="Consolation prizes", description="Without a royal flush.")
    show_odds: bool = Field(False, strict=True, title="Show live odds on the board")

    def deal(self, seating: Seating, rng: Random) -> Deal:
        missing = {"A" + suit for suit in rng.sample(SUITS, self.stops)}
        cards = [STOP if card in missing else card for card in ROYALS]
        rng.shuffle(cards)
        return Deal(tuple(cards))

    def misdeal(self, deal: Deal, seats: int) -> str | None:
        missing = set(ROYALS).difference(deal.cards)
        whole = len(deal.cards) == len(ROYALS) and len(missing) == deal.cards.count(STOP) == self.stops
        if whole and all(card.startswith("A") for card in missing) and not deal.up and not deal.hands:
            return None
        return f"it needs 10, J, Q, K and A of each suit, face down, with STOP in place of {self.stops} of the aces"

    def open(self, deal: Deal, seating: Seating) -> BonusGrid:
        return self._unplayed(seating)

    def _unplayed(self, seating: Seating) -> BonusGrid:
        assert seating.winner is not None
        return BonusGrid((None,) * len(ROYALS), ((),) * len(seating.scores), seating.winner, seating.winner)

    def legal(self, table: BonusGrid) -> list[Move]:  # type: ignore[override]
        if table.trump is None:
            return [{"move": "trump", "suit": suit} for suit in SUITS]
        return super().legal(table)

    def apply(self, table: BonusGrid, move: Move, deal: Deal) -> BonusGrid:
        if move["move"] == "trump":
            return replace(table, trump=move["suit"])
        slot = move["slot"]
        card = deal.cards[slot - 1]
        picks = (*table.picks, card)
        ended: BonusEnding | None = None
        if card == STOP:
            ended = "stop"
        elif all(rank + suit_of(card) in picks for rank in ROYAL_RANKS):
            ended = "royal_flush"
        elif len(picks) == self.picks:
            ended = "out_of_picks"
        seen, held = table.seen_with(slot, card), table.held_with(table.seat, slot)
        return replace(table, seen=seen, held=held, turn=None if ended else table.seat, ended=ended)

    def tier(self, pick: int) -> Tier:
        return next(tier for tier in self.tiers if tier.first_pick <= pick <= tier.last_pick)

    def royal_prize(self, pick: int, in_trump: bool) -> int:
        return self.tier(pick).pays * (self.trump_multiplier if in_trump else 1)

    def _groups(self, table: BonusGrid) -> tuple[Award, ...]:
        groups = best_groups(table.picks, self.consolation)
        return tuple(Award(table.seat, self.consolation[group], group) for group in groups)

    def awards(self, table: BonusGrid) -> tuple[Award, ...]:
        if table.ended != "royal_flush":
            return self._groups(table)
        in_trump = table.royal_suit == table.trump
        why = "royal_flush_in_trump" if in_trump else "royal_flush"
        return (Award(table.seat, self.royal_prize(len(table.picks), in_trump), why),)

    def _prize(self, table: BonusGrid) -> int:
        return sum(award.amount for award in self.awards(table))

    def _wanted(self, table: BonusGrid) -> dict[str, list[str]]:
        """The ranks that each suit still needs, for the suits that the player cannot yet rule out."""
        turned = set(table.picks)
        wanted = {suit: [rank for rank in ROYAL_RANKS if rank + suit not in turned] for suit in SUITS}
        # Once every other ace has been seen, the rest are known to be the ones that STOP replaced.
        no_aces = sum("A" in ranks for ranks in wanted.values()) == self.stops
        return {suit: ranks for suit, ranks in wanted.items() if not (no_aces and "A" in ranks)}

    def _earliest(self, table: BonusGrid) -> dict[str, int]:
        """The earliest pick on which each suit can be complete, for those that can be within the pick limit."""
        if table.ended:
            return {table.royal_suit: len(table.picks)} if table.royal_suit else {}
        picks = {suit: len(table.picks) + len(ranks) for suit, ranks in self._wanted(table).items()}
        return {suit: pick for suit, pick in picks.items() if pick <= self.picks}

    def _one_away(self, table: BonusGrid) -> dict[Card, int]:
        """The cards that would complete a royal flush on the next pick, with their prizes, best first."""
        if table.ended:
            return {}
        short = [(ranks[0], suit) for suit, ranks in self._wanted(table).items() if len(ranks) == 1]
        short.sort(key=lambda card: card[1] != table.trump)
        return {rank + suit: self.royal_prize(len(table.picks) + 1, suit == table.trump) for rank, suit in short}

    def hangs_on_next_pick(self, table: BonusGrid) -> int:
        return max(self._one_away(table).values(), default=0)

    def winners(self, table: BonusGrid) -> list[int]:
        return [table.seat]

    def cues(self, table: BonusGrid, move: Move) -> list[str]:  # type: ignore[override]
        if move["move"] == "trump":
            return ["trump_named"]
        return ["card_turned", table.ended] if table.ended else ["card_turned"]

    def tell(self, before: Grid, move: Move, after: Grid, voice: Voice) -> str:
        if move["move"] == "trump":
            return f"{voice.names[before.player]} named {voice.say('suit_' + move['suit'])} as trump"
        return super().tell(before, move, after, voice)

    def announcement(self, table: BonusGrid, voice: Voice) -> Announcement:
        name = voice.names[table.seat]
        if table.ended:
            suit = voice.words.get(f"suit_{table.royal_suit}")
            return Announcement(table.ended, {"name": name, "money": voice.score(self._prize(table)), "suit": suit})
        if table.trump is None:
            return Announcement("trump", {"name": name})
        pick = {"name": name, "pick": len(table.picks) + 1, "picks": self.picks}
        for card, prize in self._one_away(table).items():
            return Announcement("one_away", {**pick, "card": voice.card(card), "money": voice.score(prize)})
        return Announcement("pick", pick)

    def result(self, table: BonusGrid, voice: Voice) -> Announcement:
        return Announcement("bonus_result", {"name": voice.names[table.seat], "money": voice.score(self._prize(table))})

    def blurb(self, voice: Voice) -> str:
        return voice.say("blurb_royal_flush", picks=self.picks)

    def stake(self, table: BonusGrid, voice: Voice) -> str:
        earliest = self._earliest(table)
        if table.ended:
            return ""
        if not earliest:
            return voice.say("stake_no_royal_flush", money=voice.score(self._prize(table)))
        # Before trump is named, every suit is alike.
        trump_pick = earliest.pop(table.trump, None) if table.trump else len(ROYAL_RANKS)
        plain = voice.score(self.royal_prize(min(earliest.values()), False)) if earliest else None
        trump = voice.score(self.royal_prize(trump_pick, True)) if trump_pick else None
        if plain and trump:
            return voice.say("stake_royal_flush", money=plain, trump_money=trump)
        return voice.say("stake_one_royal_flush", money=plain or trump)

    def pay_table(self, voice: Voice) -> list[PayLine]:
        return [voice.pay_line(group, self.consolation[group]) for group in GROUPS if group in self.consolation]

    def _ladder(self, voice: Voice) -> list[PayLine]:
        return [
            {
                "key": tier.key,
                "label": voice.say(
                    "tier_one" if tier.first_pick == tier.last_pick else "tier_range",
                    first=tier.first_pick,
                    last=tier.last_pick,
                ),
                "text": voice.score(self.royal_prize(tier.last_pick, False)),
                "trump_text": voice.score(self.royal_prize(tier.last_pick, True)),
            }
            for tier in sorted(self.tiers, key=lambda tier: tier.first_pick)
        ]

    def detail(self, table: BonusGrid | None, seating: Seating, voice: Voice) -> RoundDetail:
        table = table or self._unplayed(seating)
        picks, groups, prize = table.picks, self._groups(table), self._prize(table)
        turned, earliest = set(naturals(picks)), self._earliest(table)
        consolation = sum(award.amount for award in groups)
        bonus: BonusView = {
            "seat": table.seat,
            "trump": table.trump,
            "picks_used": len(picks),
            "picks_left": self.picks - len(picks),
            "ranks": list(ROYAL_RANKS),
            "suits": [{"suit": suit, "ranks": [r for r in ROYAL_RANKS if r + suit in turned]} for suit in SUITS],
            "ladder": voice.once(self._ladder),
            "tier": self.tier(min(earliest.values())).key if earliest else None,
            "consolation": consolation,
            "consolation_text": voice.score(consolation),
            "consolation_name": " + ".join(voice.words[f"pays_{award.why}"] for award in groups),
            "ended": table.ended,
            "royal_suit": table.royal_suit,
            "prize": prize,
            "prize_text": voice.score(prize),
        }
        if winning := self._one_away(table):
            bonus["one_away"] = [_winning(card, prize, voice) for card, prize in winning.items()]
        figures: list[Figure] = [
            {"label": voice.words["board_trump"], "text": "" if table.trump else "–", "suit": table.trump},
            {"label": voice.words["board_picks_left"], "text": str(bonus["picks_left"])},
            {"label": voice.words["board_consolation"], "text": bonus["prize_text"], "money": True},
        ]
        detail: RoundDetail = {"bonus": bonus, "figures": figures}
        if self.show_odds and (odds := self.odds(table)):
            detail["odds"] = odds
        return detail

    def explain(self, table: BonusGrid, why: str, voice: Voice) -> str:
        if not why.startswith("royal_flush"):
            return ""
        suit, trump = (voice.words[f"suit_{suit}"] for suit in (table.royal_suit, table.trump))
        pick = len(table.picks)
        text = f"{suit}, on pick {pick}, with {trump} as trump"
        if table.royal_suit != table.trump:
            return text
        return f"{text} ({self.trump_multiplier} times {voice.score(self.tier(pick).pays)})"

    def feat_count(self, table: BonusGrid) -> int | None:
        return len(table.picks) if table.ended == "royal_flush" else None

    def odds(self, table: BonusGrid) -> OddsView | None:
        if table.ended:
            return None
        turned = set(table.picks)
        unseen = {suit: [rank for rank in ROYAL_RANKS if rank + suit not in turned] for suit in SUITS}
        suits = [Unseen(len(ranks), "A" in ranks) for ranks in unseen.values()]
        chance = sum([pick.royal / pick.out_of for pick in picks_to_come(suits, self.stops, self.picks - len(turned))])
        needs: list[Face] = [{"rank": card[:-1], "suit": suit_of(card)} for card in self._one_away(table)]
        return {"royal": chance, "word": "odds", "text": percent(chance), "needs": needs}

    def problems(self) -> Iterator[Problem]:
        rising = list(reversed(GROUPS))
        for problem in pay_table_problems(dict(self.consolation.items()), rising, rising):
            yield problem.under("consolation")
        for problem in tier_problems(self.tiers, self.picks, max(self.consolation.values(), default=0)):
            yield problem.under("tiers")

    def exact_odds(self) -> RoyalOdds:
        course = list(picks_to_come([Unseen(len(ROYAL_RANKS), True)] * len(SUITS), self.stops, self.picks))
        royal = {number: Fraction(pick.royal, pick.out_of) for number, pick in enumerate(course, 1)}
        royal = {pick: chance for pick, chance in royal.items() if pick >= len(ROYAL_RANKS)}
        prizes: dict[int, Fraction] = defaultdict(Fraction)
        for pick, chance in royal.items():
            # Trump is named before any card is seen, so a royal flush is as likely in one suit as another.
            for suit in SUITS:
                prizes[self.royal_prize(pick, suit == SUITS[0])] += chance / len(SUITS)
        for counts, chance in without_royal(len(SUITS), self.stops, self.picks).items():
            groups = groups_of_counts(counts, tuple(self.consolation.items()))
            prizes[sum(self.consolation[group] for group in groups)] += chance
        stop = sum((Fraction(pick.stop, pick.out_of) for pick in course), Fraction())
        possible = {prize: prizes[prize] for prize in sorted(prizes) if prizes[prize]}
        return RoyalOdds(possible, royal, stop, Fraction(course[-1].going, course[-1].out_of))

    def most(self, seats: int) -> int:
        return max(self.exact_odds().prizes)

    def prizes(self) -> dict[Key, int]:
        tiers: dict[Key, int] = {("tiers", at, "pays"): tier.pays for at, tier in enumerate(self.tiers)}
        return tiers | {("consolation", group): amount for group, amount in self.consolation.items()}

    def prize_name(self, key: Key, voice: Voice) -> str:
        if not isinstance(key[1], int):
            return super().prize_name(key, voice)
        return next(line["label"] for line in self._ladder(voice) if line["key"] == self.tiers[int(key[1])].key)

    def rulebook(self, voice: Voice) -> Passage:
        aces = "one ace" if self.stops == 1 else f"{self.stops} aces"
        steps = [
            f"The grid has {len(ROYALS)} face-down cards: the ten, jack, queen, king and ace of each suit"
            + (f", with {aces} replaced by STOP." if self.stops else "."),
            f"The winner of the match names a trump suit, then turns one card at a time, {self.picks} at most.",
            f"The round ends on the first royal flush (all five cards of one suit){', on STOP' if self.stops else ''} "
            f"or after pick {self.picks}. A royal flush completed on the last pick wins.",
            "Without a royal flush, the cards turned so far are paid for their matching ranks.",
        ]
        secret = (
            f"The choice of {aces} for STOP to replace is random and stays secret, so the trump suit may be one that "
            "cannot be completed."
        )
        house_rules = [
            *([secret] if self.stops else []),
            "Without a royal flush, each card counts once, in the grouping that pays most.",
            f"Trump multiplies a royal flush by {self.trump_multiplier}, and nothing else. A royal flush is paid in "
            "place of any matching ranks.",
        ]
        ladder: list[tuple[str, ...]] = [(row["label"], row["text"], row["trump_text"]) for row in self._ladder(voice)]
        groups: list[tuple[str, ...]] = [(line["label"], line["text"]) for line in self.pay_table(voice)]
        tables = PrizeTable(("Royal flush", "Pays", "In trump"), ladder), PrizeTable(("Otherwise", "Pays"), groups)
        return Passage(steps, house_rules, tables)

    def rare_moments(self) -> list[str]:
        return ["stop", "top_prize"] if self.stops else ["top_prize"]

    def stage(self, moment: str, deal: Deal) -> Staging:
        trump = next(suit for suit in SUITS if "A" + suit in deal.cards)
        first = [rank + trump for rank in ROYAL_RANKS]
        if moment == "stop":
            # A pair on the way, so that there is a consolation prize to rehearse too.
            first[-2:] = [next(ROYAL_RANKS[0] + suit for suit in SUITS if suit != trump), STOP]
        rest = list(deal.cards)
        for card in first:
            rest.remove(card)
        moves: list[Move] = [{"move": "trump", "suit": trump}]
        moves += [{"move": "turn", "slot": slot} for slot in (1, 2, 3, 4, 5)]
        ending = "STOP" if moment == "stop" else "a royal flush in the trump suit"
        return Staging(Deal((*first, *rest)), moves[:-2], moves[-2:], f"Turn card 4, then card 5: {ending}.")
