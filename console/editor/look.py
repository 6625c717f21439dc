"""The editor's Look tab."""

from collections.abc import Mapping
from typing import Any, Final, get_args

from pydantic import ValidationError

from games.shows.look import SEATS, OwnLook, colours_of
from games.shows.palette import unreadable
from games.shows.problems import Problem
from games.shows.theme import BedName, SoundName, is_font_file
from models.shows.library import Shows

Node = dict[str, Any]

_STYLES: Final = {
    "stage": ("Drawn stage", {"arena": "Arena", "sunburst": "Sunburst"}),
    "trim": ("Trim", {"neon": "Neon", "bulbs": "Light bulbs"}),
    "band": ("Band", {"synth": "Synthesiser", "brass": "Brass"}),
}
_SWITCHES: Final = {"movement": "The stage moves gently at rest", "music": "Music plays under the show"}
_LOGO_IS: Final = {"": "Decide by its shape", "crest": "With the title, as a crest", "title": "In place of the title"}
_COLOURS: Final = {
    "Stage": {
        "light": "Main light",
        "accent": "Second light",
        "panel": "Panels",
        "deep": "Panels’ foot",
        "night": "Shadows",
    },
    "Words": {"text": "Words", "quiet": "Small headings", "gold": "Money and metal"},
    "Cards": {
        "card_back": "Back",
        "card_face": "Face",
        "red_suit": "Red suits",
        "black_suit": "Black suits",
        "wild": "Wild card",
        "stop": "Stop card",
    },
}
_FONT_ROLES: Final = {"logo": "Title and headlines", "display": "Names and numbers", "text": "Small print"}
_FONTS: Final = {
    "Kanit-BlackItalic": "Kanit, heavy italic",
    "Kanit-Black": "Kanit, heavy",
    "Kanit-Bold": "Kanit, bold",
    "Kanit-Medium": "Kanit, medium",
    "Righteous-Regular": "Righteous",
    "FiraSans-Black": "Fira Sans, heavy",
    "FiraSans-BlackItalic": "Fira Sans, heavy italic",
    "FiraSans-SemiBold": "Fira Sans",
    "FiraSansCondensed-ExtraBold": "Fira Sans Condensed, heavy",
    "FiraSansCondensed-SemiBold": "Fira Sans Condensed",
}
_PICTURES: Final = {
    "backdrop": ("Backdrop", "In place of the drawn stage. A dark, quiet picture is best."),
    "card_back": ("Card back", "Behind each card’s number."),
}
_SOUNDS: Final = {
    "title": "The title",
    "whoosh": "An introduction",
    "deal": "A card is dealt",
    "flip": "A card turns",
    "take": "A card is taken",
    "wild": "A wild card",
    "count": "Money counts up",
    "round_won": "A round is won",
    "match_won": "The match is won",
    "trump": "A suit is named",
    "royal_flush": "A royal flush",
    "stop": "The stop card",
    "chip": "A chip",
    "pot": "The pot is won",
    "build_up": "A card is held back",
    "miss": "It was not the card",
    "walk_in": "Music: walk-in",
    "play": "Music: in play",
    "tension": "Music: tension",
    "credits": "Music: credits",
}

SOUND_NAMES: Final = (*get_args(SoundName), *get_args(BedName))


def _called(file: str) -> str:
    """Without the digest that an upload's name ends in."""
    stem, _, ending = file.rpartition(".")
    return f"{stem.rpartition('-')[0] or stem}.{ending}"


class LookTab:
    def __init__(self, settings: Mapping[str, Any], problems: list[Problem], shows: Shows, seats: int) -> None:
        self._problems, self._seats = problems, seats
        self._base = shows.theme(str(settings.get("theme", "modern")))
        try:
            self._own = OwnLook.model_validate(settings.get("look", {}))
        except ValidationError:  # The list of problems leads to the File tab for these.
            self._own = OwnLook()
        self._theme = self._own.over(self._base)

    def _node(self, control: str, label: str, *key: str, **more: object) -> Node:
        faults = [f"{each.fault} {each.fix}" for each in self._problems if key and each.key == ("look", *key)]
        return {"control": control, "key": ["look", *key], "label": label, "help": "", "problems": faults, **more}

    def _group(self, label: str, nodes: list[Node]) -> Node:
        return {"control": "group", "key": ["look", label], "label": label, "nodes": nodes, "problems": []}

    def _style(self, name: str) -> Node:
        value = getattr(self._theme.style, name)
        if name in _SWITCHES:
            return self._node("switch", _SWITCHES[name], name, value=value)
        label, options = _STYLES[name]
        return self._node("choice", label, name, value=value, options=list(options.items()))

    def _colours(self) -> Node:
        colours = colours_of(self._theme)
        players = {seat: f"Player {at}" for at, seat in enumerate(SEATS[: self._seats], 1)}
        sets = [
            [title, [{"name": name, "label": label, "value": colours[name].lower()} for name, label in named.items()]]
            for title, named in (_COLOURS | {"Players": players}).items()
        ]
        return self._node(
            "colours",
            "Colours",
            "colours",
            sets=sets,
            own=list(self._own.colours),
            main=colours["card_back"].lower(),
            second=colours["accent"].lower(),
            unreadable=[each._asdict() | {"fix": list(each.fix)} for each in unreadable(colours, self._seats)],
        )

    def _font(self, role: str) -> Node:
        name = getattr(self._theme.fonts, role)
        options = _FONTS | {name: _FONTS.get(name, _called(name) if is_font_file(name) else name)}
        if is_font_file(theirs := getattr(self._base.fonts, role)) and theirs != name:
            options[""] = theirs
        return self._node("font", _FONT_ROLES[role], "fonts", role, value=name, options=list(options.items()))

    def _file(self, control: str, label: str, part: str, role: str, **more: object) -> Node:
        name = getattr(self._own, part).get(role, "")
        return self._node(control, label, part, role, value=name, called=name and _called(name), **more)

    def among(self, tabs: dict[str, list[Node]]) -> dict[str, list[Node]]:
        """The form's tabs with this one second. It takes the show's theme and logo from the first."""
        basics = tabs["Show"][0]["nodes"]
        theme, logo = (next(node for node in basics if node["key"] == (name,)) for name in ("theme", "logo"))
        basics[:] = [node for node in basics if node not in (theme, logo)]
        return {"Show": tabs["Show"], "Look": self._groups(theme, logo), **tabs}

    def _groups(self, theme: Node, logo: Node) -> list[Node]:
        logo_is = self._node(
            "choice", "The logo goes", "logo_is", value=self._own.logo_is or "", options=list(_LOGO_IS.items())
        )
        pictures = [
            self._file("picture", label, "pictures", role, help=note) for role, (label, note) in _PICTURES.items()
        ]
        sounds = [
            self._file("sound", _SOUNDS.get(name, name), "sounds", name, music=name in get_args(BedName))
            for name in SOUND_NAMES
        ]
        return [
            {**self._group("Theme and logo", [theme, logo, *([logo_is] if logo["value"] else [])]), "key": []},
            self._colours(),
            self._group("Stage", [self._style("stage"), self._style("trim"), *pictures, self._style("movement")]),
            self._group("Fonts", [self._font(role) for role in _FONT_ROLES]),
            self._group("Sounds", [self._style("band"), self._style("music"), *sounds]),
        ]
