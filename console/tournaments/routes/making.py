"""Choosing a tournament's people and terms."""

from datetime import date
from typing import Annotated, Final, Literal

from apiflask import APIBlueprint
from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from console.live.show import DEFAULT_SHOW
from console.office.pages import follow_people, totals
from console.office.routes.contestants import Candidates, as_candidates
from console.services import services
from console.tournaments.reports import TournamentReport, report
from console.tournaments.routes.running import changing
from console.web.bodies import Body, Day, Query
from console.web.routing import caller, reads_only
from games.results.accounts import amount_text
from games.shows.settings import Amount, Slug
from games.shows.show import Show
from games.tournaments.outlook import outlook
from games.tournaments.shape import FEWEST_ENTRANTS, MOST_ENTRANTS, Match, places, stage_title
from models.episodes.pace import past_pace
from models.episodes.seating import Player
from models.office import casting, roster
from models.office.people import find_person
from models.seasons.spans import find_season
from models.seasons.standings import qualifiers
from models.text import Name
from models.tournaments import making
from models.tournaments.stored import load_tournament

routes = APIBlueprint("tournament_making", __name__)

HEAT: Final = "heat"
Counted = Annotated[str, StringConstraints(pattern=r"^[1-9][0-9]{0,2}$")]  # JSON's keys are text


class Choices(Body):
    stages: dict[Counted, Slug] = Field({}, max_length=10, description="A show for any stage. The first is stage 1.")
    prizes: dict[Counted, Amount] = Field({}, max_length=30, description="For each player who finishes in that place.")

    def terms(self, matches: tuple[Match, ...], usual: list[str], name: str, air_date: date | None) -> making.Terms:
        shows = making.shows_by_stage(matches, usual, {int(stage): show for stage, show in self.stages.items()})
        return making.Terms(name, shows, {int(place): each for place, each in self.prizes.items() if each}, air_date)


class Format(Choices):
    show: Slug = Field(DEFAULT_SHOW, description="For every stage that `stages` leaves out, and for the hall of fame.")
    table_size: int | None = Field(None, ge=2, le=12, description="For a game of more than two. Without it, 6.")


class Sketch(Format):
    players: int = Field(ge=FEWEST_ENTRANTS, le=MOST_ENTRANTS)
    short_heats: bool = Field(False, description="Suggests the shipped heat for every stage before the final.")


class StagePlan(TypedDict):
    title: str
    show: str
    matches: int
    players: list[int]  # the sizes of its matches


class PlacePlan(TypedDict):
    place: int
    shared_by: int


class Plan(TypedDict):
    stages: list[StagePlan]
    places: list[PlacePlan]
    byes: int
    currency: str
    minutes: int
    most_in_matches: str
    most_in_prizes: str
    most: str


@routes.post("/api/tournaments/plan")
@reads_only
@routes.input(Sketch, arg_name="body")
def plan_tournament(body: Sketch) -> Plan:
    """The stages, places, running time and highest cost of a tournament for so many players. Nothing is saved."""
    show = services.shows.load(body.show)
    matches, currency = making.shape_for(show, body.players, body.table_size), show.money.currency
    *heats, final = range(1, matches[-1].stage + 1)
    usual = [HEAT if body.short_heats and _has_heat(show) else body.show for _ in heats] + [body.show]
    # The page asks at every change, when a stage or a place may just have ceased to exist.
    body.stages = {stage: name for stage, name in body.stages.items() if int(stage) <= final}
    body.prizes = {place: amount for place, amount in body.prizes.items() if int(place) in places(matches)}
    terms = body.terms(matches, usual, "", None)
    making.check_terms(matches, terms, currency, services.shows.load)
    with services.database.read() as connection:
        stages = [(services.shows.load(name), past_pace(connection, name)) for name in terms.stage_shows]
    minutes, in_matches, in_prizes = outlook(matches, stages, terms.prizes)

    def written(amounts: dict[str, int]) -> str:
        return totals(amounts or {currency: 0}, lambda amount, unit: amount_text(show, amount, unit))

    def stage_plan(stage: int, name: str) -> StagePlan:
        sizes = [len(match.sources) for match in matches if match.stage == stage]
        title = stage_title(matches, stage, show.voice())
        return {"title": title, "show": name, "matches": len(sizes), "players": sorted(set(sizes))}

    return {
        "stages": [stage_plan(stage, name) for stage, name in enumerate(terms.stage_shows, 1)],
        "places": [{"place": place, "shared_by": count} for place, count in places(matches).items()],
        "byes": sum(bool(source.seed) for match in matches if match.stage > 1 for source in match.sources),
        "currency": currency,
        "minutes": minutes,
        "most_in_matches": written(dict(in_matches)),
        "most_in_prizes": written({currency: in_prizes}),
        "most": written({**in_matches, currency: in_matches.get(currency, 0) + in_prizes}),
    }


def _has_heat(show: Show) -> bool:
    heat = services.shows.load(HEAT)
    return show.seats == heat.seats and show.money.currency == heat.money.currency


class NewTournament(Format):
    name: Name
    players: list[Player] = Field(min_length=FEWEST_ENTRANTS, max_length=MOST_ENTRANTS)
    seeding: making.Seeding = Field("listed", description="As listed, by wins and then winnings, or drawn at random.")
    air_date: Day | None = Field(None, description="Given to each match as it starts.")


@routes.post("/api/tournaments")
@routes.input(NewTournament, arg_name="body")
def make_tournament(body: NewTournament) -> TournamentReport:
    """Make a knockout. The best seeds get any byes."""
    show = services.shows.load(body.show)
    matches, currency = making.shape_for(show, len(body.players), body.table_size), show.money.currency
    terms = body.terms(matches, [body.show] * matches[-1].stage, body.name, body.air_date)
    making.check_terms(matches, terms, currency, services.shows.load)
    new = making.NewTournament(body.show, currency, matches, body.seeding, terms)
    with services.database.write() as connection:
        people = making.entered(connection, body.players)
        seeds = making.seeded(connection, people, body.seeding, currency, services.on_air.rng)
        made = making.make_tournament(connection, new, seeds, caller().by)
        return report(connection, load_tournament(connection, made))


class NewTerms(Choices):
    name: Name
    air_date: Day | None = None


@routes.put("/api/tournaments/<int:tournament>")
@routes.input(NewTerms, arg_name="body")
def change_tournament(tournament: int, body: NewTerms) -> None:
    """Replace its name, prizes and air date, and change the show of any stage."""
    with changing(tournament) as (connection, present):
        matches = tuple(present.bracket.matches)
        terms = body.terms(matches, present.stage_shows, body.name, body.air_date)
        making.check_terms(matches, terms, present.row.currency, services.shows.load)
        making.change_terms(connection, present, terms, caller().by)
    follow_people()


class Pool(Query):
    by: Literal["present", "roster", "runs", "money"]
    show: Slug = DEFAULT_SHOW
    season: int = Field(0, ge=0, le=10_000, description="0 is all time.")
    count: int = Field(MOST_ENTRANTS + 1, ge=1, le=MOST_ENTRANTS + 1)
    day: Day | None = Field(None, description="The tape day whose people are checked in. Without it, today.")


@routes.get("/api/tournaments/candidates")
@routes.input(Pool, "query", arg_name="query")
def candidates(query: Pool) -> Candidates:
    """Those who are checked in, the whole roster, or those with the longest runs or the most money."""
    with services.database.read() as connection:
        if query.by == "present":
            people = casting.present(connection, (query.day or date.today()).isoformat())[: query.count]
        elif query.by == "roster":
            people = list(connection.execute(roster.matching("").limit(query.count)))
        else:
            show, season = services.shows.load(query.show), find_season(connection, query.show, query.season)
            best = qualifiers(connection, query.show, show, season, query.by, query.count)
            people = [find_person(connection, person) for person in best]
    return as_candidates(people)
