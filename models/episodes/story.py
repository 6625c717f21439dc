"""An episode's log in plain words: who did what, when and why. It names no card that was not turned."""

from typing import Final

from typing_extensions import TypedDict

from games.engine.entries import reason_in
from games.engine.episode import Episode
from games.graphics.types import TITLES, name_of
from games.views.posters import POSTER_TITLES
from games.wording.narration import tell_change
from games.wording.voice import Voice
from models.episodes.log import StoredEntry

OUTPUTS: Final = {
    "live": "The board went back to the game",
    "standby": "The board went to standby",
    "hold": "The show was held",
    "blackout": "The board was blacked out",
    "test_card": "The board showed the test card",
    "hall_of_fame": "The board showed the hall of fame",
    **{mode: f"The board showed the poster “{title}”" for mode, title in POSTER_TITLES.items()},
}


class Told(TypedDict):
    number: int
    at: int
    by: str
    kind: str
    what: str
    why: str
    undone: bool


def story(steps: list[tuple[StoredEntry, Episode]], voice: Voice) -> list[Told]:
    told: list[Told] = []
    for line, episode in steps:
        entry = episode.entry
        kind = entry["kind"]
        if kind in ("undo", "redo"):
            told[episode.change.step.number]["undone"] = kind == "undo"
        what, why = _tell(line, episode, voice), reason_in(entry)
        told.append(Told(number=line.number, at=line.at, by=line.by, kind=kind, what=what, why=why, undone=False))
    return told


def _tell(line: StoredEntry, episode: Episode, voice: Voice) -> str:
    entry = episode.entry
    match entry["kind"]:
        case "output":
            return OUTPUTS[entry["mode"]]
        case "rename":
            return f"A name was corrected: {line.names or voice.names[entry['seat']]}"
        case "reveal":
            return "The held card was revealed early"
        case "graphic":
            return f"Put up: {name_of(entry)}"
        case "graphic_off":
            return f"Taken down: {TITLES[entry['type']]}"
        case "run":
            return "The champion’s run was corrected from the records"
        case "undo" if "deal" in entry:
            return f"{tell_change(episode.change, voice)}; the face-down cards were reshuffled"
        case "start" | "move" | "undo" | "redo" | "ruling":
            return tell_change(episode.change, voice)
        case _:
            return entry["text"]
