"""The tournaments' pages."""

from math import ceil

from apiflask import APIBlueprint
from sqlalchemy import func, select

from console.office.pages import Search, office_page
from console.services import services
from console.tournaments.reports import report
from console.web.bodies import Day, Query
from games.tournaments.shape import places
from games.views.posters import LEADERS_A_PAGE
from models.database.tables import contestants, entrants, tournaments
from models.office.history import aired, page_of
from models.office.people import ON_AIR_NAME
from models.seasons.spans import seasons_of
from models.tournaments.making import has_begun
from models.tournaments.stored import as_aired, coverage_of, load_tournament

routes = APIBlueprint("tournament_pages", __name__)


@routes.get("/tournaments")
@routes.input(Search, "query", arg_name="query")
def tournaments_page(query: Search) -> str:
    own = entrants.c.tournament_id == tournaments.c.id
    has_won = entrants.c.number == tournaments.c.winner
    winner = select(ON_AIR_NAME).select_from(entrants.join(contestants)).where(own, has_won)
    size = select(func.count(entrants.c.contestant_id.distinct())).where(own)
    listed = select(tournaments, winner.scalar_subquery().label("winner_name"), size.scalar_subquery().label("size"))
    with services.database.read() as connection:
        made = page_of(connection, listed.order_by(tournaments.c.id.desc()), query.page)
    return office_page("tournaments/list", made=made)


@routes.get("/tournaments/new")
def new_tournament_page() -> str:
    with services.database.read() as connection:
        offered = [
            {"name": name, "title": show.title, "seats": list(show.seats), "seasons": len(seasons_of(connection, name))}
            for name, show in services.shows.playable().items()
        ]
    return office_page("tournaments/new", offered=offered)


class AsAired(Query):
    aired_by: Day | None = None


@routes.get("/tournaments/<int:tournament>")
@routes.input(AsAired, "query", arg_name="query")
def tournament_page(tournament: int, query: AsAired) -> str:
    with services.database.read() as connection:
        if query.aired_by:
            stored = as_aired(connection, tournament, aired(query.aired_by))
        else:
            stored = load_tournament(connection, tournament)
        coverage = coverage_of(connection, services.shows, stored)
        return office_page(
            "tournaments/tournament",
            query=query,
            stored=stored,
            tournament=report(connection, stored),
            matches={match["number"]: match for match in coverage.matches()},
            written=coverage.voice.money,
            places=places(stored.bracket.matches),
            pages=ceil(len(coverage.leaders()) / LEADERS_A_PAGE),
            page_length=LEADERS_A_PAGE,
            shows=services.shows.playable(),
            begun=has_begun(connection, tournament),
        )
