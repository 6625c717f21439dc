"""The tape day: queue episodes, check people in, seat them, and start the next."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import Annotated, Final

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from console.live.routes.lineup import deals_of, with_deals
from console.live.show import DEFAULT_SHOW
from console.office import revisions
from console.office.pages import Number, office_page, win_limit_of
from console.services import services
from console.web.bodies import Body, Day, Query
from console.web.once import check_revision
from console.web.routing import caller
from games.refusal import Refusal
from games.shows.settings import MOST_DEALS, Slug
from games.views.types import State
from models.episodes.numbering import next_number
from models.episodes.on_air import NewEpisode
from models.episodes.seating import Id, Player
from models.office import casting, tape_day
from models.office.history import find_episode, latest_episode, seats_of
from models.office.people import find_unmerged

routes = APIBlueprint("day", __name__)

FIRST_NUMBER: Final = "101"  # offered for a show that has had no episode


class Upcoming(TypedDict):
    id: int
    number: str
    show: str
    title: str
    tape_date: str
    players: list[str]  # the champion first
    ready: bool
    problem: str
    continues: int | None  # the episode whose match it takes up
    deals: int | None  # how many it would have, where the operator may choose another number
    revision: str


class Next(TypedDict):
    next: Upcoming | None


def _cast(connection: Connection, booking: tape_day.Booking, *, starting: bool) -> casting.Cast:
    try:
        show = services.shows.load(booking.show)
    except Refusal as refusal:
        return casting.Cast(None, [] if starting else casting.booked(connection, booking.id), False, 0, refusal.message)
    if starting:
        return casting.starting_cast(connection, booking, show, win_limit_of)
    return casting.cast_of(connection, booking, show)


def _upcoming(connection: Connection, booking: tape_day.Booking) -> Upcoming:
    cast, title, deals = _cast(connection, booking, starting=True), booking.show, None
    with suppress(Refusal):
        show = services.shows.load(booking.show)
        title, deals = show.title, deals_of(show)
    return {
        "id": booking.id,
        "number": booking.number,
        "show": booking.show,
        "title": title,
        "tape_date": booking.tape_date,
        "players": [person.on_air_name or person.name for person in cast.players],
        "ready": not cast.problem,
        "problem": f"{cast.problem} Add them on Tape day." if cast.empty_seats else cast.problem,
        "continues": cast.continues.id if cast.continues else None,
        "deals": None if deals is None or cast.continues or cast.problem else deals or len(cast.players),
        "revision": revisions.of_booking(booking, cast.players),
    }


@routes.get("/api/day/next")
def next_episode() -> Next:
    """The next unplayed episode in the queue, and who would play it."""
    with services.database.read() as connection:
        booking = tape_day.next_booking(connection, date.today())
        return {"next": _upcoming(connection, booking) if booking else None}


class Starting(Body):
    deals: int | None = Field(None, ge=1, le=MOST_DEALS, description="Play or Pay's, in place of the show's own.")


@routes.post("/api/day/<int:booking>/start")
@routes.input(Starting, arg_name="body")
def start_booking(booking: int, body: Starting) -> State:
    """Put a queued episode on air, with the champion carried over."""
    services.on_air.check_free()
    with services.database.read() as connection:
        queued = tape_day.unplayed(connection, booking)
        show = services.shows.load(queued.show)
        cast = casting.starting_cast(connection, queued, show, win_limit_of)
        continued = tape_day.continuation(connection, cast.continues) if cast.continues else None
    changed = f"Episode {queued.number} or its players have changed since they were shown. Check them again."
    check_revision(revisions.of_booking(queued, cast.players), changed)
    if cast.problem:
        raise Refusal("not_ready", cast.problem)
    if continued and body.deals:
        raise Refusal("no_deals", "A continued match keeps the number of deals that it began with.")
    players = [Player(id=person.id) for person in cast.challengers]
    new = NewEpisode(queued.show, with_deals(show, body.deals), players, exhibition=queued.exhibition, booking=queued)
    services.live.start(continued or new, caller().by)
    return services.live.state(caller())


class OfDay(Query):
    date: Day | None = None


@routes.get("/day")
@routes.input(OfDay, "query", arg_name="query")
def day_page(query: OfDay) -> str:
    today = date.today()
    with services.database.read() as connection:
        due = tape_day.next_booking(connection, today)
        day = (query.date or today).isoformat()
        if not (query.date or tape_day.bookings_on(connection, day)) and due:
            day = due.tape_date
        queue = tape_day.bookings_on(connection, day)
        unqueued = tape_day.unqueued_on(connection, day)
        played = [find_episode(connection, booking.episode_id) for booking in queue if booking.episode_id] + unqueued
        waiting = [booking for booking in queue if not booking.episode_id]
        casts = {booking.id: _cast(connection, booking, starting=False) for booking in waiting}
        present, shows = casting.present(connection, day), services.shows.playable()
        latest = latest_episode(connection)
        listed = [person for cast in casts.values() for person in cast.challengers]
        return office_page(
            "day",
            day=day,
            days=tape_day.nearby_days(connection, day),
            queue=queue,
            unqueued=unqueued,
            episodes={episode.id: episode for episode in played},
            seated=seats_of(connection, (episode.id for episode in played)),
            casts=casts,
            booked={booking.id: casting.booked(connection, booking.id) for booking in waiting},
            queue_revision=revisions.of_queue(connection, queue),
            startable={booking.id: _upcoming(connection, booking) for booking in _startable(waiting, casts)},
            on_air=bool(latest and latest.status == "unfinished" and not latest.rehearsal),
            present=present,
            due=casting.due(connection, {person.id for person in present + listed}),
            have_played=casting.played_on(connection, day),
            champions=casting.champions_on(connection, day, win_limit_of),
            alternates=casting.alternates(connection, day, win_limit_of),
            shows=shows,
            numbers={name: next_number(connection, name, FIRST_NUMBER) for name in shows},
        )


def _startable(waiting: list[tape_day.Booking], casts: dict[int, casting.Cast]) -> Iterator[tape_day.Booking]:
    """The first in the queue. A retake need not hold up the day, so the one after a retake can start too."""
    for booking in waiting:
        if booking is waiting[0] or not casts[booking.id].awaits_champion:
            yield booking
        if not booking.was_voided:
            return


@contextmanager
def _changing(booking_id: int) -> Iterator[Connection]:
    with services.database.write() as connection:
        booking = tape_day.unplayed(connection, booking_id)
        present = revisions.of_booking(booking, casting.booked(connection, booking_id))
        check_revision(present, f"Episode {booking.number} has been changed since this page was opened. Reload it.")
        yield connection


def _check_queue_seen(connection: Connection, day: str) -> None:
    present = revisions.of_queue(connection, tape_day.bookings_on(connection, day))
    check_revision(present, "The day’s queue has changed since this page was opened. Reload it.")


class Rebooking(Body):
    number: Number
    tape_date: Day
    air_date: Day | None = None
    exhibition: bool = Field(False, description="The champion sits it out, and the championship is left alone.")

    def details(self) -> tape_day.BookingDetails:
        return tape_day.BookingDetails(self.number, self.tape_date, self.air_date, self.exhibition)


class NewBookings(Rebooking):
    show: Slug = DEFAULT_SHOW
    count: int = Field(1, ge=1, le=tape_day.MOST_EPISODES, description="Numbered on from the first.")
    days_apart: int = Field(1, ge=0, le=366, description="Between their air dates.")
    air_days: list[Annotated[int, Field(ge=1, le=7)]] = Field(
        [], max_length=7, description="The days of the week on which the rest may air. Monday is 1. Without it, any."
    )


class Queued(TypedDict):
    ids: list[int]
    tape_date: str


@routes.post("/api/day")
@routes.input(NewBookings, arg_name="body")
def queue_episodes(body: NewBookings) -> Queued:
    """Add episodes to the end of a tape day's queue."""
    services.shows.load(body.show)
    with services.database.write() as connection:
        ids = tape_day.queue(connection, body.show, body.details(), body.count, body.days_apart, body.air_days)
    return {"ids": ids, "tape_date": body.tape_date.isoformat()}


@routes.put("/api/day/<int:booking>")
@routes.input(Rebooking, arg_name="body")
def rebook(booking: int, body: Rebooking) -> None:
    """Change an unplayed episode's number or dates, or make it an exhibition."""
    with _changing(booking) as connection:
        tape_day.rebook(connection, booking, body.details())


@routes.delete("/api/day/<int:booking>")
def cancel_booking(booking: int) -> None:
    """Take an unplayed episode out of the queue."""
    with _changing(booking) as connection:
        tape_day.cancel(connection, booking)


@routes.post("/api/day/<int:booking>/earlier")
def bring_forward(booking: int) -> None:
    """Move an unplayed episode one place up its day's queue."""
    with services.database.write() as connection:
        _check_queue_seen(connection, tape_day.unplayed(connection, booking).tape_date)
        tape_day.bring_forward(connection, booking)


class Swap(Body):
    contestant: Id | None = Field(None, description="Who comes in.")
    in_place_of: Id | None = Field(None, description="Who goes out.")
    twice: bool = Field(False, description="Books them even if they are booked for another episode.")


@routes.post("/api/day/<int:booking>/players")
@routes.input(Swap, arg_name="body")
def book_player(booking: int, body: Swap) -> None:
    """Add a challenger to an unplayed episode, take one out, or swap in an alternate."""
    with _changing(booking) as connection:
        casting.book(connection, booking, body.contestant, body.in_place_of, body.twice)


@routes.post("/api/day/<int:booking>/draw")
def draw_player(booking: int) -> None:
    """Draw one more challenger at random from those present and free."""
    with _changing(booking) as connection:
        casting.draw_one(connection, booking, win_limit_of, services.on_air.rng, caller().by)


class OnDay(Body):
    date: Day


@routes.post("/api/day/draw")
@routes.input(OnDay, arg_name="body")
def draw_day(body: OnDay) -> None:
    """Fill a day's empty seats at random from those present and free."""
    with services.database.write() as connection:
        day = body.date.isoformat()
        _check_queue_seen(connection, day)
        casting.draw(connection, day, services.shows.load, win_limit_of, services.on_air.rng, caller().by)


class Attendance(OnDay):
    contestant: Id
    present: bool = True


class Left(TypedDict):
    left: list[str]  # the numbers of the episodes that they are no longer in


@routes.post("/api/day/present")
@routes.input(Attendance, arg_name="body")
def check_in(body: Attendance) -> Left:
    """Check a contestant in for a tape day, or out of it. Checking out gives up their seats in that day's queue."""
    day = body.date.isoformat()
    with services.database.write() as connection:
        if not body.present:
            held = casting.due_on(connection, day, find_unmerged(connection, body.contestant).id)
            check_revision(revisions.of_seats_held(held), "Their bookings have changed. Reload the page to see them.")
            return {"left": casting.check_out(connection, day, body.contestant, caller().by)}
        casting.check_in(connection, day, body.contestant)
        return {"left": []}


@routes.post("/api/day/present/everyone")
@routes.input(OnDay, arg_name="body")
def check_in_everyone(body: OnDay) -> None:
    """Check in everyone on the roster who has yet to play."""
    with services.database.write() as connection:
        casting.check_in(connection, body.date.isoformat(), None)
