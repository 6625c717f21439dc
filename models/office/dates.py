"""Changing the number and dates of an episode that has been played."""

from datetime import date

from sqlalchemy import Connection, func, select

from games.refusal import BadInput, Refusal
from models.database.settings import note_in_journal
from models.database.tables import bookings, episodes, payments
from models.episodes.numbering import STANDS, check_number_free
from models.office.history import day_text, find_episode


def check_dates(taped: date, airs: date | None) -> None:
    if airs and airs < taped:
        raise BadInput("airs_before_taping", f"The air date, {airs}, is before the tape date, {taped}.")


def first_pay_day(tape_date: str, started_at: int) -> str:
    """The tape date, unless the episode was really played before the day that it was booked for."""
    return min(tape_date, date.fromtimestamp(started_at / 1000).isoformat())


def set_dates(connection: Connection, episode_id: int, number: str, taped: date, airs: date | None, by: str) -> None:
    """An empty `number` leaves the episode's as it is."""
    episode = find_episode(connection, episode_id)
    number = number or episode.number
    check_dates(taped, airs)
    if episode.rehearsal:
        raise Refusal("rehearsal", "A rehearsal has no number or dates.")
    if number != episode.number:
        check_number_free(connection, episode.show, number, episode=episode_id, booking=episode.booking_id or 0)
    paid_on = connection.scalar(select(func.min(payments.c.paid_on)).where(payments.c.episode_id == episode_id))
    moved_later = taped.isoformat() > episode.tape_date
    if paid_on and moved_later and paid_on < first_pay_day(taped.isoformat(), episode.started_at):
        raise BadInput(
            "paid_before_taping", f"A payment for it was made on {day_text(paid_on)}, before that tape date."
        )
    details = {"number": number, "air_date": airs and airs.isoformat()}
    this = episodes.c.id == episode_id
    connection.execute(episodes.update().where(this).values(tape_date=taped.isoformat(), **details))
    its_booking = bookings.c.id.in_(select(episodes.c.booking_id).where(this, STANDS))
    connection.execute(bookings.update().where(its_booking).values(details))
    was = "" if number == episode.number else f" (it was {episode.number})"
    dated = f"taped {taped}, airs {airs or 'on no date yet'}"
    note_in_journal(connection, by, f"Dated episode {number}{was} of {episode.show}: {dated}")
