"""Reading a sign-up list as people keep one. It gives every row, or says what must be settled first."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from games.refusal import BadInput, TooLarge
from games.wording.prose import listed
from models.imports.choices import Choices
from models.imports.columns import Columns, choose_columns
from models.imports.encodings import spellings
from models.imports.rows import Person, Row, read_rows
from models.imports.sheets import Reading, readings
from models.imports.table import Table, find_table
from models.office.people import LARGEST_ROSTER, identity
from models.progress import Progress, no_progress

MOST_FAULTS: Final = 10
LOST_LETTERS: Final = (
    "The file was saved in an encoding that lacks those letters, and has “?” in their place. "
    "Save the original list again as “CSV UTF-8” or as XLSX."
)


@dataclass(frozen=True)
class Roster:
    content: bytes
    ways: list[Reading]
    table: Table
    columns: Columns
    rows: list[Row]  # none while there is a question about the columns

    @cached_property
    def taken(self) -> list[Row]:
        return [row for row in self.rows if row.verdict == "taken"]

    @cached_property
    def people(self) -> list[Person]:
        return [row.person for row in self.taken]

    @cached_property
    def repeats(self) -> dict[int, int]:
        """For each line that repeats a person, the line that first has them."""
        seen: dict[tuple[str, ...], int] = {}
        return {
            row.line: first
            for row in self.taken
            if (first := seen.setdefault(identity(row.person["name"], row.person["hometown"]), row.line)) != row.line
        }

    @cached_property
    def faults(self) -> list[Row]:
        return [row for row in self.rows if row.verdict in ("wrong", "lost_letters")]

    def obstacle(self) -> BadInput | None:
        """What must be settled before anyone can be added."""
        if self.table.reading.rivals:
            return BadInput("unclear_encoding", self._which_spelling())
        if self.columns.question or not self.faults:
            return self.columns.question
        told = self.faults[:MOST_FAULTS]
        sentences = [f"Line {row.line}: {row.why}." for row in told]
        if more := len(self.faults) - len(told):
            sentences.append(f"There are {more:,} more.")
        if any(row.verdict == "lost_letters" for row in told):
            return BadInput("lost_letters", " ".join([*sentences, LOST_LETTERS]))
        return BadInput("bad_row", " ".join(sentences))

    def _which_spelling(self) -> str:
        reading = self.table.reading
        samples = spellings(self.content, [str(reading.encoding), *reading.rivals])
        offers = [f"“{sample}” ({encoding})" for encoding, sample in samples.items()]
        return f"This file does not say how its letters are encoded. Is it {listed(offers, 'or')}?"


def examine_roster(file: Path, choices: Choices | None = None, progress: Progress = no_progress) -> Roster:
    """For a preview. It refuses only a file that cannot be shown as a table."""
    choices = choices or Choices()
    with file.open("rb") as opened:
        content = opened.read(LARGEST_ROSTER + 1)
    if len(content) > LARGEST_ROSTER:
        raise TooLarge("too_large", f"That file is larger than {LARGEST_ROSTER >> 20} MB. Nobody was added.")
    ways = readings(content, choices.encoding)
    table = find_table(ways, choices, progress)
    columns = choose_columns(table, choices)
    rows = [] if columns.question else list(read_rows(table, columns.uses, choices))
    return Roster(content, ways, table, columns, rows)


def read_roster(file: Path, choices: Choices | None = None, progress: Progress = no_progress) -> Roster:
    """For an import. It also refuses a file with an open question or a bad row."""
    roster = examine_roster(file, choices, progress)
    if obstacle := roster.obstacle():
        raise BadInput(obstacle.code, f"{obstacle.message} Nobody was added.")
    return roster
