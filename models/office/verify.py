"""Rechecking the records: each log's chain, its deals, moves and money, and everything derived from it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, func, select, text
from sqlalchemy.exc import DatabaseError

from games.engine.audit import Fault, audited
from games.engine.episode import GAME_KINDS, Episode, carried
from games.refusal import NotFound, Refusal
from games.results.fame import feat_of
from models.database.file import Database
from models.database.tables import contestants, entries, episodes, payments, tournaments
from models.episodes.continuing import next_programme
from models.episodes.log import StoredEntry, lines_of
from models.episodes.results import result_of
from models.office.history import find_episode, named_for_commands, seats_of
from models.progress import Progress, no_progress
from models.tournaments.settling import kept_prizes, outcome_of
from models.tournaments.stored import load_tournament


def _off(place: str, what: str) -> Refusal:
    return Refusal("records_off", f"{place} is off: {what}.")


def verify_records(database: Database, progress: Progress = no_progress) -> int:
    """Returns how many episodes hold, or refuses at the first thing that does not."""
    try:
        with database.read() as connection:
            ids = _episode_ids(connection)
        for done, episode_id in enumerate(ids):
            # One transaction for each episode, because a long one would make the write-ahead log grow.
            with database.read() as connection:
                _verify(connection, episode_id, on_air=episode_id == ids[-1])
            progress(done / len(ids))
        with database.read() as connection:
            _check_references(connection)
            _check_tournaments(connection)
    except DatabaseError as error:
        raise _off("The database file", str(error.orig)) from None
    return len(ids)


def _episode_ids(connection: Connection) -> list[int]:
    ids, last_real = [], None
    for episode in connection.execute(select(*episodes.c["id", "follows", "rehearsal"]).order_by(episodes.c.id)):
        if episode.follows != last_real:
            raise _off(f"Episode {episode.follows or last_real}", "it is missing from the run of episodes")
        ids.append(episode.id)
        last_real = last_real if episode.rehearsal else episode.id
    highest = connection.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'episodes'"))
    if highest and highest not in ids[-1:]:
        raise _off(f"Episode {highest}", "it is missing")
    return ids


def _check_references(connection: Connection) -> None:
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise _off(f"The table of {broken.parent}", f"a row is missing that the table of {broken.table} refers to")


def _check_tournaments(connection: Connection) -> None:
    for tournament_id in connection.scalars(select(tournaments.c.id)).all():
        tournament, place = load_tournament(connection, tournament_id), f"Tournament {tournament_id}"
        if tournament.bracket.misplaced:
            raise _off(place, f"its bracket does not lead to record {tournament.bracket.misplaced[0].episode}")
        if kept_prizes(connection, tournament_id) != tournament.bracket.prizes(tournament.prizes):
            raise _off(place, "its places and prizes are not those of its bracket")
        if any(getattr(tournament.row, column) != true for column, true in outcome_of(tournament).items()):
            raise _off(place, "its winner is not that of its bracket")


def _verify(connection: Connection, episode_id: int, on_air: bool) -> None:
    row = connection.execute(select(episodes).where(episodes.c.id == episode_id)).first()
    if row is None:
        return  # a rehearsal, replaced since the check began
    name = named_for_commands(row)
    try:
        lines = lines_of(connection, episode_id)
    except NotFound:
        raise _off(f"Episode {name}", "its log is missing") from None
    episode, sealed = _replayed(lines, name)
    if row.sealed != sealed:
        raise _off(f"Episode {name}, entry {len(lines)},", "the log does not end as it did when it was sealed")
    if not (on_air or episode.game.finished):
        raise _off(f"Episode {name}, entry {len(lines)},", "the log stops before the episode’s end")
    if row.continues and not _follows_on(connection, row, episode):
        raise _off(f"Episode {name}, entry 0,", f"it is not the one programme that goes on from record {row.continues}")
    for what, (kept, true) in _derived(connection, row, episode).items():
        if kept != true:
            raise _off(f"Episode {name}", f"the records give its {what} as {kept}, where it should be {true}")


def _follows_on(connection: Connection, row: Row[Any], episode: Episode) -> bool:
    """The earlier log may have grown since, by a void or a reinstatement."""
    copied = episode.start["continues"]["entries"] if "continues" in episode.start else []
    logged = carried(line.entry for line in lines_of(connection, row.continues))
    is_next = next_programme(connection, row.continues) == row
    counts_once = episode.game.struck or (is_next and find_episode(connection, row.continues).status == "continued")
    return bool(copied and logged[: len(copied)] == copied and counts_once)


def _replayed(lines: list[StoredEntry], name: str) -> tuple[Episode, str | None]:
    """The episode, and the hash of the last entry that changed its result."""
    episode, previous, sealed = None, "", None
    for number, line in enumerate(lines):
        try:
            if line.number != number:
                raise Fault("it is missing")
            if line.hash != line.hash_after(previous):
                raise Fault("it does not match its hash, so it has been changed")
            entry, was_finished = line.entry, episode is not None and episode.game.finished
            episode = audited(episode, entry)
        except (Fault, ValueError) as fault:
            raise _off(f"Episode {name}, entry {number},", str(fault)) from None
        if entry["kind"] in GAME_KINDS and (was_finished or episode.game.finished):
            sealed = line.hash
        previous = line.hash
    assert episode is not None
    return episode, sealed


def _derived(connection: Connection, row: Row[Any], episode: Episode) -> Mapping[str, tuple[object, object]]:
    """What the tables say, beside what the log says."""
    start, game, result = episode.start, episode.game, result_of(episode.game)
    earlier = start.get("continues")
    seated = seats_of(connection, [row.id])[row.id]
    people = [_kept_record(connection, contestant) for contestant in start["contestants"]]
    by_seat = select(payments.c.seat, func.sum(payments.c.amount)).where(payments.c.episode_id == row.id)
    paid = {seat: amount for seat, amount in connection.execute(by_seat.group_by(payments.c.seat))}  # noqa: C416
    prizes = sum(seat.prize for seat in seated if seat.place)
    in_tournament = {"id": row.tournament_id, "match": row.match, "entrants": [seat.entrant for seat in seated]}
    scored = row.tournament_id and result.status == "finished"
    return {
        "place in a tournament": (in_tournament if row.tournament_id else None, start.get("tournament")),
        "scores": ([seat.score for seat in seated], list(game.match_scores)) if scored else (None, None),
        "show": (row.show, start["show_name"]),
        "rehearsal mark": (row.rehearsal, start["rehearsal"]),
        "exhibition mark": (row.exhibition, start["exhibition"]),
        "currency": (row.currency, game.show.money.currency),
        "win limit": (row.win_limit, game.show.win_limit),
        "earlier programme": (row.continues, earlier["record"] if earlier and not row.rehearsal else None),
        "status": (row.status, result.status),
        "winning seat": (row.winner, result.winner),
        "contestants": ([seat.contestant_id for seat in seated], people),
        "winnings": ([seat.winnings - seat.prize for seat in seated], list(result.winnings)),
        "total": (row.paid_out - prizes, sum(won for won, who in zip(result.winnings, people, strict=False) if who)),
        "bonus round’s feat": ({"feat": row.feat, "feat_count": row.feat_count}, feat_of(game)),
        "payments": ([seat.paid for seat in seated], [paid.get(seat.seat, 0) for seat in seated]),
    }


def _kept_record(connection: Connection, contestant: int | None) -> int | None:
    return connection.scalar(select(contestants.c.merged_into).where(contestants.c.id == contestant)) or contestant


def what_is_sealed(database: Database, printed: str) -> str:
    """An entry from 1.0.0 that lost a name keeps its old hash. So a later hash vouches only for what comes after it."""
    wanted = select(entries.c.episode_id, entries.c.number).where(entries.c.hash == "".join(printed.split()).lower())
    with database.read() as connection:
        if not (found := connection.execute(wanted).first()):
            message = "No entry has that hash. It is mistyped, or the log has been rewritten since."
            raise Refusal("hash_not_found", message)
        name = named_for_commands(find_episode(connection, found.episode_id))
        said = f"That hash seals episode {name} up to entry {found.number}."
        sealed = entries.c.episode_id == found.episode_id, entries.c.number <= found.number
        marked = entries.c.words_seal.startswith("rewritten")
        if rewritten := connection.scalar(select(func.max(entries.c.number)).where(*sealed, marked)):
            said += f" Entry {rewritten}, from 1.0.0, has had a name erased, so it vouches only for later entries."
    return said
