"""The run of show that one button plans: 22 or 44 minutes, with the breaks that make it a half hour or an hour."""

from collections import Counter
from typing import Final

from games.programme.forecast import moves_in
from games.shows.plan import CLOSING, INTRO, WINNER, Break, Plan, length_text
from games.shows.show import Show

STANDARD_BREAKS: Final = {22: 3, 44: 5}  # how many, by the programme's minutes
_STANDARD_TIMES: Final = {INTRO: 90, WINNER: 30, CLOSING: 30}  # seconds, in 22 minutes


def standard_plan(show: Show, minutes: int) -> Plan:
    """The rounds share the time by how many moves they take. With its breaks it fills 30 or 60 minutes."""
    seats = show.seats[0]
    times = {segment: seconds * minutes // 22 for segment, seconds in _STANDARD_TIMES.items()}
    played = [*show.rounds, *([show.bonus] if show.bonus else [])]
    weights = {rules.id: moves_in(rules, seats) * rules.times(seats) for rules in played}
    if show.bonus:  # Its few moves are the slowest of the show.
        weights[show.bonus.id] *= 2
    shared = minutes * 60 - sum(times.values())
    times |= {segment: shared * weight // sum(weights.values()) // 5 * 5 for segment, weight in weights.items()}
    times[max(weights, key=weights.__getitem__)] += minutes * 60 - sum(times.values())
    places = sorted(_best_places(show, STANDARD_BREAKS[minutes]), key=list(show.timed_segments()).index)
    each, spare = divmod(minutes * 60 * 8 // 22 // 10, len(places))
    breaks = [Break(after=after, length=length_text((each + (at < spare)) * 10)) for at, after in enumerate(places)]
    in_order = {segment: length_text(times[segment]) for segment in show.timed_segments()}
    return Plan(length=length_text(minutes * 60), times=in_order, breaks=tuple(breaks))


def free_place(show: Show, taken: list[str]) -> str:
    """The best place for one more break."""
    free = Counter(_best_places(show, len(taken) + 1)) - Counter(taken)
    return next(iter(free), INTRO)


def _best_places(show: Show, count: int) -> list[str]:
    """Before the bonus, between rounds, between deals, and only then at either end."""
    between = [rules.id for rules in show.rounds[:-1]]
    deals = [rules.id for rules in show.rounds if rules.has_deals] * count
    last = show.bonus.id if show.bonus else show.rounds[-1].id
    # Three players' deals leave two gaps, and a break that has no gap is left out.
    ranked = [*([WINNER] if show.bonus else []), *between, *deals[:2], INTRO, *deals[2:], last]
    return ranked[:count]
