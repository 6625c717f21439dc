"""Keeping a tournament's winner and prizes true. Every change to its matches or its people ends here."""

from typing import Any

from sqlalchemy import Connection, select

from games.refusal import Refusal
from games.tournaments.bracket import Played
from games.wording.prose import listed
from models.database.tables import PAID_OUT, episodes, seats, tournaments
from models.tournaments.stored import Tournament, load_tournament

Prizes = dict[tuple[int, int], tuple[int, int]]  # a place and its prize, by episode and seat


def settle(connection: Connection, tournament_id: int) -> None:
    """Call this in the transaction that made the change. It refuses one that would unseat somebody who has played."""
    tournament = load_tournament(connection, tournament_id)
    if misplaced := tournament.bracket.misplaced:
        raise _unseats(connection, tournament, misplaced)
    due, kept = tournament.bracket.prizes(tournament.prizes), kept_prizes(connection, tournament_id)
    for episode_id, seat in {where for where, _ in due.items() ^ kept.items()}:
        place, prize = due.get((episode_id, seat), (None, 0))
        theirs = seats.update().filter_by(episode_id=episode_id, seat=seat)
        connection.execute(theirs.values(place=place, prize=prize, winnings=seats.c.winnings - seats.c.prize + prize))
        connection.execute(episodes.update().filter_by(id=episode_id).values(paid_out=PAID_OUT))
    connection.execute(tournaments.update().filter_by(id=tournament_id).values(outcome_of(tournament)))


def outcome_of(tournament: Tournament) -> dict[str, Any]:
    bracket = tournament.bracket
    last = bracket.results[-1].episode if bracket.finished and bracket.results else None
    return {"finished": bracket.finished, "winner": bracket.winner, "decided_by": last}


def kept_prizes(connection: Connection, tournament_id: int) -> Prizes:
    placed = select(*seats.c["episode_id", "seat", "place", "prize"]).join(episodes)
    rows = connection.execute(placed.where(episodes.c.tournament_id == tournament_id, seats.c.place.is_not(None)))
    return {(episode_id, seat): (place, prize) for episode_id, seat, place, prize in map(tuple, rows)}


def _unseats(connection: Connection, tournament: Tournament, misplaced: list[Played]) -> Refusal:
    latest_first = select(episodes).where(episodes.c.id.in_([played.episode for played in misplaced]))
    rows = connection.execute(latest_first.order_by(episodes.c.id.desc())).all()
    steps = [f"{'void' if row.status == 'finished' else 'abandon'} {row.title} {row.number}" for row in rows]
    names = listed(tournament.people[entrant].name for entrant in misplaced[0].entrants)
    fault = f"That would change the bracket of {tournament.row.name}, and {names} have played in it since."
    return Refusal("would_unseat", f"{fault} Nothing was changed. First {', then '.join(steps)}.")
