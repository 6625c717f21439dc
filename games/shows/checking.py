"""Whether a show makes sense. Every show that passes can be played to its end.

The checks are not part of `Show`, so that a stricter check in a later release cannot stop an old log from opening.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Final

from babel import Locale, UnknownLocaleError
from babel.numbers import is_currency
from pydantic import ValidationError

from games.rounds.registry import standard_wording
from games.shows.plan import CLOSING, INTRO, WINNER
from games.shows.problems import Key, Problem, key_text
from games.shows.schema_problems import schema_problems, unknown_key
from games.shows.settings import MOST_WINNINGS
from games.shows.show import Money, Show
from games.wording.lines import SPEAKERS
from games.wording.money import POINTS, names_currency
from games.wording.prose import listed
from games.wording.voice import BLANK

# How many repeats of the last round, played to break a tie, are checked for an id that clashes.
_REPLAYS: Final = 100


def examine(settings: Mapping[str, Any]) -> tuple[Show | None, list[Problem]]:
    """The show, if the settings have the shape of one, and all that is wrong with it."""
    try:
        show = Show.model_validate(settings)
    except ValidationError as error:
        return None, schema_problems(Show, error)
    problems = [
        *(list(_money(show.money)) or _unit(show)),
        *_running_order(show),
        *_ids(show),
        *_plan(show),
        *_wording(show.wording),
    ]
    problems += [problem.under(*key) for key, rules in show.parts() for problem in rules.problems()]
    return show, problems or list(_too_rich(show))


def _too_rich(show: Show) -> Iterator[Problem]:
    """Prizes in money have a limit each. Chips are multiplied by their value, which could pass what can be stored."""
    if show.chips and show.chips.value and (most := max(map(show.upper_bound, show.seats))) > MOST_WINNINGS:
        fault = f"An episode could pay {most:,}, and the most that can be recorded is {MOST_WINNINGS:,}."
        yield Problem(("chips", "value"), fault, "Lower the value of a chip, or the chips that are played for.")


def _money(money: Money) -> Iterator[Problem]:
    if money.currency != POINTS and not is_currency(money.currency):
        fix = "Use a code such as USD, EUR or GBP, or “points”."
        yield Problem(("money", "currency"), f"There is no currency with the code {money.currency}.", fix)
    try:
        Locale.parse(money.locale)
    except (ValueError, UnknownLocaleError):
        fix = "Give a language and a country, joined by an underscore, such as en_GB or de_DE."
        yield Problem(("money", "locale"), f"“{money.locale}” is not a known way of writing amounts.", fix)
    if money.template and "{amount}" not in money.template:
        yield Problem(("money", "template"), "This has no place for the amount.", "Put {amount} where it goes.")


def _unit(show: Show) -> Iterator[Problem]:
    """The ledger goes by the currency, whatever the template says. If the two may differ, only the producer knows."""
    money = show.money
    if not money.template or money.currency == POINTS or money.real_money or not show.worth(1):
        return
    if not names_currency(money.template, money.currency, money.locale):
        fault = f"Is “{show.voice().money(500)}” real money? The ledger would book it as 500 {money.currency} owed."
        fix = 'If it is not, set the currency to "points". If it is, turn on real_money: “That unit is real money”.'
        yield Problem(("money", "template"), fault, fix)


def _running_order(show: Show) -> Iterator[Problem]:
    first = show.rounds[0]
    for key, rules in show.parts():
        if not set(rules.seats) & set(first.seats):
            fault = f"{rules.title} takes {rules.players()} players, and {first.title} takes {first.players()}."
            yield Problem(key, fault, "Remove one of them.")
        if rules.needs_chips and not show.chips:
            fault = f"In {rules.title} players pay in, which would leave them owing real money."
            yield Problem(("chips",), fault, "Play for chips: add a [chips] section.")
    if show.tiebreak is None:
        yield from (problem.under("rounds", len(show.rounds) - 1) for problem in show.rounds[-1].deadlocks())


def _ids(show: Show) -> Iterator[Problem]:
    owners: dict[str, Key] = {}
    for key, rules in show.parts():
        replays = _REPLAYS if rules is show.rounds[-1] and show.tiebreak is None else 0
        ids = [rules.numbered(number + 1)[0] for number in range(rules.times(rules.seats[-1]) + replays)]
        clash = next((round_id for round_id in ids if round_id in owners), None)
        if clash:
            fault = f"“{clash}” is also the id of {key_text(owners[clash])}."
            yield Problem((*key, "id"), fault, "Give each round an id of its own.")
        owners |= dict.fromkeys(ids, key)


def unplanned(settings: Mapping[str, Any]) -> Show | None:
    """The show without its plan, which may be at fault. None if the rest cannot be played."""
    show, problems = examine({key: value for key, value in settings.items() if key != "plan"})
    return None if problems else show


def _plan(show: Show) -> Iterator[Problem]:
    plan = show.plan
    if not (plan.times or plan.breaks):
        return
    if len(show.segments()) < len(show.parts()) + len(plan.breaks) + len((INTRO, WINNER, CLOSING)):
        fault = "A round has the id of another segment: intro, winner, closing, or a break."
        yield Problem(("plan",), fault, "Give the round another id.")
    for segment in sorted(plan.times.keys() - show.timed_segments().keys()):
        yield unknown_key(("plan", "times", segment), list(show.timed_segments()))
    places = [segment for segment in show.timed_segments() if segment != CLOSING]
    repeated = [rules.id for rules in show.rounds if rules.has_deals]
    for at, planned in enumerate(plan.breaks):
        key = ("plan", "breaks", at, "after")
        if planned.after not in places:
            yield Problem(key, f"A break cannot follow “{planned.after}”.", f"Choose {listed(places, 'or')}.")
        elif planned.after not in repeated and any(other.after == planned.after for other in plan.breaks[:at]):
            yield Problem(key, "Another break is there already.", "Move this one, or make that one longer.")


@cache
def blanks_of(key: str) -> list[str]:
    """The blanks that a line of the wording may use: those of any standard line for the same announcement."""
    family, _, announcement = key.partition("_")
    related = [f"{speaker}_{announcement}" for speaker in SPEAKERS] if family in SPEAKERS else [key]
    if family == "hand":  # Languages differ in whether a pair takes the singular or the plural.
        related = [other for other in standard_wording() if other.startswith("hand_")]
    return sorted({blank for other in related for blank in BLANK.findall(standard_wording()[other])})


def _wording(wording: Mapping[str, str]) -> Iterator[Problem]:
    standard = standard_wording()
    for key, line in wording.items():
        if key not in standard:
            yield unknown_key(("wording", key), list(standard))
            continue
        known = blanks_of(key)
        fix = f"This line can use {listed(f'{{{blank}}}' for blank in known)}." if known else "This line has no blanks."
        strange = [blank for blank in BLANK.findall(line) if blank not in known]
        if strange:
            yield Problem(("wording", key), f"Nothing fills the blank {{{strange[0]}}}.", fix)
        elif set(BLANK.sub("", line)) & set("{}"):
            yield Problem(("wording", key), "A curly bracket is not part of a blank.", fix)
