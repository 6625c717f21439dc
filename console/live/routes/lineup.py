"""Starting an episode: the shows on offer, and who is defending each."""

from typing_extensions import TypedDict

from console.live.bodies import Query, StartEpisode
from console.live.show import DEFAULT_SHOW
from console.web.routing import ANY_KEY, Routes, caller, studio
from games.engine.practice import PRESETS, presets_for
from games.refusal import BadInput, Refusal
from games.shows.settings import Slug
from games.shows.show import Show
from games.views.types import State
from jobs.runner import Jobs
from models.episodes import champions
from models.episodes.on_air import NewEpisode

routes = Routes()


@routes.api("POST", "/api/episodes")
def start_episode(body: StartEpisode) -> State:
    """Put a new episode on air."""
    boards = None if body.boards is None else {key: board.model_dump() for key, board in body.boards.items()}
    new = NewEpisode(body.show, _show(body.show), body.players, body.rehearsal, body.exhibition, boards)
    if body.preset:
        if boards or not body.rehearsal:
            raise BadInput("bad_preset", "A preset is for a rehearsal, and brings its own boards.")
        studio().on_air.check_free()
        show, seats = new.show.model_dump(mode="json"), len(body.players)
        job = studio().service(Jobs).start("console.presets:find", show=show, key=body.preset, seats=seats)
        new = new._replace(**job.wait())
    studio().start(new, caller().by)
    return studio().state(caller())


def _show(name: str) -> Show:
    if name not in studio().shows.names():
        raise BadInput("no_such_show", f"There is no show called “{name}”. Try {', '.join(studio().shows.names())}.")
    return studio().shows.load(name)


class OfShow(Query):
    show: Slug = DEFAULT_SHOW


class Champion(TypedDict):
    id: int
    name: str
    wins: int
    total: int  # in the show's present currency
    total_text: str
    totals: dict[str, int]


class Title(TypedDict):
    champion: Champion | None


def _champion(name: str, show: Show) -> Champion | None:
    with studio().database.read() as connection:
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


@routes.api("GET", "/api/champion", ANY_KEY)
def champion(query: OfShow) -> Title:
    """A show's reigning champion."""
    return {"champion": _champion(query.show, _show(query.show))}


class Offer(Title):
    name: str
    title: str
    fewest: int
    most: int
    presets: dict[str, str]


class Lineup(TypedDict):
    shows: list[Offer]
    broken: list[str]


@routes.api("GET", "/api/lineup")
def lineup() -> Lineup:
    """The shows that can be started, with the players that each takes and its champion."""
    offered: Lineup = {"shows": [], "broken": []}
    for name in sorted(studio().shows.names(), key=lambda name: name != DEFAULT_SHOW):
        try:
            show = studio().shows.load(name)
        except Refusal:
            offered["broken"].append(name)
            continue
        offered["shows"].append(
            {
                "name": name,
                "title": show.title,
                "fewest": show.seats[0],
                "most": show.seats[-1],
                "presets": {key: PRESETS[key] for key in presets_for(show)},
                "champion": _champion(name, show),
            }
        )
    return offered
