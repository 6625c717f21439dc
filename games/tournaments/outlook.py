"""How long a tournament will take, and what it can cost."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from games.programme.forecast import Pace, estimate
from games.shows.show import Show
from games.tournaments.shape import Match, most_prizes

CHANGEOVER: Final = 60_000  # between one match and the next


class Outlook(NamedTuple):
    minutes: int
    most_in_matches: Mapping[str, int]  # by currency, with no round played again
    most_in_prizes: int


def outlook(matches: Sequence[Match], stages: Sequence[tuple[Show, Pace]], prizes: dict[int, int]) -> Outlook:
    time, most = CHANGEOVER * (len(matches) - 1), Counter[str]()
    for (stage, seats), count in Counter((match.stage, len(match.sources)) for match in matches).items():
        show, pace = stages[stage - 1]
        each = estimate(show, seats, pace)
        time += count * (each.programme + each.breaks)
        most[show.money.currency] += count * show.upper_bound(seats)
    return Outlook(round(time / 60_000), +most, most_prizes(matches, prizes))
