"""A tournament as the API and its page give it."""

from functools import partial

from sqlalchemy import Connection
from typing_extensions import TypedDict

from console.services import services
from console.web.once import revision
from games.tournaments.bracket import MatchState, Meeting
from games.tournaments.posters import Coverage
from models.tournaments.stored import Tournament, coverage_of


class Someone(TypedDict):
    id: int
    name: str


class EntrantReport(Someone):
    entrant: int
    seed: int  # a substitute has that of the player whom they replaced
    place: int | None  # once they have won or gone out
    prize: int
    wins: int
    absent: bool


class MatchReport(TypedDict):
    number: int
    stage: int
    title: str
    show: str
    state: MatchState
    players: list[Someone]  # those who have reached it so far
    winner: Someone | None
    episode: int | None


class TournamentReport(TypedDict):
    id: int
    name: str
    show: str
    finished: bool
    cancelled: bool
    winner: Someone | None
    next: MatchReport | None
    entrants: list[EntrantReport]
    matches: list[MatchReport]
    revision: str


def revision_of(tournament: Tournament) -> str:
    people = [(person.contestant_id, person.absent_from, person.replaces) for person in tournament.people.values()]
    results = [(played.episode, played.winner) for played in tournament.bracket.results]
    return revision(list(tournament.row), people, results)


def _someone(tournament: Tournament, entrant: int) -> Someone:
    return {"id": tournament.people[entrant].contestant_id, "name": tournament.people[entrant].name}


def match_report(tournament: Tournament, coverage: Coverage, meeting: Meeting) -> MatchReport:
    return {
        "number": meeting.match.number,
        "stage": meeting.match.stage,
        "title": coverage.title_of(meeting),
        "show": tournament.stage_shows[meeting.match.stage - 1],
        "state": meeting.state,
        "players": [_someone(tournament, entrant) for entrant in meeting.players],
        "winner": _someone(tournament, meeting.winner) if meeting.winner else None,
        "episode": meeting.played.episode if meeting.played else None,
    }


def report(connection: Connection, tournament: Tournament) -> TournamentReport:
    row, bracket, coverage = tournament.row, tournament.bracket, coverage_of(connection, services.shows, tournament)
    due = bracket.prizes(tournament.prizes)
    prizes = {
        entrant: due[played.episode, seat][1]
        for played in bracket.results
        for seat, entrant in enumerate(played.entrants)
        if (played.episode, seat) in due
    }

    someone, match = partial(_someone, tournament), partial(match_report, tournament, coverage)
    return {
        "id": row.id,
        "name": row.name,
        "show": row.show,
        "finished": bracket.finished,
        "cancelled": row.cancelled,
        "winner": someone(bracket.winner) if bracket.winner else None,
        "next": match(bracket.up_next) if bracket.up_next and not row.cancelled else None,
        "entrants": [
            {
                **someone(entrant),
                "entrant": entrant,
                "seed": coverage.seed_of(entrant),
                "place": bracket.place_of(entrant),
                "prize": prizes.get(entrant, 0),
                "wins": bracket.wins_of(entrant),
                "absent": bracket.entrants[entrant].absent_from is not None,
            }
            for entrant in coverage.ranked()
        ],
        "matches": list(map(match, bracket.meetings.values())),
        "revision": revision_of(tournament),
    }
