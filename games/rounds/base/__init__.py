"""What every kind of round provides. docs/new-round.md shows how to write one."""

from typing import Annotated, Any

from pydantic import Field

from games.rounds.base.planning import Planning
from games.rounds.base.play import Play
from games.rounds.base.presentation import Presentation
from games.shows.settings import Label, Settings, Slug

_ID_SCHEMA: dict[str, Any] = {"wanted": "up to 40 small letters, digits and hyphens", "file_only": True}
Id = Annotated[Slug, Field(title="Id", description="Its name in the log and the API.", json_schema_extra=_ID_SCHEMA)]


class RoundRules(Settings, Play, Presentation, Planning):
    """A round's section of the show file. A field's title and description are its label and help in the editor."""

    kind: str
    title: Label = Field(title="Title", description="Its place in the show, such as Round 1.")
    name: Label = Field(title="Name", description="What the game is called on the board.")
    id: Id

    @property
    def has_deals(self) -> bool:
        """Whether a `deals` setting says how often it is played. The operator may then choose that at the start."""
        return "deals" in type(self).model_fields

    def numbered(self, number: int) -> tuple[str, str]:
        """The id and title of the round when it is played for the nth time."""
        return (self.id, self.title) if number == 1 else (f"{self.id}-{number}", f"{self.title} ({number})")

    def players(self) -> str:
        return str(self.seats[0]) if len(self.seats) == 1 else f"{self.seats[0]} to {self.seats[-1]}"
