"""A tape day: its queue of episodes, who is present, and who plays in which."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from random import Random
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, func, literal, select

from games.refusal import BadInput, NotFound, Refusal, TooLarge
from games.shows.show import Show
from models.database.settings import note_in_journal
from models.database.tables import attendance, bookings, challengers, contestants, episodes, seats
from models.episodes.champions import champion
from models.episodes.numbering import STANDS, UNPLAYED, check_number_free, number_after
from models.office.championship import being_played_for
from models.office.dates import check_dates
from models.office.history import COUNTS
from models.office.people import LISTED, find_person

MOST_EPISODES: Final = 50  # in a day
MOST_PRESENT: Final = 500
MOST_CHALLENGERS: Final = 12

_IN_ORDER: Final = (bookings.c.tape_date, bookings.c.place)

Booking = Row[Any]
Contestant = Row[Any]
WinLimits = Callable[[str], int]  # the present win limit of the show with that name


class Lineup(NamedTuple):
    """Who would be seated if a booking were started now."""

    champion: Contestant | None
    challengers: list[Contestant]
    problem: str = ""

    @property
    def players(self) -> list[Contestant]:
        return [self.champion, *self.challengers] if self.champion else self.challengers


# The queue


def bookings_on(connection: Connection, day: str) -> list[Booking]:
    played = select(func.max(episodes.c.id)).where(episodes.c.booking_id == bookings.c.id, STANDS).scalar_subquery()
    rows = select(bookings, played.label("episode_id")).where(bookings.c.tape_date == day).order_by(*_IN_ORDER)
    return list(connection.execute(rows))


def unplayed(connection: Connection, booking_id: int) -> Booking:
    booking = connection.execute(select(bookings, UNPLAYED.label("open")).where(bookings.c.id == booking_id)).first()
    if booking is None:
        raise NotFound("no_such_booking", "That episode is not in the queue any more.")
    if not booking.open:
        raise Refusal("already_played", f"Episode {booking.number} has been started already.")
    return booking


def next_booking(connection: Connection, today: date) -> Booking | None:
    """Bookings left over from before yesterday come last. Yesterday's do not, as taping can run past midnight."""
    waiting = select(bookings).where(UNPLAYED).order_by(*_IN_ORDER).limit(1)
    recent = bookings.c.tape_date >= (today - timedelta(days=1)).isoformat()
    return connection.execute(waiting.where(recent)).first() or connection.execute(waiting.where(~recent)).first()


def nearby_days(connection: Connection, day: str) -> list[str]:
    days, column = select(bookings.c.tape_date).distinct().limit(3), bookings.c.tape_date
    before = connection.scalars(days.where(column < day).order_by(column.desc())).all()
    return [*reversed(before), day, *connection.scalars(days.where(column > day).order_by(column))]


class BookingDetails(NamedTuple):
    number: str
    tape_date: date
    air_date: date | None
    exhibition: bool


def queue(connection: Connection, show: str, details: BookingDetails, count: int, days_apart: int) -> list[int]:
    """Adds episodes to the end of a day, numbered and dated on from the first."""
    added = []
    for _ in range(count):
        values = _checked(connection, show, details, None)
        added.append(connection.execute(bookings.insert().returning(bookings.c.id), values).scalar_one())
        airs = details.air_date and details.air_date + timedelta(days=days_apart)
        details = details._replace(number=number_after(details.number), air_date=airs)
    return added


def rebook(connection: Connection, booking_id: int, details: BookingDetails) -> None:
    booking = unplayed(connection, booking_id)
    values = _checked(connection, booking.show, details, booking)
    connection.execute(bookings.update().where(bookings.c.id == booking_id).values(values))


def _checked(connection: Connection, show: str, details: BookingDetails, old: Booking | None) -> dict[str, Any]:
    check_dates(details.tape_date, details.air_date)
    if not details.number:
        raise BadInput("malformed", "number: an episode in the queue needs one")
    check_number_free(connection, show, details.number, booking=old.id if old else 0)
    day = details.tape_date.isoformat()
    values = {
        **details._asdict(),
        "show": show,
        "tape_date": day,
        "air_date": details.air_date and details.air_date.isoformat(),
    }
    if old and old.tape_date == day:
        return values
    others = bookings_on(connection, day)
    if len(others) >= MOST_EPISODES:
        raise TooLarge("day_full", f"A day holds at most {MOST_EPISODES} episodes.")
    return {**values, "place": others[-1].place + 1 if others else 0}


def bring_forward(connection: Connection, booking_id: int) -> None:
    """Changes places with the episode before it."""
    booking = unplayed(connection, booking_id)
    earlier = [other for other in bookings_on(connection, booking.tape_date) if other.place < booking.place]
    if earlier:
        for moved, place in ((booking, earlier[-1].place), (earlier[-1], booking.place)):
            connection.execute(bookings.update().where(bookings.c.id == moved.id).values(place=place))


def cancel(connection: Connection, booking_id: int) -> None:
    connection.execute(bookings.delete().where(bookings.c.id == unplayed(connection, booking_id).id))


# The people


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


def check_out(connection: Connection, day: str, contestant: int) -> None:
    """They also give up their place in the day's unplayed episodes."""
    connection.execute(
        attendance.delete().where(attendance.c.tape_date == day, attendance.c.contestant_id == contestant)
    )
    waiting = challengers.c.booking_id.in_(select(bookings.c.id).where(bookings.c.tape_date == day, UNPLAYED))
    connection.execute(challengers.delete().where(waiting, challengers.c.contestant_id == contestant))


def booked(connection: Connection, booking_id: int) -> list[Contestant]:
    people = select(contestants).join(challengers).where(challengers.c.booking_id == booking_id)
    return list(connection.execute(people.order_by(challengers.c.id)))


def alternates(connection: Connection, day: str, limits: WinLimits) -> list[Contestant]:
    """Those present who have not played today, are not due to, and are not champion of one of its shows."""
    of_day = bookings.c.tape_date == day
    due = select(challengers.c.contestant_id).join(bookings).where(of_day, UNPLAYED)
    played = select(seats.c.contestant_id).select_from(bookings).join(episodes).join(seats).where(of_day, STANDS)
    busy = {*connection.scalars(due), *connection.scalars(played)}
    for show in connection.scalars(select(bookings.c.show).where(of_day).distinct()).all():
        if reign := champion(connection, show, limits(show)):
            busy.add(reign.contestant)
    return [person for person in present(connection, day) if person.id not in busy]


def book(connection: Connection, booking_id: int, contestant: int | None, in_place_of: int | None) -> None:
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
    if in_place_of is not None:
        connection.execute(challengers.update().where(leaving).values(contestant_id=person.id))
    elif len(already) >= MOST_CHALLENGERS:
        raise Refusal("episode_full", f"An episode lists at most {MOST_CHALLENGERS} players.")
    else:
        connection.execute(challengers.insert().values(booking_id=booking_id, contestant_id=person.id))
    check_in(connection, booking.tape_date, person.id)


def defended(connection: Connection, booking: Booking, limits: WinLimits) -> bool:
    """Whether a champion is expected: there is one now, or an episode before this one will make one."""
    if booking.exhibition:
        return False
    same_show = select(bookings.c.id).where(bookings.c.show == booking.show, ~bookings.c.exhibition, UNPLAYED)
    earlier = same_show.where(bookings.c.tape_date == booking.tape_date, bookings.c.place < booking.place)
    coming = being_played_for(connection, booking.show) or connection.scalar(earlier.limit(1))
    return bool(coming or champion(connection, booking.show, limits(booking.show)))


def draw(
    connection: Connection, day: str, show_named: Callable[[str], Show], limits: WinLimits, rng: Random, by: str
) -> None:
    """Fills the day's empty seats at random from the alternates, in order, for as long as there are any."""
    empty = [
        booking
        for booking in bookings_on(connection, day)
        if not booking.episode_id
        for _ in range(
            show_named(booking.show).seats[0]
            - defended(connection, booking, limits)
            - len(booked(connection, booking.id))
        )
    ]
    if not empty:
        raise Refusal("no_empty_seat", "Every episode in the queue has its players.")
    _draw_into(connection, empty, limits, rng, by)


def draw_one(connection: Connection, booking_id: int, limits: WinLimits, rng: Random, by: str) -> None:
    _draw_into(connection, [unplayed(connection, booking_id)], limits, rng, by)


def _draw_into(connection: Connection, empty: Sequence[Booking], limits: WinLimits, rng: Random, by: str) -> None:
    pool = alternates(connection, empty[0].tape_date, limits)
    if not pool:
        raise Refusal("nobody_to_draw", "Nobody who is present is free to be drawn. Check in more contestants.")
    for booking, person in zip(empty, rng.sample(pool, len(pool)), strict=False):
        book(connection, booking.id, person.id, None)
        note_in_journal(connection, by, f"Drew contestant {person.id} from {len(pool)} for episode {booking.number}")


def lineup(connection: Connection, booking: Booking, show: Show, limits: WinLimits) -> Lineup:
    """The champion, then as many of those listed as fit. The first alternate fills an empty champion's seat."""
    reign = None if booking.exhibition else champion(connection, booking.show, show.win_limit)
    holder = reign and find_person(connection, reign.contestant)
    listed = [person for person in booked(connection, booking.id) if person != holder]
    fewest, most = (count - bool(holder) for count in (show.seats[0], show.seats[-1]))
    if listed and len(listed) == fewest - 1 and not (holder or booking.exhibition):
        listed += alternates(connection, booking.tape_date, limits)[:1]
    problem = ""
    if (short := fewest - len(listed)) > 0:
        problem = f"Episode {booking.number} needs {short} more player{'s' if short > 1 else ''}. Add them on Tape day."
    return Lineup(holder or None, listed[:most], problem)
