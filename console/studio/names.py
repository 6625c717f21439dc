"""Who is due to play under a name that the board has no font for."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from pathlib import Path

from sqlalchemy import Connection, select

from console.reader.records import records
from games.refusal import Refusal
from models.database.tables import attendance, bookings, challengers, contestants, episodes, seats
from models.episodes import champions
from models.office.history import latest_episode
from models.office.people import ON_AIR_NAME
from show_configs.fonts import undrawn


def names_without_a_font() -> list[str]:
    with records.database.read() as connection:
        due = [(name, show) for name, show in _due(connection) if undrawn(name)]
    return sorted({name for name, show in due if undrawn(name, _theme_fonts(show))})


def _due(connection: Connection) -> Iterator[tuple[str, str | None]]:
    """Each on-air name with its show: players on air, booked from today on or checked in today, and champions."""
    today = date.today().isoformat()
    latest = latest_episode(connection)
    if latest and latest.status == "unfinished":
        for name in connection.scalars(select(seats.c.name).where(seats.c.episode_id == latest.id)):
            yield name, latest.show
    played = select(episodes.c.id).where(episodes.c.booking_id == bookings.c.id, episodes.c.status == "finished")
    booked = select(ON_AIR_NAME, bookings.c.show).select_from(challengers.join(bookings).join(contestants))
    yield from connection.execute(booked.where(bookings.c.tape_date >= today, ~played.exists()))
    shows_today = connection.scalars(select(bookings.c.show).where(bookings.c.tape_date == today).distinct()).all()
    present = select(ON_AIR_NAME).select_from(attendance.join(contestants)).where(attendance.c.tape_date == today)
    yield from product(connection.scalars(present), shows_today or [None])
    for name, show in records.shows.playable().items():
        if reign := champions.champion(connection, name, show.win_limit):
            yield champions.on_air_name(connection, reign.contestant), name


def _theme_fonts(show: str | None) -> list[Path]:
    try:
        return records.shows.name_fonts(records.shows.load(show)) if show else []
    except Refusal:
        return []
