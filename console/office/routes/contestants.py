"""The roster."""

from collections.abc import Iterable
from typing import Any, Final

from apiflask import APIBlueprint
from sqlalchemy import Connection, Row
from typing_extensions import TypedDict

from console.office import revisions
from console.office.pages import Search, changing_people, follow_people, office_page, win_limit_of
from console.office.routes.spelling import Requests, spelling_requests
from console.services import services
from console.web.bodies import Body
from console.web.once import check_revision
from console.web.routing import caller
from games.refusal import BadInput, NotFound
from models.backups.erasing import carried, is_pending
from models.episodes.seating import Id
from models.office import casting, erasure, ledger, roster
from models.office.history import page_of
from models.office.people import Details, add_person, find_person, find_unmerged
from models.photos import photos_of
from models.seasons.life_story import READ_BACK, life_story

routes = APIBlueprint("contestants", __name__)

SUGGESTIONS: Final = 20
BACKUPS_WAIT: Final = 20  # seconds


class Candidate(TypedDict):
    id: int
    name: str
    on_air_name: str
    hometown: str


class Candidates(TypedDict):
    contestants: list[Candidate]


def as_candidates(people: Iterable[Row[Any]]) -> Candidates:
    found = [Candidate(id=row.id, name=row.name, on_air_name=row.on_air_name, hometown=row.hometown) for row in people]
    return {"contestants": found}


@routes.get("/api/contestants")
@routes.input(Search, "query", arg_name="query")
def find_contestants(query: Search) -> Candidates:
    """The first contestants whose name, on-air name or hometown holds the words in `q`."""
    with services.database.read() as connection:
        return as_candidates(connection.execute(roster.matching(query.q).limit(SUGGESTIONS)))


@routes.get("/contestants")
@routes.input(Search, "query", arg_name="query")
def roster_page(query: Search) -> str:
    with services.database.read() as connection:
        people = page_of(connection, roster.matching(query.q), query.page)
        careers = roster.careers(connection, (person.id for person in people.rows))
        return office_page("roster", query=query, people=people, careers=careers, size=roster.roster_size(connection))


@routes.get("/contestants/<int:contestant>")
@routes.input(Search, "query", arg_name="query")
def contestant_page(contestant: int, query: Search) -> str:
    with services.database.read() as connection:
        try:
            person = find_person(connection, contestant, even_erased=True)
        except BadInput as refusal:
            raise NotFound(refusal.code, refusal.message) from None
        return office_page(
            "contestant",
            person=person,
            photo=photos_of(connection, [person.id]).get(person.id),
            career=roster.careers(connection, [person.id])[person.id],
            appearances=page_of(connection, roster.appearances(person.id), query.page),
            story=life_story(connection, person.id, win_limit_of),
            read_back=READ_BACK,
            namesakes=roster.namesakes(connection, person),
            erasure_revision=revisions.of_erasure(connection, person),
            unsettled=ledger.unsettled(connection, person.id),
            booked=casting.due(connection, [person.id])[person.id],
            backups_pending=person.erased and is_pending(services.database),
            backups_missed=carried(services.data).missed if person.erased else [],
        )


class Added(Requests):
    id: int


@routes.post("/api/contestants")
@routes.input(Details, arg_name="body")
def add_contestant(body: Details) -> Added:
    """Add a contestant. Two may share a name."""
    with services.database.write() as connection:
        return {"id": add_person(connection, body.model_dump()), **spelling_requests(body.on_air_name or body.name)}


def _check_seen(connection: Connection, contestant: int) -> None:
    present = revisions.of_person(find_unmerged(connection, contestant))
    check_revision(present, "Their details have been changed since this page was opened. Reload it to see how.")


@routes.put("/api/contestants/<int:contestant>")
@routes.input(Details, arg_name="body")
def edit_contestant(contestant: int, body: Details) -> Requests:
    """Replace a contestant's details."""
    with changing_people() as connection:
        _check_seen(connection, contestant)
        roster.edit(connection, contestant, body)
    return spelling_requests(body.on_air_name or body.name)


class Merge(Body):
    duplicate: Id


@routes.post("/api/contestants/<int:contestant>/merge")
@routes.input(Merge, arg_name="body")
def merge_contestants(contestant: int, body: Merge) -> None:
    """Fold a duplicate record into this one."""
    with changing_people() as connection:
        _check_seen(connection, contestant)
        roster.merge(connection, contestant, body.duplicate, caller().by)


class Erased(TypedDict):
    backups_done: bool  # if not, that goes on in the background, even after a restart


@routes.post("/api/contestants/<int:contestant>/erase")
def erase_contestant(contestant: int) -> Erased:
    """Erase a contestant's details for good, from the records, the kept backups and the downloads. Sums remain."""
    with services.database.write() as connection:
        present = revisions.of_erasure(connection, find_unmerged(connection, contestant))
        check_revision(present, "Their details, winnings or bookings have changed. Reload the page, and check them.")
        named_in = erasure.erase(connection, contestant, caller().by)
    services.erasing.discard_downloads(but=[job for episode, _, job in services.renders if episode not in named_in])
    services.erasing.resume()
    services.on_air.reload()
    services.talkback.reload()
    services.graphics.reread()
    follow_people()
    services.fame_board.refresh()
    return {"backups_done": services.erasing.wait(BACKUPS_WAIT)}
