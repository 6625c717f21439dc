"""A show's own changes to its theme, as the Look tab makes them. An episode's log keeps them with the show."""

from typing import Final, Literal

from pydantic import Field

from games.shows.settings import Settings
from games.shows.theme import Colour, Colours, FontName, Fonts, ImageFile, Pictures, Sounds, Style, Theme

UPLOADS: Final = "uploads"  # the folder, among the themes', that holds the files which a look names
SEATS: Final = tuple(f"seat{number}" for number in range(1, 13))
COLOURS: Final = (*(name for name in Colours.model_fields if name != "seats"), *SEATS)


class OwnLook(Settings):
    """Whatever is left out is the theme's."""

    logo_is: Literal["crest", "title"] | None = None  # A crest goes with the title. Without this, its shape decides.
    stage: Literal["arena", "sunburst"] | None = None
    trim: Literal["neon", "bulbs"] | None = None
    band: Literal["synth", "brass"] | None = None
    movement: bool | None = Field(None, strict=True)
    music: bool | None = Field(None, strict=True)
    colours: dict[Literal[*COLOURS], Colour] = Field(default_factory=dict)  # type: ignore[valid-type]
    fonts: dict[Literal["logo", "display", "text"], FontName] = Field(default_factory=dict)
    pictures: dict[Literal["backdrop", "card_back"], ImageFile] = Field(default_factory=dict)
    sounds: Sounds = Field(default_factory=dict)

    def over(self, theme: Theme) -> Theme:
        style = {name: value for name in Style.model_fields if (value := getattr(self, name)) is not None}
        colours = colours_of(theme) | self.colours
        seats = tuple(colours.pop(seat) for seat in SEATS)
        return Theme(
            style=theme.style.model_copy(update=style),
            colours=Colours(**colours, seats=seats) if self.colours else theme.colours,
            fonts=Fonts(**dict(theme.fonts) | self.fonts),
            pictures=Pictures(**dict(theme.pictures) | self.pictures),
            sounds=theme.sounds | self.sounds,
        )

    def files(self) -> list[str]:
        return self.over(Theme()).assets()


def colours_of(theme: Theme) -> dict[str, str]:
    """By the names that a look uses, with one for every seat."""
    named = dict(theme.colours)
    seats = named.pop("seats")
    return named | {seat: seats[at % len(seats)] for at, seat in enumerate(SEATS)}
