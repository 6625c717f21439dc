"""Who is on the roster, and what is kept about them."""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Final

from pydantic import AfterValidator, StringConstraints
from sqlalchemy import Connection, Integer, Row, cast, func, select

from games.refusal import BadInput, Refusal
from models.database.tables import contestants, former_names, settings
from models.text import LONGEST_NAME, Name, Strict, one_line

LARGEST_ROSTER: Final = 20 * 1024 * 1024
# An import's rows are written a few at a time, and appear together when this setting reaches their batch.
LAST_BATCH: Final = "last_import"
_LAST_BATCH: Final = select(cast(settings.c.value, Integer)).where(settings.c.key == LAST_BATCH).scalar_subquery()
STAGED: Final = contestants.c.batch > func.coalesce(_LAST_BATCH, 0)
ON_AIR_NAME: Final = func.coalesce(func.nullif(contestants.c.on_air_name, ""), contestants.c.name)
LISTED: Final = ~STAGED & contestants.c.merged_into.is_(None)


def _paragraphs(text: str) -> str:
    text = "\n".join(text.splitlines())
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in set(text) - {"\n", "\t"}):
        raise ValueError("must have no control characters")
    return text


Short = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), AfterValidator(one_line)]
Phrase = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200), AfterValidator(one_line)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000), AfterValidator(_paragraphs)]


class Details(Strict):
    """A contestant. The host sees the pronunciation and introduction; only the operator sees the name and notes."""

    name: Name
    on_air_name: Short = ""
    pronunciation: Phrase = ""
    hometown: Short = ""
    introduction: Prose = ""
    notes: Prose = ""


FIELDS: Final = tuple(Details.model_fields)


def identity(name: str, hometown: str) -> tuple[str, ...]:
    """Equal for the same person, however their name was capitalised, spaced or keyed in."""
    plain = (unicodedata.normalize("NFKC", text).casefold().replace("’", "'") for text in (name, hometown))
    return tuple(" ".join(text.split()) for text in plain)


def searchable(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("’", "'")
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


def indexed(details: Mapping[str, str]) -> dict[str, str]:
    """Adds the `search` column, which is used for finding and sorting people."""
    words = " ".join(details.get(field, "") for field in ("name", "on_air_name", "hometown"))
    return {**details, "search": searchable(words)}


def add_person(connection: Connection, details: Mapping[str, str]) -> int:
    return int(connection.execute(contestants.insert().returning(contestants.c.id), indexed(details)).scalar_one())


def save_person(connection: Connection, contestant: int, details: Mapping[str, str]) -> None:
    """Keeps their old name and hometown if either changes."""
    changed = (contestants.c.name != details["name"]) | (contestants.c.hometown != details["hometown"])
    old = select(*contestants.c["id", "name", "hometown"]).where(contestants.c.id == contestant, changed)
    connection.execute(former_names.insert().prefix_with("OR IGNORE").from_select(list(former_names.c), old))
    connection.execute(contestants.update().where(contestants.c.id == contestant).values(indexed(details)))


def journal_name(person: Row[Any]) -> str:
    """With their id, which still tells the journal's lines apart if the name is erased."""
    return f"{person.name} (contestant {person.id})"


def details_of(person: Row[Any]) -> dict[str, str]:
    return {field: getattr(person, field) for field in FIELDS}


def find_person(connection: Connection, contestant: int, *, even_erased: bool = False) -> Row[Any]:
    """A merged duplicate's id finds the record that was kept."""
    person = connection.execute(select(contestants).where(contestants.c.id == contestant, ~STAGED)).first()
    if person is None:
        raise BadInput("no_such_contestant", f"There is no contestant {contestant}.")
    if person.merged_into:
        return find_person(connection, person.merged_into, even_erased=even_erased)
    if person.erased and not even_erased:
        raise BadInput("erased", f"Contestant {contestant} has been erased.")
    return person


def find_unmerged(connection: Connection, contestant: int) -> Row[Any]:
    """For a change to a record. One that was meant for a merged duplicate must not fall on the record that was kept."""
    person = find_person(connection, contestant)
    if person.id != contestant:
        merged = f"Contestant {contestant} has been merged into {journal_name(person)}, so nothing was changed."
        raise Refusal("merged", f"{merged} Reload the page to see that record.")
    return person


def is_erased(connection: Connection, contestant: int | None) -> bool:
    return bool(connection.scalar(select(contestants.c.erased).where(contestants.c.id == contestant)))


def erased_people(connection: Connection) -> set[int]:
    return set(connection.scalars(select(contestants.c.id).where(contestants.c.erased)))


def half_imported(connection: Connection) -> bool:
    return connection.scalar(select(contestants.c.id).where(STAGED).limit(1)) is not None
