"""Each show's prepared graphics."""

import unicodedata
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Final, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator
from sqlalchemy import Connection

from games.graphics.credits import MOST_LINES, rolling_time
from games.graphics.types import Content, GraphicType
from games.refusal import BadInput
from games.shows.settings import Slug
from models.database.settings import save_setting, setting
from models.text import Strict, one_line

MOST_GRAPHICS: Final = 60  # for one show
KEYS: Final = range(1, 10)
_LONGEST_LINE: Final = 120
_SETTING: Final = "graphics"


def _lines(text: str) -> str:
    lines = [line.strip() for line in unicodedata.normalize("NFC", text).splitlines()]
    for number, line in enumerate(lines, 1):
        one_line(line.replace("\t", " "))
        if len(line) > _LONGEST_LINE:
            raise ValueError(f"can have at most {_LONGEST_LINE} characters to a line, and line {number} has more")
    return "\n".join(lines)


def _at_most(longest: int) -> Any:
    return StringConstraints(strip_whitespace=True, max_length=longest)


class Design(Strict):
    """What a graphic shows."""

    type: GraphicType
    heading: Annotated[str, _at_most(60), AfterValidator(one_line)] = ""
    text: Annotated[str, _at_most(20_000), AfterValidator(_lines)] = Field(
        "", description=f"Up to two lines, or {MOST_LINES} of credits."
    )
    link: Annotated[str, _at_most(300), AfterValidator(one_line)] = Field("", description="What a QR code holds.")
    picture: Annotated[str, StringConstraints(max_length=80, pattern=r"^(\w[\w.-]*)?$")] = Field(
        "", description="The `logo` that `POST /api/logos` gave."
    )
    seconds: int = Field(0, ge=0, le=240, description="0 is until it is taken down. Credits take as long as they need.")

    @model_validator(mode="after")
    def _complete(self) -> Self:
        most = MOST_LINES if self.type == "credits" else 2
        if self.text.count("\n") >= most:
            raise BadInput("malformed", f"That is too many lines. The most is {most}.")
        if self.type == "qr" and not self.link:
            raise BadInput("malformed", "A QR code needs a link.")
        if self.type in ("slate", "bug") and not (self.text or self.picture):
            raise BadInput("malformed", "It needs the sponsor’s name or a logo.")
        if self.type in ("lower_third", "credits") and not self.text:
            raise BadInput("malformed", "It needs some words.")
        return self

    def content(self, graphic_id: int = 0, segment: str = "") -> Content:
        is_credits = self.type == "credits"
        return {
            "id": graphic_id,
            "type": self.type,
            "heading": self.heading,
            "text": self.text if is_credits else self.text.replace("\t", " "),
            "link": self.link if self.type == "qr" else "",
            "picture": self.picture,
            "seconds": rolling_time(self.text) if is_credits else self.seconds,
            "segment": segment,
        }


class Planned(Design):
    """A graphic for a show's list."""

    show: Slug = "pay-cards"
    key: int | None = Field(None, ge=KEYS[0], le=KEYS[-1], description="Its digit on the console.")
    segment: Annotated[str, _at_most(60)] = Field(
        "", description="It comes up by itself in this segment, or in `all` of the episode."
    )
    after: int = Field(0, ge=0, le=3600, description="How many seconds into its segment.")


class Graphic(Planned):
    id: int


def stored_graphics(connection: Connection) -> list[Graphic]:
    # They were checked when they were saved, and an erasure may since have made a line longer than the limit.
    return [Graphic.model_construct(**fields) for fields in setting(connection, _SETTING, [])]


def save_graphics(connection: Connection, graphics: Iterable[Graphic]) -> None:
    save_setting(connection, _SETTING, [graphic.model_dump() for graphic in graphics])


def new_graphic_id(connection: Connection) -> int:
    """Never one that was used before, so that an old Stream Deck button cannot put up the wrong graphic."""
    graphic_id = int(setting(connection, "last_graphic", 0)) + 1
    save_setting(connection, "last_graphic", graphic_id)
    return graphic_id


def reword_graphics(connection: Connection, reword: Callable[[str], str]) -> None:
    if stored := setting(connection, _SETTING, []):
        typed = ("heading", "text", "link")
        save_setting(connection, _SETTING, [each | {name: reword(each[name]) for name in typed} for each in stored])
