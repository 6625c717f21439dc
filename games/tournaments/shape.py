"""Who meets whom in a knockout. It is settled when the tournament is made, and stored with it."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Final, NamedTuple

from games.wording.voice import Voice

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 128
USUAL_TABLE: Final = 6


class Source(NamedTuple):
    """Who takes a seat: a seed, or the winner of an earlier match. The other is 0."""

    seed: int
    match: int


class Match(NamedTuple):
    number: int  # in the order of play, from 1
    stage: int  # from 1
    sources: tuple[Source, ...]  # the best seed first


class _Table(NamedTuple):
    stage: int
    members: tuple["_Table | int", ...]


def knockout(entrants: int, fewest: int, table_size: int) -> tuple[Match, ...]:
    """Each match seats at least `fewest`, and no more than `table_size` wherever the numbers allow."""
    field: list[_Table | int] = list(range(1, entrants + 1))
    stage = 0
    while len(field) > 1:
        stage += 1
        groups = _snaked(field, _tables_for(len(field), fewest, table_size))
        field = [_Table(stage, group) if group[1:] else group[0] for group in groups]  # Alone at a table is a bye.
    tables = sorted(_top_to_bottom(field[0]), key=lambda table: table.stage)
    numbers = {table: number for number, table in enumerate(tables, 1)}

    def source(member: _Table | int) -> Source:
        return Source(member, 0) if isinstance(member, int) else Source(0, numbers[member])

    return tuple(Match(numbers[table], table.stage, tuple(map(source, table.members))) for table in tables)


def _tables_for(players: int, fewest: int, table_size: int) -> int:
    if table_size == 2:  # A power of two go through, so every bye is in the first stage.
        return 1 << ((players - 1).bit_length() - 1)
    if players <= table_size or players < fewest * fewest:  # The winners must be enough for a table of their own.
        return 1
    return max(fewest, min(ceil(players / table_size), players // fewest))


def _snaked(field: Sequence[_Table | int], tables: int) -> list[tuple[_Table | int, ...]]:
    """Deals the best seeds to different tables, and the next best back the other way."""
    dealt: list[list[_Table | int]] = [[] for _ in range(tables)]
    for rank, member in enumerate(field):
        lap, at = divmod(rank, tables)
        dealt[tables - 1 - at if lap % 2 else at].append(member)
    return list(map(tuple, dealt))


def _top_to_bottom(member: _Table | int) -> list[_Table]:
    if isinstance(member, int):
        return []
    return [*(table for inner in member.members for table in _top_to_bottom(inner)), member]


def still_in(matches: Sequence[Match], stage: int) -> int:
    """How many have yet to go out when a stage begins."""
    return 1 + sum(len(match.sources) - 1 for match in matches if match.stage >= stage)


def places(matches: Sequence[Match]) -> dict[int, int]:
    """Each finishing place, with how many share it. Those who go out at one stage are level, except in the final."""
    *earlier, final = matches
    shared: Counter[int] = Counter()
    for match in reversed(earlier):
        shared[match.stage] += len(match.sources) - 1
    own = dict.fromkeys(range(1, len(final.sources) + 1), 1)
    return own | {still_in(matches, stage + 1) + 1: count for stage, count in shared.items()}


def most_prizes(matches: Sequence[Match], prizes: dict[int, int]) -> int:
    """Equal scores in the final share the better place, so each of its losers may get any prize above their own."""
    finalists = len(matches[-1].sources)
    most = {place: max(prizes.get(better, 0) for better in range(2, place + 1)) for place in range(2, finalists + 1)}
    return sum((prizes | most).get(place, 0) * count for place, count in places(matches).items())


def _stage_key(matches: Sequence[Match], stage: int) -> str:
    to_go, at_tables = matches[-1].stage - stage, len(matches[-1].sources) > 2
    if to_go and stage == 1 and (at_tables or to_go > 2):
        return "heat"
    return ("final", "semi_final", "quarter_final")[to_go] if to_go < 3 else "last"


def stage_title(matches: Sequence[Match], stage: int, voice: Voice) -> str:
    """Such as “Semi-finals”."""
    return voice.say(f"stages_{_stage_key(matches, stage)}", count=still_in(matches, stage))


def match_title(matches: Sequence[Match], match: Match, voice: Voice) -> str:
    """Such as “Semi-final 2”."""
    first = next(other.number for other in matches if other.stage == match.stage)
    key, count = _stage_key(matches, match.stage), still_in(matches, match.stage)
    return voice.say(f"stage_{key}", count=count, number=match.number - first + 1)
