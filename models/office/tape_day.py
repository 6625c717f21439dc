"""A tape day's queue of episodes."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, exists, func, select

from games.refusal import BadInput, NotFound, Refusal, TooLarge
from models.database.tables import bookings, episodes
from models.episodes.continuing import Match, holding_up, waiting_matches
from models.episodes.numbering import STANDS, UNPLAYED, check_number_free, number_after, retake_position
from models.episodes.on_air import NewEpisode
from models.office.dates import check_dates
from models.office.history import REAL, day_text, show_as_played

MOST_EPISODES: Final = 50  # in a day

_IN_ORDER: Final = (bookings.c.tape_date, bookings.c.place)

Booking = Row[Any]


def bookings_on(connection: Connection, day: str) -> list[Booking]:
    played = select(func.max(episodes.c.id)).where(episodes.c.booking_id == bookings.c.id, STANDS).scalar_subquery()
    voided = exists().where(episodes.c.booking_id == bookings.c.id, episodes.c.status == "voided")
    rows = select(bookings, played.label("episode_id"), voided.label("was_voided"))
    return list(connection.execute(rows.where(bookings.c.tape_date == day).order_by(*_IN_ORDER)))


def unqueued_on(connection: Connection, day: str) -> list[Row[Any]]:
    """The day's episodes that were started from the console."""
    that_day = episodes.c.tape_date == day, episodes.c.booking_id.is_(None), REAL, STANDS
    return list(connection.execute(select(episodes).where(*that_day).order_by(episodes.c.id)))


def check_not_queued(connection: Connection, show: str) -> None:
    """For a show that is to be removed."""
    waiting = select(bookings).where(bookings.c.show == show, UNPLAYED).order_by(*_IN_ORDER)
    if first := connection.execute(waiting).first():
        queued = f"Episode {first.number} of this show is queued for {day_text(first.tape_date)}."
        raise Refusal("show_queued", f"{queued} Play its episodes, or remove them on Tape day, first.")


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


def booking_for(connection: Connection, match: Match) -> Booking | None:
    """A continued match for the championship takes the show's next place in the queue. A retake keeps its own."""
    if match.rehearsal or match.exhibition:
        return None
    queued = select(bookings).where(bookings.c.show == match.show, ~bookings.c.exhibition, UNPLAYED)
    if match != holding_up(connection, match.show):
        held = select(episodes.c.booking_id).where(episodes.c.continues == match.id)
        return connection.execute(queued.where(bookings.c.id.in_(held))).first()
    later = connection.execute(queued.where(bookings.c.tape_date >= match.tape_date).order_by(*_IN_ORDER)).all()
    return next((each for each in later if not retake_position(connection, each.show, each.number)), None)


def match_in(connection: Connection, booking: Booking) -> Match | None:
    """The continued match that takes this place in the queue."""
    for match in waiting_matches(connection):
        if match.show == booking.show and (its := booking_for(connection, match)) and its.id == booking.id:
            return match
    return None


def continuation(connection: Connection, match: Match) -> NewEpisode:
    new = NewEpisode(match.show, show_as_played(connection, match.id), (), match.rehearsal, match.exhibition)
    return new._replace(booking=booking_for(connection, match), continues=match.id)


def nearby_days(connection: Connection, day: str) -> list[str]:
    days, column = select(bookings.c.tape_date).distinct().limit(3), bookings.c.tape_date
    before = connection.scalars(days.where(column < day).order_by(column.desc())).all()
    return [*reversed(before), day, *connection.scalars(days.where(column > day).order_by(column))]


class BookingDetails(NamedTuple):
    number: str
    tape_date: date
    air_date: date | None
    exhibition: bool


def queue(
    connection: Connection, show: str, details: BookingDetails, count: int, days_apart: int, air_days: Collection[int]
) -> list[int]:
    """Adds episodes to the end of a day, numbered and dated on from the first. Monday is air day 1, and Sunday 7."""
    added = []
    for _ in range(count):
        values = _checked(connection, show, details, None)
        added.append(connection.execute(bookings.insert().returning(bookings.c.id), values).scalar_one())
        airs = details.air_date and details.air_date + timedelta(days=days_apart)
        while airs and days_apart and air_days and airs.isoweekday() not in air_days:
            airs += timedelta(days=1)
        details = details._replace(number=number_after(details.number), air_date=airs)
    return added


def rebook(connection: Connection, booking_id: int, details: BookingDetails) -> None:
    booking = unplayed(connection, booking_id)
    values = _checked(connection, booking.show, details, booking)
    connection.execute(bookings.update().where(bookings.c.id == booking_id).values(values))


def _checked(connection: Connection, show: str, details: BookingDetails, old: Booking | None) -> dict[str, Any]:
    check_dates(details.tape_date, details.air_date)
    if not details.number:
        raise BadInput("malformed", "An episode in the queue needs a number.")
    check_number_free(connection, show, details.number, booking=old.id if old else 0)
    day = details.tape_date.isoformat()
    airs = details.air_date and details.air_date.isoformat()
    values = details._asdict() | {"show": show, "tape_date": day, "air_date": airs}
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
