"""A show: everything that its file decides."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from games.rounds.base import RoundRules
from games.rounds.registry import kinds_for, standard_wording
from games.shows.look import OwnLook
from games.shows.plan import CLOSING, INTRO, WINNER, PlacedBreak, Plan, seconds_in
from games.shows.problems import Key
from games.shows.settings import Amount, Label, Settings, Slug
from games.views.types import MoneyStyle, Part
from games.wording.voice import Voice


class Money(Settings):
    currency: Annotated[str, StringConstraints(pattern=r"^([A-Z]{3}|points)$")] = Field(
        "USD",
        title="Currency",
        json_schema_extra={"picker": "currency", "wanted": 'a code in capitals, such as "USD" or "EUR", or "points"'},
    )
    locale: Annotated[str, StringConstraints(max_length=20)] = Field(
        "en_US", title="Write amounts as they do in", json_schema_extra={"picker": "locale"}
    )
    template: Annotated[str, StringConstraints(max_length=40)] = Field(
        "", title="Your own unit", description="Such as “{amount} house points”, with the currency set to points."
    )
    real_money: bool = Field(
        False,
        strict=True,
        title="That unit is real money",
        description="Such as “{amount} bucks”. Winners are then owed that much in the currency.",
    )


class Chips(Settings):
    """With this section the rounds pay chips, not money."""

    start: Amount = Field(100, title="Starting stack")
    value: Amount = Field(
        0,
        title="Value of a chip",
        description="Won for each chip above the starting stack.",
        json_schema_extra={"money": True},
    )


class Fixture(NamedTuple):
    """A place in the running order."""

    id: str
    title: str
    part: Part
    rules: RoundRules


def fixture(rules: RoundRules, part: Part, number: int = 1) -> Fixture:
    return Fixture(*rules.numbered(number), part, rules)


class Show(Settings):
    title: Label = Field(title="Title")
    theme: Slug = Field(
        "modern",
        title="Theme",
        json_schema_extra={"picker": "theme", "wanted": 'the name of a theme’s folder, such as "modern"'},
    )
    logo: Annotated[str, StringConstraints(max_length=80, pattern=r"^\w[\w.-]*$")] | None = Field(
        None, title="Logo", json_schema_extra={"picker": "logo", "wanted": "the name of a file in the logos folder"}
    )
    win_limit: int = Field(
        0,
        ge=0,
        le=10_000,
        strict=True,
        title="Win limit",
        description="A champion retires after this many wins. 0 is no limit.",
        json_schema_extra={"house_rule": True},
    )
    money: Money = Field(Money(), title="Money")
    chips: Chips | None = Field(None, title="Chips", description="With chips, the rounds pay chips in place of money.")
    rounds: tuple[Annotated[RoundRules, kinds_for("match")], ...] = Field(min_length=1, max_length=12, title="Rounds")
    tiebreak: Annotated[RoundRules, kinds_for("tiebreak", "tiebreak")] | None = Field(
        None, title="Tie-break", description="Without one, the last round is played again while the lead is shared."
    )
    bonus: Annotated[RoundRules, kinds_for("bonus", "royal_flush")] | None = Field(
        None, title="Bonus round", description="Played by the winner of the match."
    )
    plan: Plan = Field(Plan(), title="Run of show", json_schema_extra={"file_only": True})
    look: OwnLook = Field(OwnLook(), title="Look", json_schema_extra={"file_only": True})
    wording: dict[str, Annotated[str, StringConstraints(max_length=300)]] = Field(default_factory=dict, title="Wording")

    def parts(self) -> list[tuple[Key, RoundRules]]:
        """Every round's rules, with where the file has them."""
        match: list[tuple[Key, RoundRules]] = [(("rounds", at), rules) for at, rules in enumerate(self.rounds)]
        return match + [((key,), rules) for key, rules in (("tiebreak", self.tiebreak), ("bonus", self.bonus)) if rules]

    def segments(self) -> dict[str, str]:
        """The title of each part of the programme that can be timed or given a graphic, by id. The breaks are last."""
        return {
            INTRO: "Introduction",
            **{rules.id: rules.title for rules in (*self.rounds, self.tiebreak) if rules},
            WINNER: "The winner",
            **({self.bonus.id: self.bonus.title} if self.bonus else {}),
            CLOSING: "Closing",
            **{f"break{number}": f"Break {number}" for number in range(1, len(self.plan.breaks) + 1)},
        }

    def timed_segments(self) -> dict[str, str]:
        """Those that a plan gives a time. A break has its own, and a tie-break cannot be foreseen."""
        timed = {INTRO, WINNER, CLOSING, *(rules.id for key, rules in self.parts() if key != ("tiebreak",))}
        return {segment: title for segment, title in self.segments().items() if segment in timed}

    def breaks(self, seats: int) -> dict[str, PlacedBreak]:
        """By the id of the round, or other segment, that each follows.

        The breaks after a round that is played several times are spread evenly between its playings. Where there are
        too few playings for that, the spare breaks are left out.
        """
        placed: dict[str, PlacedBreak] = {}
        for at, planned in enumerate(self.plan.breaks):
            after = planned.after
            if rules := next((rules for rules in self.rounds if rules.id == after), None):
                kin = [place for place, other in enumerate(self.plan.breaks) if other.after == after]
                share = (kin.index(at) + 1) / (len(kin) + 1)
                after = rules.numbered(max(1, int(share * rules.times(seats) + 0.5)))[0]
            placed.setdefault(after, PlacedBreak(f"break{at + 1}", f"Break {at + 1}", seconds_in(planned.length)))
        return placed

    def with_deals(self, deals: int) -> "Show":
        """The show with another number of deals, in each round that has that setting."""
        rounds = [rules.model_copy(update={"deals": deals}) if rules.has_deals else rules for rules in self.rounds]
        return self.model_copy(update={"rounds": tuple(rounds)})

    @cached_property
    def seats(self) -> range:
        """How many players every round can take."""
        ranges = [rules.seats for _, rules in self.parts()]
        return range(max(seats.start for seats in ranges), min(seats.stop for seats in ranges))

    @property
    def stack(self) -> int:
        """Everyone's score at the start."""
        return self.chips.start if self.chips else 0

    def winnings(self, score: int) -> int:
        """What a final score is worth in the show's currency."""
        return self.chips.value * max(0, score - self.chips.start) if self.chips else score

    def worth(self, gain: int) -> int:
        """What a gain in score costs the show, for a player who is not behind."""
        return self.winnings(self.stack + gain)

    def upper_bound(self, seats: int) -> int:
        """The most that an episode can cost, with no round played again."""
        rounds = sum(rules.most(seats) * rules.times(seats) for rules in self.rounds)
        return self.worth(rounds + (self.bonus.most(seats) if self.bonus else 0))

    def prizes(self) -> dict[Key, int]:
        """The amounts that are money."""
        if self.chips:
            return {("chips", "value"): self.chips.value}
        paying = [(key, rules) for key, rules in self.parts() if key != ("tiebreak",)]
        return {(*key, *own): amount for key, rules in paying for own, amount in rules.prizes().items()}

    def match(self, seats: int) -> Iterator[Fixture]:
        """The rounds that every episode plays."""
        for rules in self.rounds:
            for number in range(1, rules.times(seats) + 1):
                yield fixture(rules, "match", number)

    def decider(self, seats: int, number: int) -> Fixture:
        """The nth round played because the lead is shared."""
        if self.tiebreak:
            return fixture(self.tiebreak, "tiebreak", number)
        return fixture(self.rounds[-1], "match", self.rounds[-1].times(seats) + number)

    def voice(self, names: Sequence[str] = ()) -> Voice:
        money = self.money
        style: MoneyStyle = {"currency": money.currency, "locale": money.locale, "template": money.template}
        return Voice(standard_wording() | self.wording, style, self.chips is not None, names)
