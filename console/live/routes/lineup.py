"""Starting an episode: the shows on offer, and who is defending each."""

from apiflask import APIBlueprint
from typing_extensions import TypedDict

from console.live.bodies import StartEpisode
from console.live.show import DEFAULT_SHOW
from console.live.walk_in import LastEpisode, coming_show
from console.office.routes.spelling import StateWithRequests, with_requests
from console.services import services
from console.web.access import ROLES, Forbidden
from console.web.bodies import Query
from console.web.once import check_revision, revision
from console.web.routing import allow, caller, from_memory
from games.engine.practice import presets_for
from games.refusal import BadInput
from games.shows.checking import examine
from games.shows.settings import Slug
from games.shows.show import Show
from jobs.shows import find_preset
from models.episodes import champions
from models.episodes.continuing import holding_up, waiting_matches
from models.episodes.on_air import NewEpisode
from models.office.history import seats_of

routes = APIBlueprint("lineup", __name__)


@routes.post("/api/episodes")
@routes.input(StartEpisode, arg_name="body")
def start_episode(body: StartEpisode) -> StateWithRequests:
    """Put a new episode on air."""
    boards = None if body.boards is None else {key: board.model_dump() for key, board in body.boards.items()}
    new = NewEpisode(body.show, show_named(body.show), body.players, body.rehearsal, body.exhibition, boards)
    check_revision(_revision(body.show, new.show), "The show or its champion has changed. Check the form again.")
    new = new._replace(show=with_deals(new.show, body.deals))
    if body.preset:
        if boards or not body.rehearsal:
            raise BadInput("bad_preset", "A preset is for a rehearsal, and brings its own boards.")
        services.on_air.check_free()
        job = services.jobs.urgent.start(find_preset, new.show, body.preset, len(body.players))
        new = new._replace(**job.wait())
    services.live.start(new, caller().by)
    return with_requests(services.live.state(caller()))


def show_named(name: str) -> Show:
    if name not in services.shows.names():
        raise BadInput("no_such_show", f"There is no show called “{name}”. Try {', '.join(services.shows.names())}.")
    return services.shows.load(name)


def deals_of(show: Show) -> int | None:
    """The show's own number, where the operator may choose another. 0 is one for each player."""
    return next((rules.model_dump()["deals"] for rules in show.rounds if rules.has_deals), None)


def with_deals(show: Show, deals: int | None) -> Show:
    if deals is None:
        return show
    if deals_of(show) is None:
        raise BadInput("no_deals", f"{show.title} has no number of deals to choose.")
    if problems := examine(show.with_deals(deals).model_dump(mode="json"))[1]:
        raise BadInput("bad_deals", f"{show.title} cannot have {deals} deals. {problems[0].fault}")
    return show.with_deals(deals)


class OfShow(Query):
    show: Slug = DEFAULT_SHOW


class Champion(TypedDict):
    id: int
    name: str
    wins: int
    total: int  # in the show's present currency
    total_text: str
    totals: dict[str, int]


class Championship(TypedDict):
    champion: Champion | None


def _champion(name: str, show: Show) -> Champion | None:
    with services.database.read() as connection:
        reign = champions.champion(connection, name, show.win_limit)
        if reign is None:
            return None
        run = reign.run(show.money.currency)
        return {
            "id": reign.contestant,
            "name": champions.on_air_name(connection, reign.contestant),
            "wins": run.wins,
            "total": run.total,
            "total_text": show.voice().money(run.total),
            "totals": dict(reign.totals),
        }


@routes.get("/api/champion")
@from_memory
@allow(*ROLES)
@routes.input(OfShow, "query", arg_name="query")
def champion(query: OfShow) -> Championship:
    """A show's reigning champion. Any key but the operator's can ask only about the show on air."""
    name, log = query.show, services.on_air.log
    if caller().role != "operator":
        on_air = log.info.show_name if log else DEFAULT_SHOW
        if "show" in query.model_fields_set and name != on_air:
            raise Forbidden("forbidden", f"The {caller().role}’s key can read only the champion of the show on air.")
        name = on_air
    return {"champion": _champion(name, show_named(name))}


def _revision(name: str, show: Show) -> str:
    return revision(_champion(name, show), show.model_dump_json())


class Offer(Championship):
    revision: str
    name: str
    title: str
    fewest: int
    most: int
    presets: dict[str, str]
    deals: int | None  # the show's own number, where the operator may choose another; 0 is one for each player
    held_up: bool  # a continued match has to end before the next episode


class Waiting(TypedDict):
    """A match that is to be continued."""

    episode: int
    name: str
    players: list[str]


class Lineup(TypedDict):
    waiting: list[Waiting]
    shows: list[Offer]
    broken: list[str]
    coming: str  # the one on the walk-in screen


@routes.get("/api/lineup")
@from_memory
def lineup() -> Lineup:
    """The shows that can be started, with the players that each takes and its champion."""
    return services.reader.call(_lineup, services.walk_in.last)


def _lineup(last: LastEpisode) -> Lineup:
    waiting: list[Waiting] = []
    held_up, playable = set(), services.shows.playable()
    with services.database.read() as connection:
        coming = coming_show(connection, services.shows, last)
        for match in waiting_matches(connection):
            players = [seat.name for seat in seats_of(connection, [match.id])[match.id]]
            title = f"{match.title} {match.number or 'rehearsal'}"
            waiting.append({"episode": match.id, "name": title, "players": players})
            if holding_up(connection, match.show):
                held_up.add(match.show)
    offers: list[Offer] = [
        {
            "name": name,
            "revision": _revision(name, show),
            "title": show.title,
            "fewest": show.seats[0],
            "most": show.seats[-1],
            "presets": presets_for(show),
            "deals": deals_of(show),
            "held_up": name in held_up,
            "champion": _champion(name, show),
        }
        for name, show in playable.items()
    ]
    broken = [name for name in services.shows.names() if name not in playable]
    return {"shows": offers, "broken": broken, "waiting": waiting, "coming": coming}
