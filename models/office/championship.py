"""Champions who arrive or withdraw between episodes."""

from sqlalchemy import Connection, func, select

from games.refusal import BadInput, Refusal
from games.results.champions import Run, retires
from games.shows.show import Show
from models.clock import wall_time
from models.database.settings import note_in_journal
from models.database.tables import championship_changes
from models.episodes.champions import champion
from models.episodes.continuing import check_not_held_up, holding_up
from models.office.history import latest_episode
from models.office.people import find_person, journal_name


def install(connection: Connection, name: str, show: Show, contestant: int, run: Run, by: str) -> None:
    """A champion arrives with a run that was played elsewhere. Its money is no part of the ledger."""
    if retires(run.wins, show.win_limit):
        raise BadInput("past_win_limit", f"A champion of {show.title} retires at {show.win_limit} wins.")
    person = find_person(connection, contestant)
    _change(connection, name, "arrival", person.id, run, show.money.currency)
    note_in_journal(connection, by, f"Made {journal_name(person)} champion of {name}, with {run.wins} wins")


def withdraw(connection: Connection, show: str, contestant: int, by: str, win_limit: int) -> None:
    reign = champion(connection, show, win_limit)
    if reign is None or reign.contestant != contestant:
        raise Refusal("not_champion", "That contestant is not the champion now.")
    _change(connection, show, "withdrawal", contestant, Run(0, 0), "")
    person = find_person(connection, contestant)
    note_in_journal(connection, by, f"{journal_name(person)} withdrew as champion of {show}")


def retire(connection: Connection, show: str, contestant: int) -> int:
    return _change(connection, show, "retirement", contestant, Run(0, 0), "")


def last_change(connection: Connection, show: str) -> int | None:
    """The change that can still be taken back, because no real episode has been played since."""
    latest = latest_episode(connection)
    played = (latest.follows if latest.rehearsal else latest.id) if latest else None
    since = championship_changes.c.show == show, championship_changes.c.after_episode >= (played or 0)
    change: int | None = connection.scalar(select(func.max(championship_changes.c.id)).where(*since))
    return change


def take_back(connection: Connection, show: str, change: int, by: str) -> None:
    if change != last_change(connection, show):
        raise Refusal("not_last_change", "Only the last change can be taken back, and only before the next episode.")
    connection.execute(championship_changes.delete().where(championship_changes.c.id == change))
    note_in_journal(connection, by, f"Took back the last change to the championship of {show}")


def being_played_for(connection: Connection, show: str) -> bool:
    if holding_up(connection, show):
        return True
    latest = latest_episode(connection)
    if latest is None or latest.rehearsal or latest.exhibition:
        return False
    return bool(latest.show == show and latest.status == "unfinished")


def _change(connection: Connection, show: str, kind: str, contestant: int, run: Run, currency: str) -> int:
    latest = latest_episode(connection)
    check_not_held_up(connection, show)
    if being_played_for(connection, show):
        raise Refusal("episode_on_air", "The championship is being played for. Finish or abandon that episode first.")
    added = connection.execute(
        championship_changes.insert()
        .returning(championship_changes.c.id)
        .values(
            show=show,
            kind=kind,
            contestant_id=contestant,
            after_episode=latest.id if latest else 0,
            wins=run.wins,
            total=run.total,
            currency=currency,
            at=wall_time(),
        )
    )
    return int(added.scalar_one())
