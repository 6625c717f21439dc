"""An episode's number, which is on all of its paperwork, and its position in the show's order."""

import re
from collections.abc import Sequence
from typing import Any, Final

from sqlalchemy import ColumnElement, Connection, Row, Text, bindparam, exists, func, select

from games.refusal import Refusal
from models.database.tables import bookings, episodes, seats
from models.seasons.spans import seasons_of

# An abandoned or voided episode leaves its number and its booking free for a retake.
STANDING: Final = ("unfinished", "finished", "continued")
STANDS: Final = episodes.c.status.in_(STANDING)
UNPLAYED: Final = ~exists().where(episodes.c.booking_id == bookings.c.id, STANDS)
_RECENT: Final = 10  # how many episodes back a voided one can be, and still be played again from the console


def number_after(number: str) -> str:
    """101 is followed by 102, and S2-09 by S2-10."""
    counted, found = re.subn(r"[0-9]+(?=[^0-9]*$)", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), number)
    return counted if found else f"{number} 2"


def counting_order(number: str) -> list[int]:
    """A sort key that puts 99 before 101."""
    return [int(digits) for digits in re.findall(r"[0-9]+", number)]


def is_numbered(column: ColumnElement[str], number: str | ColumnElement[str]) -> ColumnElement[bool]:
    """“S2-09” and “s2-09” are one number, and so are “4” and “#4”."""
    plain = func.lower(func.ltrim(number, "#"), type_=Text)
    return func.lower(column).in_([plain, "#" + plain])


_VOIDED: Final = select(episodes.c.position).where(
    episodes.c.show == bindparam("show"),
    is_numbered(episodes.c.number, bindparam("number")),
    episodes.c.status == "voided",
)


def check_number_free(connection: Connection, show: str, number: str, *, episode: int = 0, booking: int = 0) -> None:
    """Refuses a number that another episode has, played or queued. `episode` and `booking` are the one that asks."""
    played = select(episodes.c.id).where(_episodes_numbered(show, number), STANDS, episodes.c.id != episode)
    if record := connection.scalar(played):
        raise Refusal("number_taken", f"Record {record} is episode {number} already, and only one of them can count.")
    queued = select(bookings.c.tape_date).where(_bookings_numbered(show, number), bookings.c.id != booking)
    if day := connection.scalar(queued):
        raise Refusal("number_taken", f"Episode {number} is already queued, for {day}.")


def _episodes_numbered(show: str, number: str) -> ColumnElement[bool]:
    return (episodes.c.show == show) & is_numbered(episodes.c.number, number)


def _bookings_numbered(show: str, number: str) -> ColumnElement[bool]:
    return (bookings.c.show == show) & is_numbered(bookings.c.number, number) & UNPLAYED


def next_number(connection: Connection, show: str, first: str = "1") -> str:
    """Counts on from the season's latest episode or booking. A false start that was abandoned uses up no number."""
    kept, season = episodes.c.status != "abandoned", seasons_of(connection, show)[-1]
    played = select(episodes.c.number).where(season.holds, ~episodes.c.rehearsal, kept)
    queued = select(bookings.c.number).where(bookings.c.show == show, bookings.c.id > season.after_booking)
    latest = [
        *connection.scalars(queued.order_by(bookings.c.id.desc()).limit(_RECENT)),
        *connection.scalars(played.order_by(episodes.c.position.desc()).limit(_RECENT)),
    ]
    highest = max(filter(counting_order, latest), key=counting_order, default=None)
    number = number_after(highest.removeprefix("#")) if highest else season.first_number or first
    while connection.scalar(
        select(
            exists().where(_episodes_numbered(show, number), kept) | exists().where(_bookings_numbered(show, number))
        )
    ):
        number = number_after(number)
    return number


def retake_position(connection: Connection, show: str, number: str) -> int | None:
    """Where a voided episode stood, if the show has since gone on to later numbers. Its retake goes back there."""
    position: int | None = max(connection.scalars(_VOIDED, {"show": show, "number": number}), default=None)
    if position is None:
        return None
    if position <= seasons_of(connection, show)[-1].after_episode:
        return position
    since = select(episodes.c.number).where(
        episodes.c.show == show,
        episodes.c.position > position,
        ~episodes.c.exhibition,
        episodes.c.status != "abandoned",
    )
    gone_on = any(counting_order(later) > counting_order(number) for later in connection.scalars(since).all())
    return position if gone_on else None


def number_episode(connection: Connection, episode_id: int, show: str, booking: Row[Any] | None) -> None:
    """Gives a new real episode its number and position, and the dates of its booking."""
    if booking:
        check_number_free(connection, show, booking.number, booking=booking.id)
        number, position = booking.number, retake_position(connection, show, booking.number)
    else:
        number, position = _number_of_retake(connection, show) or next_number(connection, show), None
        booking = connection.execute(select(bookings).where(_bookings_numbered(show, number))).first()
    values = {"number": number, "position": position or episode_id}
    if booking:
        values |= {"booking_id": booking.id, "tape_date": booking.tape_date, "air_date": booking.air_date}
    connection.execute(episodes.update().where(episodes.c.id == episode_id).values(values))


def _number_of_retake(connection: Connection, show: str) -> str | None:
    """For the newest episode. The same players, soon after their episode was voided, are playing it again."""

    def names(episode: int) -> Sequence[str]:
        return connection.scalars(select(seats.c.name).where(seats.c.episode_id == episode).order_by("name")).all()

    recent = select(episodes).where(episodes.c.show == show, ~episodes.c.rehearsal).order_by(episodes.c.id.desc())
    new, *earlier = connection.execute(recent.limit(1 + _RECENT))
    for old in earlier:
        if old.status == "voided" and old.exhibition == new.exhibition and names(old.id) == names(new.id):
            retaken = exists().where(_episodes_numbered(show, old.number), STANDS)
            if not connection.scalar(select(retaken)):
                return str(old.number)
    return None


def take_number_back(connection: Connection, episode_id: int) -> None:
    """For a voided or abandoned episode that is to count again. Refuses if a retake counts: one episode pays once."""
    episode = connection.execute(select(episodes).where(episodes.c.id == episode_id)).one()
    if episode.rehearsal:
        return
    booking = episode.booking_id or 0
    others = select(episodes).where(episodes.c.booking_id == booking, episodes.c.id != episode_id, STANDS)
    if other := connection.execute(others).first():
        verb = "Abandon" if other.status == "unfinished" else "Void"
        message = f"Record {other.id} holds this episode’s place in the tape day, and only one of them can count."
        raise Refusal("booking_taken", f"{message} {verb} that one first.")
    try:
        check_number_free(connection, episode.show, episode.number, episode=episode_id, booking=booking)
    except Refusal as refusal:
        refusal.message += " Void or remove that one first. If it is a different episode, change its number."
        raise
    connection.execute(bookings.update().where(bookings.c.id == booking).values(number=episode.number))
