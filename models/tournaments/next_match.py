"""Putting a tournament's next match on air."""

from sqlalchemy import Connection

from games.engine.entries import TournamentPlace
from games.refusal import Refusal
from models.database.tables import episodes, seats
from models.episodes.on_air import NewEpisode
from models.episodes.seating import Player
from models.tournaments.making import ShowNamed, check_currency
from models.tournaments.stored import Tournament


def next_episode(tournament: Tournament, show_named: ShowNamed) -> NewEpisode:
    """It is an exhibition, so that it leaves the show's champion alone."""
    name, meeting = tournament.row.name, tournament.bracket.up_next
    if tournament.row.cancelled:
        raise Refusal("tournament_over", f"{name} was called off.")
    if meeting is None:
        raise Refusal("tournament_over", f"{name} has no match left to play.")
    show_name = tournament.stage_shows[meeting.match.stage - 1]
    show, people = show_named(show_name), [tournament.people[entrant] for entrant in meeting.players]
    if len(people) not in show.seats:
        fault = f"{show.title} takes {show.rounds[0].players()} players, and the next match has {len(people)}."
        raise Refusal("wrong_seats", f"{fault} On the tournament’s page, put in a substitute or change the show.")
    if any(person.erased for person in people):
        raise Refusal("erased", "One of its players has been erased. Mark them as a no-show on the tournament’s page.")
    check_currency(show, tournament.row.currency, tournament.prizes)
    place: TournamentPlace = {"id": tournament.id, "match": meeting.match.number, "entrants": meeting.players}
    players = [Player(id=person.contestant_id) for person in people]
    return NewEpisode(show_name, show, players, exhibition=True, tournament=place)


def enter_match(tournament: Tournament, new: NewEpisode, connection: Connection, episode_id: int) -> None:
    """Copies the new episode's place from its log to the tables, where the bracket reads it."""
    place = new.tournament
    assert place
    values = {"tournament_id": place["id"], "match": place["match"], "air_date": tournament.row.air_date}
    connection.execute(episodes.update().filter_by(id=episode_id).values(values))
    for seat, entrant in enumerate(place["entrants"]):
        connection.execute(seats.update().filter_by(episode_id=episode_id, seat=seat).values(entrant=entrant))
