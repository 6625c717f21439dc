"""Running a tournament: its next match, its no-shows, its posters and its paper."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from console.live.fame_board import PosterChoice
from console.office.pages import follow_people
from console.office.routes.spelling import StateWithRequests, with_requests
from console.services import services
from console.tournaments.reports import MatchReport, TournamentReport, match_report, report, revision_of
from console.web.bodies import Body, Day, Small
from console.web.once import check_revision
from console.web.routing import caller
from games.views.posters import PosterMode
from games.views.types import OutputView
from jobs import office
from jobs.runner import JobStatus
from models.episodes.seating import Id
from models.tournaments import absences, making
from models.tournaments.next_match import enter_match, next_episode
from models.tournaments.stored import Tournament, coverage_of, current_tournament, load_tournament

routes = APIBlueprint("tournaments", __name__)


def _seen(connection: Connection, tournament: int) -> Tournament:
    present = load_tournament(connection, tournament)
    check_revision(revision_of(present), "The tournament has moved on since this was opened. Check it again.")
    return present


@contextmanager
def changing(tournament: int) -> Iterator[tuple[Connection, Tournament]]:
    with services.database.write() as connection:
        yield connection, _seen(connection, tournament)


@routes.get("/api/tournaments/<int:tournament>")
def read_tournament(tournament: int) -> TournamentReport:
    """Its entrants, its matches and its winner."""
    with services.database.read() as connection:
        return report(connection, load_tournament(connection, tournament))


class Summary(TypedDict):
    id: int
    name: str
    finished: bool
    next: MatchReport | None
    revision: str


class Current(TypedDict):
    tournament: Summary | None


@routes.get("/api/tournaments/current")
def tournament_in_play() -> Current:
    """The tournament that the console offers: the one that was played last, or else the newest unfinished one."""
    with services.database.read() as connection:
        if (current := current_tournament(connection)) is None:
            return {"tournament": None}
        tournament = load_tournament(connection, current)
        coverage, bracket = coverage_of(connection, services.shows, tournament), tournament.bracket
    to_come = match_report(tournament, coverage, bracket.up_next) if bracket.up_next else None
    return {
        "tournament": Summary(
            id=current, name=coverage.name, finished=bracket.finished, next=to_come, revision=revision_of(tournament)
        )
    }


@routes.post("/api/tournaments/<int:tournament>/next")
def start_next_match(tournament: int) -> StateWithRequests:
    """Put the next match on air."""
    with services.database.read() as connection:
        present = _seen(connection, tournament)
    services.on_air.check_free()
    new = next_episode(present, services.shows.load)
    services.live.start(new, caller().by, partial(enter_match, present, new))
    return with_requests(services.live.state(caller()))


class OfEntrant(Body):
    entrant: Small


class NoShow(OfEntrant):
    substitute: Id | None = Field(None, description="A contestant to take their place. Without one, it is a walkover.")


@routes.post("/api/tournaments/<int:tournament>/no-show")
@routes.input(NoShow, arg_name="body")
def mark_no_show(tournament: int, body: NoShow) -> None:
    """An entrant misses their next match, and any after it."""
    with changing(tournament) as (connection, present):
        absences.mark_absent(connection, present, body.entrant, body.substitute, caller().by)
    follow_people()


@routes.post("/api/tournaments/<int:tournament>/bring-back")
@routes.input(OfEntrant, arg_name="body")
def bring_back(tournament: int, body: OfEntrant) -> None:
    """Take back a no-show, unless a match has been played without them."""
    with changing(tournament) as (connection, present):
        absences.bring_back(connection, present, body.entrant, caller().by)
    follow_people()


class CallOff(Body):
    cancelled: bool = Field(True, description="False reopens it.")


@routes.post("/api/tournaments/<int:tournament>/call-off")
@routes.input(CallOff, arg_name="body")
def call_off_tournament(tournament: int, body: CallOff) -> None:
    """End it with no winner. What has been played and won stands."""
    with changing(tournament) as (connection, present):
        making.set_cancelled(connection, present, body.cancelled, caller().by)


@routes.delete("/api/tournaments/<int:tournament>")
def remove_tournament(tournament: int) -> None:
    """Remove a tournament that has not begun."""
    with changing(tournament) as (connection, present):
        making.remove_tournament(connection, present, caller().by)


class ToShow(Body):
    poster: PosterMode
    page: int = Field(1, ge=1, le=1000, description="Of a leaderboard, which has 24 to a page.")


@routes.post("/api/tournaments/<int:tournament>/board")
@routes.input(ToShow, arg_name="body")
def show_tournament(tournament: int, body: ToShow) -> OutputView:
    """Put its bracket, next match, leaderboard or winner on the board, without what airs after the episode on air."""
    services.fame_board.show(PosterChoice(body.poster, body.page, tournament), caller().by)
    return services.live.output


class Printing(Body):
    aired_by: Day | None = Field(None, description="For publication: it stops before the first match that airs later.")


@routes.post("/api/tournaments/<int:tournament>/bracket")
@routes.input(Printing, arg_name="body")
def print_bracket(tournament: int, body: Printing) -> JobStatus:
    """Make a PDF of the bracket."""
    return services.jobs.files.start(office.bracket, services.data, tournament, body.aired_by).status
