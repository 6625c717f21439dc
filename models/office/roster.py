"""Finding, editing and merging contestants."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, Select, func, select

from games.refusal import BadInput, Refusal
from models.database.settings import note_in_journal
from models.database.tables import (
    attendance,
    challengers,
    championship_changes,
    contestants,
    entrants,
    episodes,
    seats,
)
from models.office.history import COUNTS, REAL, aired, latest_episode, named
from models.office.people import (
    FIELDS,
    LISTED,
    Details,
    details_of,
    find_person,
    find_unmerged,
    save_person,
    searchable,
)
from models.photos import merge_photos
from models.seasons.spans import Season, within
from models.tournaments.absences import check_not_both_in

_BLANK: Final = dict.fromkeys(FIELDS, "")


class Career(NamedTuple):
    appearances: int
    wins: int
    totals: dict[str, int]  # by currency


def matching(words: str) -> Select[Any]:
    """Those called exactly that come first, then those whose name starts with it."""
    typed = func.lower(words.strip())
    exactly = (func.lower(contestants.c.name) == typed) | (func.lower(contestants.c.on_air_name) == typed)
    starts = func.instr(contestants.c.search, searchable(words.strip())) == 1
    found = select(contestants).where(LISTED, ~contestants.c.erased, named(words))
    best = (exactly.desc(), starts.desc()) if words.strip() else ()
    return found.order_by(*best, contestants.c.search, contestants.c.id)


def roster_size(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(contestants).where(LISTED, ~contestants.c.erased)) or 0


def careers(
    connection: Connection, people: Iterable[int] | None, aired_by: date | None = None, season: Season | None = None
) -> dict[int, Career]:
    """Of these people, or of everyone. It has an empty career for whoever has not played."""
    won = func.count().filter(episodes.c.winner == seats.c.seat)
    rows = (
        select(seats.c.contestant_id, episodes.c.currency, func.count(), won, func.sum(seats.c.winnings))
        .join(episodes)
        .where(COUNTS, aired(aired_by), within(season))
        .where(seats.c.contestant_id.is_not(None) if people is None else seats.c.contestant_id.in_(list(people)))
        .group_by(seats.c.contestant_id, episodes.c.currency)
    )
    found: dict[int, Career] = defaultdict(lambda: Career(0, 0, {}))
    for person, currency, appearances, wins, total in connection.execute(rows):
        so_far = found[person]
        found[person] = Career(so_far.appearances + appearances, so_far.wins + wins, {**so_far.totals, currency: total})
    return found


def appearances(contestant: int) -> Select[Any]:
    played = select(episodes, seats.c.seat, seats.c.winnings, seats.c.paid).join(seats)
    return played.where(seats.c.contestant_id == contestant, REAL).order_by(episodes.c.id.desc())


def namesakes(connection: Connection, person: Row[Any]) -> list[Row[Any]]:
    """Others who have this person's name or on-air name as either of theirs."""
    found = {}
    for name in filter(None, (person.name, person.on_air_name)):
        for other in connection.execute(matching(name).where(contestants.c.id != person.id).limit(20)):
            if searchable(name) in (searchable(other.name), searchable(other.on_air_name)):
                found[other.id] = other
    return list(found.values())


def edit(connection: Connection, contestant: int, details: Details) -> None:
    """Also changes the episode on air. Earlier ones keep the name and hometown that their audience saw."""
    find_unmerged(connection, contestant)
    save_person(connection, contestant, details.model_dump())
    if on_air := latest_episode(connection):
        seat = seats.update().where(seats.c.episode_id == on_air.id, seats.c.contestant_id == contestant)
        connection.execute(seat.values(name=details.on_air_name or details.name, hometown=details.hometown))


def merge(connection: Connection, keep: int, duplicate: int, by: str) -> None:
    """The record that is kept gains the other's episodes, bookings and notes, and any detail that it lacks."""
    kept, other = find_unmerged(connection, keep), find_person(connection, duplicate)
    if kept.id == other.id:
        raise BadInput("same_contestant", "Those are one record already. Choose a different contestant.")
    find_unmerged(connection, duplicate)
    theirs = select(seats.c.episode_id).where(seats.c.contestant_id == other.id)
    met = connection.execute(appearances(kept.id).where(episodes.c.id.in_(theirs))).first()
    if met:
        raise Refusal(
            "played_each_other", f"They played each other in {met.title} {met.number}, so they are two people."
        )
    check_not_both_in(connection, kept.id, other.id)
    details = {field: value or getattr(other, field) for field, value in details_of(kept).items()}
    details["notes"] = "\n".join(dict.fromkeys(filter(None, (kept.notes, other.notes))))
    save_person(connection, kept.id, details)
    for table, occasion in ((attendance, attendance.c.tape_date), (challengers, challengers.c.booking_id)):
        both = occasion.in_(select(occasion).where(table.c.contestant_id == kept.id))
        connection.execute(table.delete().where(table.c.contestant_id == other.id, both))
    for table in (attendance, challengers, seats, championship_changes, entrants):
        connection.execute(table.update().where(table.c.contestant_id == other.id).values(contestant_id=kept.id))
    merge_photos(connection, kept.id, other.id)
    # Its name and hometown stay, so that importing the old list again does not bring the duplicate back.
    save_person(connection, other.id, {**_BLANK, "name": other.name, "hometown": other.hometown})
    aliases = (contestants.c.id == other.id) | (contestants.c.merged_into == other.id)
    connection.execute(contestants.update().where(aliases).values(merged_into=kept.id))
    note_in_journal(connection, by, f"Merged contestant {other.id} into {kept.id}")
