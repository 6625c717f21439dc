"""Who is present on a tape day, and who plays in which of its episodes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from random import Random
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, bindparam, literal, select

from games.refusal import Refusal, TooLarge
from games.shows.show import Show
from models.database.settings import note_in_journal
from models.database.tables import attendance, bookings, challengers, contestants, episodes, seats
from models.episodes.champions import champion
from models.episodes.continuing import Match, waiting_players
from models.episodes.numbering import STANDS, UNPLAYED, retake_position
from models.office.championship import being_played_for
from models.office.history import COUNTS, REAL, day_text
from models.office.people import LISTED, find_person, journal_name
from models.office.tape_day import Booking, bookings_on, match_in, unplayed

MOST_PRESENT: Final = 500
MOST_CHALLENGERS: Final = 12

# A day's page asks these for each of its bookings, so they are built once.
_BOOKED: Final = (
    select(contestants)
    .join(challengers)
    .where(challengers.c.booking_id == bindparam("booking"))
    .order_by(challengers.c.id)
)
_AHEAD: Final = select(bookings).where(
    bookings.c.show == bindparam("show"),
    bookings.c.tape_date.between(bindparam("since"), bindparam("day")),
    (bookings.c.tape_date < bindparam("day")) | (bookings.c.place < bindparam("place")),
    ~bookings.c.exhibition,
    UNPLAYED,
)

Contestant = Row[Any]
WinLimits = Callable[[str], int]  # the present win limit of the show with that name


def present(connection: Connection, day: str) -> list[Contestant]:
    here = select(contestants).join(attendance).where(attendance.c.tape_date == day).order_by(attendance.c.id)
    return list(connection.execute(here))


def check_in(connection: Connection, day: str, contestant: int | None) -> None:
    """One person, or with None everyone on the roster who has yet to play."""
    people = select(literal(day), contestants.c.id).order_by(contestants.c.id).limit(MOST_PRESENT + 1)
    if contestant is None:
        played = select(seats.c.seat).join(episodes).where(seats.c.contestant_id == contestants.c.id, COUNTS)
        people = people.where(LISTED, ~contestants.c.erased, ~played.exists())
    else:
        people = people.where(contestants.c.id == find_person(connection, contestant).id)
    connection.execute(attendance.insert().prefix_with("OR IGNORE").from_select(["tape_date", "contestant_id"], people))
    if len(present(connection, day)) > MOST_PRESENT:
        raise TooLarge("day_full", f"At most {MOST_PRESENT} people can be present on a day. Check them in by name.")


def check_out(connection: Connection, day: str, contestant: int, by: str) -> list[str]:
    """They also give up their seats in the day's unplayed episodes, whose numbers are returned."""
    person = find_person(connection, contestant)
    left = due_on(connection, day, person.id)
    connection.execute(
        attendance.delete().where(attendance.c.tape_date == day, attendance.c.contestant_id == person.id)
    )
    for booking in left:
        book(connection, booking.id, None, person.id)
        note_in_journal(connection, by, f"Checked out {journal_name(person)}, who left episode {booking.number}")
    return [booking.number for booking in left]


def booked(connection: Connection, booking_id: int) -> list[Contestant]:
    return list(connection.execute(_BOOKED, {"booking": booking_id}))


def due(connection: Connection, people: Iterable[int]) -> dict[int, list[Booking]]:
    """The unplayed episodes, on any day, that each of these people is booked for."""
    rows = select(bookings, challengers.c.contestant_id).join(challengers).order_by(*bookings.c["tape_date", "place"])
    found = defaultdict(list)
    for booking in connection.execute(rows.where(challengers.c.contestant_id.in_(list(people)), UNPLAYED)):
        found[booking.contestant_id].append(booking)
    return found


def due_on(connection: Connection, day: str, contestant: int) -> list[Booking]:
    return [booking for booking in due(connection, [contestant])[contestant] if booking.tape_date == day]


def played_on(connection: Connection, day: str) -> set[int]:
    """Everyone who has played that day, whether the episode was started from the queue or from the console."""
    queued = episodes.c.booking_id.in_(select(bookings.c.id).where(bookings.c.tape_date == day))
    that_day = select(episodes.c.id).where((episodes.c.tape_date == day) | queued, REAL, STANDS)
    return set(connection.scalars(select(seats.c.contestant_id).where(seats.c.episode_id.in_(that_day))))


def champions_on(connection: Connection, day: str, limits: WinLimits) -> set[int]:
    """The champions of the day's shows, and any earlier champion whom a retake brings back."""
    queue = bookings_on(connection, day)
    points: set[tuple[str, int | None]] = {(booking.show, None) for booking in queue}
    points |= {(booking.show, _position(connection, booking)) for booking in queue if not booking.episode_id}
    reigns = (champion(connection, show, limits(show), position) for show, position in points)
    return {reign.contestant for reign in reigns if reign}


def alternates(connection: Connection, day: str, limits: WinLimits) -> list[Contestant]:
    """Those present who have not played that day, are not booked, and are not champion of one of its shows."""
    here = present(connection, day)
    busy = {*due(connection, (p.id for p in here)), *played_on(connection, day), *champions_on(connection, day, limits)}
    busy |= waiting_players(connection)
    return [person for person in here if person.id not in busy]


def book(
    connection: Connection, booking_id: int, contestant: int | None, in_place_of: int | None, twice: bool = False
) -> None:
    """Adds a challenger, swaps one for another, or with no `contestant` takes one out."""
    booking = unplayed(connection, booking_id)
    already = [person.id for person in booked(connection, booking_id)]
    if in_place_of is not None and in_place_of not in already:
        raise Refusal("not_booked", f"That contestant is not in episode {booking.number} any more.")
    leaving = (challengers.c.booking_id == booking_id) & (challengers.c.contestant_id == in_place_of)
    if contestant is None:
        connection.execute(challengers.delete().where(leaving))
        return
    person = find_person(connection, contestant)
    if person.id in already:
        raise Refusal("booked_twice", f"{person.name} is already in episode {booking.number}.")
    if not twice and (others := due(connection, [person.id])[person.id]):
        where = " and ".join(f"{other.number} on {day_text(other.tape_date)}" for other in others)
        raise Refusal("booked_elsewhere", f"{person.name} is already booked for episode {where}.")
    if in_place_of is not None:
        connection.execute(challengers.update().where(leaving).values(contestant_id=person.id))
    elif len(already) >= MOST_CHALLENGERS:
        raise Refusal("episode_full", f"An episode lists at most {MOST_CHALLENGERS} players.")
    else:
        connection.execute(challengers.insert().values(booking_id=booking_id, contestant_id=person.id))
    check_in(connection, booking.tape_date, person.id)


class Cast(NamedTuple):
    """Who is down to play a booking. Its card, the draw and the start all read this, so they agree."""

    champion: Contestant | None
    challengers: list[Contestant]
    awaits_champion: bool  # an earlier episode has yet to decide who that is
    empty_seats: int
    problem: str = ""  # why it cannot start
    continues: Match | None = None  # the match that it takes up, in place of its own players
    returning: Sequence[Contestant] = ()  # that match's

    @property
    def players(self) -> list[Contestant]:
        if self.continues:
            return list(self.returning)
        return [self.champion, *self.challengers] if self.champion else self.challengers


def cast_of(connection: Connection, booking: Booking, show: Show, *, now: bool = False) -> Cast:
    """As it will be when its turn comes, or else if it were started `now`."""
    if match := match_in(connection, booking):
        seated = select(contestants).join(seats).where(seats.c.episode_id == match.id).order_by(seats.c.seat)
        return Cast(None, booked(connection, booking.id), False, 0, "", match, connection.execute(seated).all())
    position, holder = _position(connection, booking), None
    awaits = not (now or booking.exhibition or position) and _comes_after_another(connection, booking)
    if not (awaits or booking.exhibition) and (reign := champion(connection, booking.show, show.win_limit, position)):
        holder = find_person(connection, reign.contestant)
    listed = [person for person in booked(connection, booking.id) if person != holder]
    return Cast(holder, listed, awaits, max(0, show.seats[0] - len(listed) - (1 if awaits or holder else 0)))


def starting_cast(connection: Connection, booking: Booking, show: Show, limits: WinLimits) -> Cast:
    """Who would be seated now. The first alternate fills an empty champion's seat, and any extra players stand by."""
    cast = cast_of(connection, booking, show, now=True)
    if cast.continues:
        return cast
    holder, listed, short = cast.champion, cast.challengers, cast.empty_seats
    if listed and short == 1 and not (holder or booking.exhibition):
        stand_in = alternates(connection, booking.tape_date, limits)[:1]
        listed, short = listed + stand_in, short - len(stand_in)
    problem = f"Episode {booking.number} needs {short} more {'player' if short == 1 else 'players'}." if short else ""
    return Cast(holder, listed[: show.seats[-1] - (1 if holder else 0)], False, short, problem)


def _position(connection: Connection, booking: Booking) -> int | None:
    return retake_position(connection, booking.show, booking.number)


def _comes_after_another(connection: Connection, booking: Booking) -> bool:
    """Whether an episode on air, or one ahead of it in the queue, is to be played for the same championship."""
    since = min(booking.tape_date, date.today().isoformat())
    ahead = {"show": booking.show, "since": since, "day": booking.tape_date, "place": booking.place}
    queued = connection.execute(_AHEAD, ahead).all()
    return any(not _position(connection, other) for other in queued) or being_played_for(connection, booking.show)


def draw(
    connection: Connection, day: str, show_named: Callable[[str], Show], limits: WinLimits, rng: Random, by: str
) -> None:
    """Fills the day's empty seats at random from the alternates, in order, for as long as there are any."""
    empty: list[Booking] = []
    for booking in bookings_on(connection, day):
        if not booking.episode_id:
            empty += [booking] * cast_of(connection, booking, show_named(booking.show)).empty_seats
    if not empty:
        raise Refusal("no_empty_seat", "Every episode in the queue has its players.")
    _draw_into(connection, empty, limits, rng, by)


def draw_one(connection: Connection, booking_id: int, limits: WinLimits, rng: Random, by: str) -> None:
    _draw_into(connection, [unplayed(connection, booking_id)], limits, rng, by)


def _draw_into(connection: Connection, empty: Sequence[Booking], limits: WinLimits, rng: Random, by: str) -> None:
    pool = alternates(connection, empty[0].tape_date, limits)
    if not pool:
        raise Refusal("nobody_to_draw", "Nobody who is present is free to be drawn. Check in more contestants.")
    for drawn, (booking, person) in enumerate(zip(empty, rng.sample(pool, len(pool)), strict=False)):
        book(connection, booking.id, person.id, None)
        what = f"Drew {journal_name(person)} from {len(pool) - drawn} for episode {booking.number} of {booking.show}"
        note_in_journal(connection, by, what)
