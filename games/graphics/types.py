"""What a graphic is."""

from typing import Final, Literal, NotRequired

from typing_extensions import TypedDict

GraphicType = Literal["slate", "bug", "lower_third", "qr", "credits"]

TITLES: Final[dict[GraphicType, str]] = {
    "slate": "Sponsor slate",
    "bug": "Sponsor bug",
    "lower_third": "Lower third",
    "qr": "QR code",
    "credits": "Credits",
}
COVERS: Final = ("slate", "credits")  # These take the game's place. The others go over it.
WHOLE_EPISODE: Final = "all"  # in place of a segment's id


class Content(TypedDict):
    id: int  # in the prepared list, or 0
    type: GraphicType
    heading: str
    text: str  # one or more lines
    link: str  # what a QR code holds
    picture: str  # a file in the logos folder, or empty
    seconds: int  # how long it stays up; 0 is until it is taken down
    segment: str  # it goes when this segment ends; empty if it was put up by hand


class GraphicView(Content):
    began: int  # in milliseconds since 1970
    age: NotRequired[int]  # how many milliseconds the credits have rolled, for a screen that joins late


def name_of(graphic: Content) -> str:
    """Such as “Sponsor slate: Acme Tools”."""
    title = TITLES[graphic["type"]]
    first_line = "" if graphic["type"] == "credits" else graphic["text"].partition("\n")[0]
    words = first_line or graphic["heading"] or graphic["link"]
    return f"{title}: {words}" if words else title
