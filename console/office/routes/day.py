"""The tape day: queue episodes, check people in, seat them, and start the next."""

from datetime import date

from apiflask import APIBlueprint
from pydantic import Field
from sqlalchemy import Connection
from typing_extensions import TypedDict

from console.live.show import DEFAULT_SHOW
from console.office.pages import Number, office_page, playable_shows, win_limit_of
from console.services import services
from console.web.bodies import Body, Day, Query
from console.web.routing import caller
from games.refusal import Refusal
from games.shows.settings import Slug
from games.views.types import State
from models.episodes.numbering import next_number
from models.episodes.on_air import NewEpisode
from models.episodes.seating import Id, Player
from models.office import tape_day
from models.office.history import find_episode, seats_of

routes = APIBlueprint("day", __name__)


class Upcoming(TypedDict):
    id: int
    number: str
    show: str
    title: str
    tape_date: str
    players: list[str]  # the champion first
    ready: bool
    problem: str


class Next(TypedDict):
    next: Upcoming | None


def _upcoming(connection: Connection, booking: tape_day.Booking) -> Upcoming:
    try:
        show = services.shows.load(booking.show)
        title, lineup = show.title, tape_day.lineup(connection, booking, show, win_limit_of)
    except Refusal as refusal:
        title, lineup = booking.show, tape_day.Lineup(None, [], refusal.message)
    return {
        "id": booking.id,
        "number": booking.number,
        "show": booking.show,
        "title": title,
        "tape_date": booking.tape_date,
        "players": [person.on_air_name or person.name for person in lineup.players],
        "ready": not lineup.problem,
        "problem": lineup.problem,
    }


@routes.get("/api/day/next")
def next_episode() -> Next:
    """The next unplayed episode in the queue, and who would play it."""
    with services.database.read() as connection:
        booking = tape_day.next_booking(connection, date.today())
        return {"next": _upcoming(connection, booking) if booking else None}


@routes.post("/api/day/<int:booking>/start")
def start_booking(booking: int) -> State:
    """Put a queued episode on air, with the champion carried over."""
    services.on_air.check_free()
    with services.database.read() as connection:
        queued = tape_day.unplayed(connection, booking)
        show = services.shows.load(queued.show)
        lineup = tape_day.lineup(connection, queued, show, win_limit_of)
    if lineup.problem:
        raise Refusal("not_ready", lineup.problem)
    players = [Player(id=person.id) for person in lineup.challengers]
    new = NewEpisode(queued.show, show, players, exhibition=queued.exhibition, booking=queued)
    services.live.start(new, caller().by)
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
        played = [booking.episode_id for booking in queue if booking.episode_id]
        waiting = [booking for booking in queue if not booking.episode_id]
        return office_page(
            "day",
            day=day,
            days=tape_day.nearby_days(connection, day),
            queue=queue,
            episodes={episode: find_episode(connection, episode) for episode in played},
            seated=seats_of(connection, played),
            booked={booking.id: tape_day.booked(connection, booking.id) for booking in waiting},
            defended={booking.id: tape_day.defended(connection, booking, win_limit_of) for booking in waiting},
            upcoming=_upcoming(connection, waiting[0]) if waiting else None,
            on_air=services.on_air.busy,
            present=tape_day.present(connection, day),
            alternates=tape_day.alternates(connection, day, win_limit_of),
            shows=playable_shows(),
            number=next_number(connection, DEFAULT_SHOW, "101"),
        )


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


class Queued(TypedDict):
    ids: list[int]
    tape_date: str


@routes.post("/api/day")
@routes.input(NewBookings, arg_name="body")
def queue_episodes(body: NewBookings) -> Queued:
    """Add episodes to the end of a tape day's queue."""
    services.shows.load(body.show)
    with services.database.write() as connection:
        ids = tape_day.queue(connection, body.show, body.details(), body.count, body.days_apart)
    return {"ids": ids, "tape_date": body.tape_date.isoformat()}


@routes.put("/api/day/<int:booking>")
@routes.input(Rebooking, arg_name="body")
def rebook(booking: int, body: Rebooking) -> None:
    """Change an unplayed episode's number or dates, or make it an exhibition."""
    with services.database.write() as connection:
        tape_day.rebook(connection, booking, body.details())


@routes.delete("/api/day/<int:booking>")
def cancel_booking(booking: int) -> None:
    """Take an unplayed episode out of the queue."""
    with services.database.write() as connection:
        tape_day.cancel(connection, booking)


@routes.post("/api/day/<int:booking>/earlier")
def bring_forward(booking: int) -> None:
    """Move an unplayed episode one place up its day's queue."""
    with services.database.write() as connection:
        tape_day.bring_forward(connection, booking)


class Swap(Body):
    contestant: Id | None = Field(None, description="Who comes in.")
    in_place_of: Id | None = Field(None, description="Who goes out.")


@routes.post("/api/day/<int:booking>/players")
@routes.input(Swap, arg_name="body")
def book_player(booking: int, body: Swap) -> None:
    """Add a challenger to an unplayed episode, take one out, or swap in an alternate."""
    with services.database.write() as connection:
        tape_day.book(connection, booking, body.contestant, body.in_place_of)


@routes.post("/api/day/<int:booking>/draw")
def draw_player(booking: int) -> None:
    """Draw one more challenger at random from those present and free."""
    with services.database.write() as connection:
        tape_day.draw_one(connection, booking, win_limit_of, services.on_air.rng, caller().by)


class OnDay(Body):
    date: Day


@routes.post("/api/day/draw")
@routes.input(OnDay, arg_name="body")
def draw_day(body: OnDay) -> None:
    """Fill a day's empty seats at random from those present and free."""
    with services.database.write() as connection:
        day = body.date.isoformat()
        tape_day.draw(connection, day, services.shows.load, win_limit_of, services.on_air.rng, caller().by)


class Attendance(OnDay):
    contestant: Id
    present: bool = True


@routes.post("/api/day/present")
@routes.input(Attendance, arg_name="body")
def check_in(body: Attendance) -> None:
    """Check a contestant in for a tape day, or out of it."""
    change = tape_day.check_in if body.present else tape_day.check_out
    with services.database.write() as connection:
        change(connection, body.date.isoformat(), body.contestant)


@routes.post("/api/day/present/everyone")
@routes.input(OnDay, arg_name="body")
def check_in_everyone(body: OnDay) -> None:
    """Check in everyone on the roster who has yet to play."""
    with services.database.write() as connection:
        tape_day.check_in(connection, body.date.isoformat(), None)
