"""Starting a show's next season, and taking that back."""

from sqlalchemy import Connection, exists, func, select

from games.refusal import Refusal
from games.shows.show import Show
from models.database.settings import note_in_journal
from models.database.tables import bookings, championship_changes, episodes, seasons
from models.episodes.champions import champion
from models.episodes.numbering import check_number_free
from models.office import championship, fame
from models.office.history import REAL, latest_episode
from models.office.tape_day import check_not_queued
from models.seasons.spans import Season, seasons_of


def usual_first_number(season: int) -> str:
    """It has the season in it, so that no two of a show's statements or files have one number."""
    return f"S{season}-01"


def start_season(connection: Connection, name: str, show: Show, retire: bool, first_number: str, by: str) -> int:
    """The prize budget keeps its amount, with nothing spent."""
    ending, latest = seasons_of(connection, name)[-1], latest_episode(connection)
    if latest and latest.show == name and latest.status == "unfinished" and not latest.rehearsal:
        raise Refusal("episode_on_air", "An episode of this show is on air. Finish or abandon it first.")
    if not has_begun(connection, ending):
        raise Refusal("season_empty", f"Season {ending.number} has no episode yet, so there is nothing to end.")
    check_not_queued(connection, name)
    new = Season(name, ending.number + 1)
    first_number = first_number or usual_first_number(new.number)
    check_number_free(connection, name, first_number)
    reign = champion(connection, name, show.win_limit)
    connection.execute(
        seasons.insert().values(
            show=name,
            number=new.number,
            first_number=first_number,
            after_episode=latest.id if latest else 0,
            after_booking=select(func.coalesce(func.max(bookings.c.id), 0)).scalar_subquery(),
            retirement=championship.retire(connection, name, reign.contestant) if retire and reign else None,
        )
    )
    currency = show.money.currency
    fame.save_budget(connection, new, currency, fame.Budget(fame.budget_of(connection, ending, currency).amount))
    fate = f", and its champion {'retired' if retire else 'carried over'}" if reign else ""
    note_in_journal(connection, by, f"Started season {new.number} of {name}{fate}")
    return new.number


def has_begun(connection: Connection, season: Season) -> bool:
    return bool(connection.scalar(select(exists().where(season.holds, REAL, episodes.c.status != "abandoned"))))


def take_season_back(connection: Connection, name: str, by: str) -> None:
    """A champion who retired with the last season reigns again."""
    season = seasons_of(connection, name)[-1]
    if season.number == 1 or has_begun(connection, season):
        raise Refusal("season_begun", "Only a new season that has no episode yet can be taken back.")
    check_not_queued(connection, name)
    this = seasons.delete().filter_by(show=name, number=season.number).returning(seasons.c.retirement)
    retirement = connection.execute(this).scalar_one()
    connection.execute(championship_changes.delete().filter_by(id=retirement, kind="retirement", show=name))
    note_in_journal(connection, by, f"Took back season {season.number} of {name}")
