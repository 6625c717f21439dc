"""Which episodes are in which season. Season 1 has no row: it is everything before the second."""

import re
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, exists, select, true

from games.refusal import BadInput, NotFound
from models.database.tables import episodes, seasons


class Season(NamedTuple):
    show: str
    number: int = 1
    first_number: str | None = None  # of its first episode
    after_episode: int = 0
    after_booking: int = 0
    until_episode: int | None = None  # None for the present season

    @property
    def name(self) -> str:
        return f"{self.show}:{self.number}"

    @property
    def holds(self) -> ColumnElement[bool]:
        return and_(episodes.c.show == self.show, self.spans)

    @property
    def spans(self) -> ColumnElement[bool]:
        """A condition on episodes. It goes by position, so a late retake stays in the season that it was voided in."""
        ends = true() if self.until_episode is None else episodes.c.position <= self.until_episode
        return and_(episodes.c.position > self.after_episode, ends)


def seasons_of(connection: Connection, show: str) -> list[Season]:
    later = select(*seasons.c[Season._fields[:-1]]).where(seasons.c.show == show).order_by(seasons.c.number)
    found = [Season(show), *(Season(*row) for row in connection.execute(later))]
    ends = [*(season.after_episode for season in found[1:]), None]
    return [season._replace(until_episode=end) for season, end in zip(found, ends, strict=True)]


def find_season(connection: Connection, show: str, number: int | None) -> Season | None:
    """None or 0 is all time."""
    if not number:
        return None
    found = seasons_of(connection, show)
    if number > len(found):
        raise NotFound("no_such_season", f"{show} has no season {number}. It is in season {len(found)}.")
    return found[number - 1]


def season_named(connection: Connection, name: str) -> Season | None:
    """From a name such as “pay-cards:2”. An empty one is all time."""
    if not name:
        return None
    if not (parts := re.fullmatch(r"(.+):([1-9][0-9]{0,4})", name)):
        raise BadInput("no_such_season", "Give a season as its show and its number, such as pay-cards:2.")
    if not connection.scalar(select(exists().where(episodes.c.show == parts[1]))):
        raise NotFound("no_such_season", f"There is no episode of a show called “{parts[1]}”.")
    return find_season(connection, parts[1], int(parts[2]))


def every_season(connection: Connection) -> list[Season]:
    """Of each show that has more than one."""
    shows = connection.scalars(select(seasons.c.show).distinct().order_by(seasons.c.show)).all()
    return [season for show in shows for season in seasons_of(connection, show)]


def within(season: Season | None) -> ColumnElement[bool]:
    return true() if season is None else season.holds
