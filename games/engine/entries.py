"""The entries of an episode's log, as they are stored. A field added later must be NotRequired, for old logs' sake."""

from typing import Any, Literal, NotRequired, cast

from typing_extensions import TypedDict

from games.engine.moves import Move
from games.graphics.types import GraphicType, GraphicView
from games.views.posters import Poster
from games.views.types import FameTable, Mode


class StoredFacts(TypedDict, total=False):
    """What `advance` adds to a new entry."""

    deal: dict[str, Any]
    awards: list[list[Any]]
    restores_bonus: bool


class Earlier(TypedDict):
    """The programme before, for an episode that takes up its match."""

    record: int
    entries: list[Any]  # those that changed its game, without their words
    seen: bool  # this is a retake, so the cards may be known


class TournamentPlace(TypedDict):
    id: int
    match: int
    entrants: list[int]  # by seat


class StartEntry(TypedDict):
    kind: Literal["start"]
    show: dict[str, Any]
    seats: int
    rehearsal: bool
    exhibition: bool
    computers: list[int]
    boards: dict[str, Any]  # a rehearsal's chosen deals
    run: list[int] | None
    show_name: NotRequired[str]
    contestants: NotRequired[list[int | None]]
    hint: NotRequired[str]
    finale: NotRequired[tuple[int, list[Move]]]  # the number of a preset's last entry, and the moves to its rare moment
    output: NotRequired[Mode]  # what the board showed as the episode began
    continues: NotRequired[Earlier]
    tournament: NotRequired[TournamentPlace]


class MoveEntry(Move, StoredFacts):
    kind: Literal["move"]


class UndoEntry(StoredFacts):
    kind: Literal["undo", "redo"]
    cards: NotRequired[Literal["same", "reshuffle"]]


class RulingEntry(StoredFacts):
    kind: Literal["ruling"]
    ruling: Literal["adjust", "replay", "abandon", "void", "reinstate", "skip", "time", "continue"]
    reason: str
    round: NotRequired[str]
    prize_stands: NotRequired[bool]
    seat: NotRequired[int]
    amount: NotRequired[int]


class OutputEntry(TypedDict):
    kind: Literal["output"]
    mode: Mode
    fame: NotRequired[list[FameTable]]
    poster: NotRequired[Poster]


class NoteEntry(TypedDict):
    kind: Literal["note", "timecode", "backup", "disclosure"]
    text: str
    earlier: NotRequired[int]  # how many milliseconds before the entry the note was begun


class RenameEntry(TypedDict):
    kind: Literal["rename"]
    seat: int


class RevealEntry(TypedDict):
    """The operator cut a held pick's wait short."""

    kind: Literal["reveal"]


class GraphicEntry(GraphicView):
    kind: Literal["graphic"]


class GraphicOffEntry(TypedDict):
    kind: Literal["graphic_off"]
    type: GraphicType


class RunEntry(TypedDict):
    kind: Literal["run"]
    run: list[int] | None


_FACTS = StoredFacts.__optional_keys__
GameEntry = StartEntry | MoveEntry | UndoEntry | RulingEntry
Entry = GameEntry | OutputEntry | NoteEntry | RenameEntry | RevealEntry | GraphicEntry | GraphicOffEntry | RunEntry


def move_entry(move: Move) -> MoveEntry:
    return cast(MoveEntry, {"kind": "move", **move})


def move_in(entry: MoveEntry) -> Move:
    """Every field of the move, a plug-in's own included."""
    return cast(Move, {key: value for key, value in entry.items() if key != "kind" and key not in _FACTS})


def facts_in(entry: Entry) -> StoredFacts:
    return cast(StoredFacts, {key: value for key, value in entry.items() if key in _FACTS})


def reason_in(entry: Entry) -> str:
    return entry["reason"] if entry["kind"] == "ruling" else ""
