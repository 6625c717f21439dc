"""No-shows, substitutes, and what merging or erasing a person does to their tournaments."""

from sqlalchemy import Connection, func, select

from games.refusal import NotFound, Refusal
from models.database.settings import note_in_journal
from models.database.tables import entrants, episodes
from models.office.people import find_person, journal_name
from models.tournaments.settling import settle
from models.tournaments.stored import Tournament, load_tournament, unfinished_tournaments


def mark_absent(connection: Connection, tournament: Tournament, entrant: int, substitute: int | None, by: str) -> None:
    """From their next match on. With no substitute, the others in that match go on without them."""
    person, bracket = _who(connection, tournament, entrant), tournament.bracket
    waiting = (each for each in bracket.meetings.values() if entrant in (each.absent if each.decided else each.seats))
    if (meeting := next(waiting, None)) is None:
        raise Refusal("not_due", f"{tournament.people[entrant].name} has no match to come.")
    if meeting.state == "on_air":
        raise Refusal("episode_on_air", "Their match is on air. Abandon it first.")
    _miss_from(connection, tournament, entrant, meeting.match.stage)
    what = f"Marked {person} as a no-show in tournament {tournament.id}"
    if substitute is not None:
        stand_in = find_person(connection, substitute)
        theirs = [number for number, row in tournament.people.items() if row.contestant_id == stand_in.id]
        if any(number not in bracket.exits for number in theirs):
            raise Refusal("entered_twice", f"{stand_in.name} is still in the tournament. Choose someone who is not.")
        _drop_substitutes(connection, tournament, entrant)
        new = {"number": max(tournament.people) + 1, "contestant_id": stand_in.id, "replaces": entrant}
        connection.execute(entrants.insert().values(tournament_id=tournament.id, **new))
        what += f", with {journal_name(stand_in)} as substitute"
    note_in_journal(connection, by, what)
    settle(connection, tournament.id)


def bring_back(connection: Connection, tournament: Tournament, entrant: int, by: str) -> None:
    """Takes back a no-show, and any substitute with it."""
    person = _who(connection, tournament, entrant)
    find_person(connection, tournament.people[entrant].contestant_id)  # Someone who was erased cannot come back.
    if tournament.bracket.entrants[entrant].absent_from is None:
        raise Refusal("not_absent", f"{tournament.people[entrant].name} is not marked as a no-show.")
    _miss_from(connection, tournament, entrant, None)
    settle(connection, tournament.id)
    _drop_substitutes(connection, tournament, entrant)
    still_in = _still_in(load_tournament(connection, tournament.id))
    if len(still_in) > len(set(still_in)):
        raise Refusal("entered_twice", f"{tournament.people[entrant].name} is in the tournament already.")
    note_in_journal(connection, by, f"Brought {person} back into tournament {tournament.id}")


def _who(connection: Connection, tournament: Tournament, entrant: int) -> str:
    if entrant not in tournament.people:
        raise NotFound("no_such_entrant", f"{tournament.row.name} has no entrant {entrant}.")
    return journal_name(find_person(connection, tournament.people[entrant].contestant_id, even_erased=True))


def _miss_from(connection: Connection, tournament: Tournament, entrant: int, stage: int | None) -> None:
    after = select(func.coalesce(func.max(episodes.c.id), 0)).scalar_subquery() if stage else None
    theirs = entrants.update().filter_by(tournament_id=tournament.id, number=entrant)
    connection.execute(theirs.values(absent_from=stage, absent_after=after))


def _drop_substitutes(connection: Connection, tournament: Tournament, entrant: int) -> None:
    """Their rows stay, since the log of a voided match may hold their numbers."""
    theirs = entrants.update().filter_by(tournament_id=tournament.id, replaces=entrant)
    connection.execute(theirs.values(replaces=None))


def _still_in(tournament: Tournament) -> list[int]:
    """Each contestant who has a match to come."""
    undecided = (meeting for meeting in tournament.bracket.meetings.values() if not meeting.decided)
    return [tournament.people[entrant].contestant_id for meeting in undecided for entrant in meeting.players]


def withdraw_everywhere(connection: Connection, contestant: int) -> None:
    """For someone who is being erased. What they have played stands."""
    for tournament in unfinished_tournaments(connection, contestant):
        for entrant, person in tournament.people.items():
            if person.contestant_id == contestant and (meeting := tournament.bracket.due_in(entrant)):
                _miss_from(connection, tournament, entrant, meeting.match.stage)
        settle(connection, tournament.id)


def check_not_both_in(connection: Connection, kept: int, duplicate: int) -> None:
    """For a merge. One person with two places could have to play themselves."""
    for tournament in unfinished_tournaments(connection, kept):
        if {kept, duplicate} <= set(_still_in(tournament)):
            fault = f"Both are still in {tournament.row.name}."
            raise Refusal("entered_twice", f"{fault} Mark the duplicate as a no-show there first.")
