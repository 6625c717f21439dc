"""Who sits where in an episode."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field, model_validator
from sqlalchemy import Connection, select

from games.refusal import BadInput
from models.database.tables import seats
from models.office.people import add_person, details_of, find_person, is_erased, save_person
from models.text import Name, Strict, needs_spelling

Id = Annotated[int, Field(ge=1, le=2**53)]


class Player(Strict):
    """A new contestant by `name`, a known one by `id`, or the computer."""

    name: Name | None = None
    id: Id | None = None
    computer: bool = False
    on_air_name: Name | None = Field(None, description="For a name that the board has no font for. It is kept.")

    @model_validator(mode="after")
    def _one_person(self) -> "Player":
        if (self.id is None) != (self.name is not None or self.computer):
            raise ValueError("needs either a name or an id")
        return self


class Seated(NamedTuple):
    contestant_id: int | None
    name: str
    hometown: str = ""


def seat_players(connection: Connection, players: Sequence[Player], rehearsal: bool) -> list[Seated]:
    """Finds or adds each contestant. A rehearsal adds nobody."""
    seated: list[Seated] = []
    for seat, player in enumerate(players):
        if player.id is not None:
            person = _known(connection, player.id, player.on_air_name, rehearsal)
            if person in seated:
                raise BadInput("seated_twice", f"{person.name} is already seated. A champion is seated automatically.")
        elif player.computer or rehearsal:
            person = Seated(None, player.on_air_name or player.name or f"Computer {seat + 1}")
        else:
            details = {"name": str(player.name), "on_air_name": player.on_air_name or ""}
            person = Seated(add_person(connection, details), details["on_air_name"] or details["name"])
        seated.append(person)
    return seated


def _known(connection: Connection, contestant: int, on_air_name: str | None, rehearsal: bool) -> Seated:
    person = find_person(connection, contestant)
    if on_air_name and not rehearsal:
        save_person(connection, person.id, details_of(person) | {"on_air_name": on_air_name})
    return Seated(person.id, on_air_name or person.on_air_name or person.name, person.hometown)


def correct_name(
    connection: Connection, episode_id: int, seat: int, name: str, rehearsal: bool, on_air_name: str | None = None
) -> str:
    """Corrects a seat's name, and the same misspelling wherever that person's records have it. Returns the old one."""
    here = (seats.c.episode_id == episode_id) & (seats.c.seat == seat)
    row = connection.execute(select(seats).where(here)).first()
    if row is None:
        raise BadInput("no_such_seat", f"There is no seat {seat} in this episode.")
    if is_erased(connection, row.contestant_id):
        raise BadInput("erased", "That player’s details have been erased, so there is no name to correct.")
    connection.execute(seats.update().where(here).values(name=on_air_name or name))
    if row.contestant_id is not None and not rehearsal:
        misspelt = seats.c.contestant_id == row.contestant_id, seats.c.name == row.name
        connection.execute(seats.update().where(*misspelt).values(name=on_air_name or name))
        details = details_of(find_person(connection, row.contestant_id))
        corrected = {field: name for field in ("name", "on_air_name") if details[field] == row.name}
        if on_air_name:
            corrected["on_air_name"] = on_air_name
        elif needs_spelling(row.name) and not needs_spelling(name):
            corrected = {"on_air_name": name}  # This is a spelling for the board, and their own name was not wrong.
        save_person(connection, row.contestant_id, details | corrected)
    return str(row.name)
