"""A match that is to be continued. Each of its programmes is an episode, and only the last one pays."""

from typing import Any, Final, cast

from sqlalchemy import Connection, Row, exists, select, text

from games.engine.entries import StartEntry
from games.engine.episode import Episode, carried
from games.refusal import Refusal
from models.database.tables import episodes, seats
from models.episodes.champions import true_run
from models.episodes.log import lines_of, load
from models.episodes.numbering import STANDING, STANDS
from models.episodes.seating import Seated

Match = Row[Any]  # the episode that it was left in

_LATER: Final = episodes.alias("later")
_WAITING: Final = (
    select(episodes)
    .where(text("episodes.status = 'continued'"))  # Written out, so that SQLite uses the index of these.
    .where(~exists().where(_LATER.c.continues == episodes.c.id, _LATER.c.status.in_(STANDING)))
)


def waiting_matches(connection: Connection) -> list[Match]:
    return sorted(connection.execute(_WAITING), key=lambda match: match.id)


def waiting_match(connection: Connection, episode_id: int) -> Match:
    match = connection.execute(_WAITING.where(episodes.c.id == episode_id)).first()
    if match is None:
        raise Refusal("not_waiting", "That episode’s match is not waiting to be continued.")
    return match


def waiting_players(connection: Connection) -> set[int]:
    real = [match.id for match in waiting_matches(connection) if not match.rehearsal]
    return set(connection.scalars(select(seats.c.contestant_id).where(seats.c.episode_id.in_(real))))


def next_programme(connection: Connection, episode_id: int) -> Row[Any] | None:
    """The episode that has taken up this one's match."""
    return connection.execute(select(episodes).where(episodes.c.continues == episode_id, STANDS)).first()


def _gone_past(connection: Connection, match: Match, statuses: tuple[str, ...]) -> bool:
    later = episodes.c.show == match.show, episodes.c.position > match.position, ~episodes.c.exhibition
    return bool(connection.scalar(select(exists().where(*later, episodes.c.status.in_(statuses)))))


def holding_up(connection: Connection, show: str) -> Match | None:
    """The match that has to end before the show has a champion again. One whose end was voided holds up nothing."""
    for match in waiting_matches(connection):
        counts = match.show == show and not (match.rehearsal or match.exhibition)
        if counts and not _gone_past(connection, match, (*STANDING, "voided")):
            return match
    return None


def check_not_held_up(connection: Connection, show: str) -> None:
    if match := holding_up(connection, show):
        fault = f"Episode {match.number} is to be continued, and its match decides who is champion."
        raise Refusal("match_waiting", f"{fault} Continue it, or void it, first.")


def take_up(connection: Connection, episode_id: int) -> tuple[StartEntry, list[Seated]]:
    """The first entry of the match's next programme, and its players. It keeps the rules that the match began with."""
    waiting_match(connection, episode_id)
    log, entries = load(connection, episode_id), [line.entry for line in lines_of(connection, episode_id)]
    run = true_run(connection, log)
    kept = {key: value for key, value in log.episode.start.items() if key not in ("hint", "finale")}
    # An episode shows its cards while it is struck out.
    seen = any(entry.get("ruling") == "reinstate" for entry in entries) or _played_on(connection, episode_id)
    earlier = {"record": episode_id, "entries": carried(entries), "seen": seen}
    entry = cast(StartEntry, {**kept, "run": list(run) if run else None, "continues": earlier})
    return entry, [Seated(person.id, person.name, person.hometown) for person in log.info.people]


def _played_on(connection: Connection, episode_id: int) -> bool:
    """Whether a programme that has since been struck out did more than press Next and be abandoned."""
    struck = connection.scalars(select(episodes.c.id).where(episodes.c.continues == episode_id)).all()
    made = [line.entry for record in struck for line in lines_of(connection, record)]
    return any((entry.get("move") or entry.get("ruling")) not in (None, "next", "abandon") for entry in made)


def link(connection: Connection, episode_id: int, earlier: int) -> None:
    """For a new real episode. If the show has gone on without the match, its result goes back to where it began."""
    match, this = waiting_match(connection, earlier), episodes.update().filter_by(id=episode_id)
    if _gone_past(connection, match, ("finished", "continued")):
        connection.execute(this.values(position=match.position))
    connection.execute(this.values(continues=earlier))


def check_paid_once(connection: Connection, episode_id: int, before: Episode, after: Episode) -> None:
    """A programme counts only while the one before it does, and no other has taken up the same match."""
    if after.rehearsal:
        return
    if before.game.continued and (later := next_programme(connection, episode_id)):
        raise Refusal("match_went_on", f"This match went on in episode {later.number}. Void or abandon that one first.")
    earlier = after.start.get("continues")
    comes_back = earlier and before.game.struck and not after.game.struck
    if earlier and comes_back and earlier["record"] not in [match.id for match in waiting_matches(connection)]:
        fault = f"This episode continues record {earlier['record']}, which is struck out or has been continued again."
        raise Refusal("not_waiting", f"{fault} A match can end only once.")
