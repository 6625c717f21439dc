"""What each of the office's forms depends on. A page sends the revision that it showed, and its route checks it."""

from collections.abc import Iterable, Sized
from typing import Any

from sqlalchemy import Connection, Row

from console.web.once import revision
from games.results.champions import Reign
from models.office import casting, ledger
from models.office.history import find_episode, seats_of
from models.office.payments import Payment
from models.office.people import details_of
from models.office.tape_day import Booking


def of_person(person: Row[Any]) -> str:
    return revision(person.id, details_of(person))


def of_erasure(connection: Connection, person: Row[Any]) -> str:
    """Also of the money and the bookings that the dialog warns about."""
    owed = [(line.id, line.balance) for line in ledger.unsettled(connection, person.id)]
    booked = [booking.id for booking in casting.due(connection, [person.id])[person.id]]
    return revision(of_person(person), owed, booked)


def of_booking(booking: Booking, listed: Iterable[Row[Any]] = ()) -> str:
    """Its own details, and the people whom the form shows in it."""
    details = booking.number, booking.tape_date, booking.air_date, booking.exhibition, booking.place
    return revision(details, [person.id for person in listed])


def of_queue(connection: Connection, queue: Iterable[Booking]) -> str:
    return revision([(of_booking(each, casting.booked(connection, each.id)), each.episode_id) for each in queue])


def of_seats_held(bookings: Iterable[Booking]) -> str:
    return revision([booking.id for booking in bookings])


def of_ledger_line(line: Row[Any], payments: Iterable[Payment]) -> str:
    return revision(line.contestant_id, line.winnings, [payment.id for payment in payments])


def of_dates(episode: Row[Any]) -> str:
    return revision(episode.started_at, episode.number, episode.tape_date, episode.air_date)


def of_result(connection: Connection, episode_id: int) -> str:
    """For a ruling or a corrected name. A note, a hold or a report changes the log, and leaves this alone."""
    episode, seated = find_episode(connection, episode_id), seats_of(connection, [episode_id])[episode_id]
    return revision(episode.started_at, episode.sealed, [seat.name for seat in seated])


def of_championship(reign: Reign | None, last_change: int | None, seasons: Sized) -> str:
    return revision(reign and (reign.contestant, reign.wins), last_change, len(seasons))
