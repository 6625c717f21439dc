"""The schema of a theme.toml: how the board looks and sounds. Whatever is left out takes the modern theme's value."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from games.shows.settings import Settings

Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
# Assets are plain names beside theme.toml, never paths. A counted \w in a pattern would take megabytes to compile.
ImageFile = Annotated[str, StringConstraints(max_length=100, pattern=r"^\w[\w .-]*\.(?i:png|jpe?g|webp|svg)$")]
SoundFile = Annotated[str, StringConstraints(max_length=100, pattern=r"^\w[\w .-]*\.(?i:wav|ogg|mp3|flac)$")]
FontName = Annotated[str, StringConstraints(max_length=100, pattern=r"^\w[\w .-]*$")]

SoundName = Literal[
    "title",
    "whoosh",
    "deal",
    "flip",
    "take",
    "wild",
    "count",
    "round_won",
    "match_won",
    "trump",
    "royal_flush",
    "stop",
    "chip",
    "pot",
    "build_up",
    "miss",
]
BedName = Literal["walk_in", "play", "tension", "credits"]
Sounds = dict[SoundName | BedName, SoundFile]
MOST_SOUND_BYTES = 128 * 2**20  # twelve minutes of WAV


def is_font_file(name: str) -> bool:
    """Whether a font is one of the theme's own files, as opposed to an installed one."""
    return name.lower().endswith((".ttf", ".otf"))


class Colours(Settings):
    night: Colour = "#070b1a"
    deep: Colour = "#0e1530"
    panel: Colour = "#18224a"
    light: Colour = "#2f6bff"
    accent: Colour = "#8b45ff"
    gold: Colour = "#ffc83d"
    text: Colour = "#ffffff"
    quiet: Colour = "#a9b8e8"
    wild: Colour = "#8b45ff"
    stop: Colour = "#e5202e"
    card_back: Colour = "#1c46d6"
    card_face: Colour = "#fffaf0"
    red_suit: Colour = "#d8152f"
    black_suit: Colour = "#141a33"
    seats: tuple[Colour, ...] = Field(
        default=(
            *("#2fd0ff", "#ff4f9a", "#7ee04a", "#ff9138", "#b08cff", "#2fe6b8"),
            *("#ff6a5c", "#6f9bff", "#e9f05a", "#f08cf5", "#d9b48a", "#d5e0f2"),
        ),
        min_length=2,
        max_length=12,
    )


class Fonts(Settings):
    logo: FontName = "Kanit-BlackItalic"
    display: FontName = "Kanit-Bold"
    text: FontName = "FiraSansCondensed-SemiBold"


class Pictures(Settings):
    emblem: ImageFile | None = None
    logo: ImageFile | None = None
    backdrop: ImageFile | None = None
    card_back: ImageFile | None = None


class Style(Settings):
    stage: Literal["arena", "sunburst"] = "arena"
    trim: Literal["neon", "bulbs"] = "neon"
    band: Literal["synth", "brass"] = "synth"
    movement: bool = True
    music: bool = True


class Theme(Settings):
    style: Style = Style()
    colours: Colours = Colours()
    fonts: Fonts = Fonts()
    pictures: Pictures = Pictures()
    sounds: Sounds = Field(default_factory=dict)

    def assets(self, music: bool = True) -> list[str]:
        """Every file that the theme names, all of which belong beside its theme.toml."""
        pictures = [name for _, name in self.pictures if name]
        fonts = [name for _, name in self.fonts if is_font_file(name)]
        sounds = [file for name, file in self.sounds.items() if music or name not in get_args(BedName)]
        return sorted({*pictures, *fonts, *sounds})

    def installed_fonts(self) -> list[str]:
        """The fonts that the theme expects to come with the product."""
        return sorted({name for _, name in self.fonts if not is_font_file(name)})
