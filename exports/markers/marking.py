"""What an editor wants marked in a recording, whatever the file format."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, Literal, NamedTuple, get_args

from games.engine.entries import reason_in
from games.views.posters import POSTER_TITLES
from models.recordings.recording import TAIL, Moment, Recording, Timeline, showings

# In order of importance, for formats that hold one marker to a frame.
Kind = Literal["cut", "note", "ruling", "stop-down", "break", "episode", "round", "award", "card"]


class Colours(NamedTuple):
    resolve: str
    avid: str  # one of the eight that every version of Media Composer knows
    premiere: int  # one of its eight, as it writes them: alpha, blue, green, red


COLOURS: Final[dict[Kind, Colours]] = {
    "cut": Colours("Red", "red", 0xFF362CD2),
    "note": Colours("Yellow", "yellow", 0xFF2BA1D0),
    "ruling": Colours("Purple", "magenta", 0xFFB18BAF),
    "stop-down": Colours("Sand", "black", 0xFF246FE9),
    "break": Colours("Fuchsia", "black", 0xFF246FE9),
    "episode": Colours("Cream", "white", 0xFFFFFFFF),
    "round": Colours("Blue", "blue", 0xFFFC8D42),
    "award": Colours("Green", "green", 0xFF378671),
    "card": Colours("Cyan", "cyan", 0xFFD6F419),
}
_BY_CUE: Final[dict[str, Kind]] = {
    "episode_start": "episode",
    "meet_players": "episode",
    "episode_end": "episode",
    "break_start": "break",
    "break_end": "episode",
    "round_open": "round",
    "tiebreak_open": "round",
    "bonus_open": "round",
    "cards_dealt": "round",
    "round_won": "award",
    "match_won": "award",
    "royal_flush": "award",
    "bonus_result": "award",
    "out_of_cards": "award",
}
_STOP_DOWNS: Final = {
    "hold": "Hold",
    "standby": "Standby",
    "blackout": "Blackout",
    "test_card": "Test card",
    "hall_of_fame": "Hall of fame",
    **POSTER_TITLES,
}
_PICKUPS_WITHIN: Final = 12 * 3600_000  # after that, a timecode could be taken for one of the day before
# Whatever could end a line or a field, or that XML cannot hold.
_BREAKS: Final = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


class Marker(NamedTuple):
    frame: int  # since the episode went on air
    frames: int  # 1, unless it marks a stretch
    kind: Kind
    name: str
    note: str = ""
    chapter: str = ""  # the title of the part of the show that starts here, giving nothing away

    @property
    def words(self) -> str:
        return f"{self.name} ({self.note})" if self.note else self.name


class Sheet(NamedTuple):
    """All that a format is given. Its text is plain, and on one line."""

    title: str
    timeline: Timeline
    frames: int
    markers: list[Marker]

    def one_to_a_frame(self) -> Iterator[Marker]:
        """Resolve and Avid keep only one marker on a frame, so those that coincide are joined."""
        for _, together in groupby(self.markers, lambda marker: marker.frame):
            first, *others = sorted(together, key=lambda marker: get_args(Kind).index(marker.kind))
            yield first._replace(name=" + ".join(marker.words for marker in (first, *others)), note="")


def kind_of(moment: Moment) -> Kind:
    """Of a moment that changed the game."""
    change = moment.episode.change
    if change.kind in ("undo", "redo"):
        return "cut"
    if change.kind == "ruling":
        return "ruling"
    return next((_BY_CUE[cue] for cue in change.cues if cue in _BY_CUE), "card")


def chapter_of(moment: Moment) -> str:
    game, change = moment.episode.game, moment.episode.change
    if game.stage == "opening" and change.kind in ("move", "ruling"):
        if change.step.before and change.step.before.game.rounds[-1:] == game.rounds[-1:]:
            return ""  # a ruling that left the same opening on the board
        current = game.rounds[-1]
        return f"{current.title}: {current.rules.name}"
    titles = {"episode_start": "Opening", "match_won": "The winner", "episode_end": "Closing"}
    return next((titles[cue] for cue in change.cues if cue in titles), "")


class _Marking:
    def __init__(self, recording: Recording, timeline: Timeline, cut: Sequence[Moment] | None) -> None:
        self.recording, self.moments = recording, cut or recording.aired
        self.end = cut[-1].at + TAIL if cut else recording.length
        self.frames_in = timeline.rate.frames_in
        self.kept = {moment.number for moment in recording.kept}

    def mark(self, at: int, kind: Kind, name: str, note: str = "", until: int = 0, chapter: str = "") -> Marker:
        frame = self.frames_in(at)
        frames = max(1, self.frames_in(until) - frame)
        return Marker(frame, frames, kind, _plain(name), _plain(note), _plain(chapter))

    def events(self) -> Iterator[Marker]:
        for moment in self.moments:
            entry, at = moment.entry, moment.at
            if moment.number in self.kept:
                name, why = self.recording.tell(moment), reason_in(entry)
                yield self.mark(at, kind_of(moment), name, why, self._end_of_break(moment), chapter_of(moment))
            elif entry["kind"] == "timecode":
                yield self.mark(at, "note", entry["text"])
            elif entry["kind"] == "rename":
                name = self.recording.info.people[entry["seat"]].name
                note = "Cameras saw the old spelling until here"
                yield self.mark(at, "note", f"A name was corrected to {name}", note)

    def _end_of_break(self, moment: Moment) -> int:
        """A break is marked as a stretch, for the advertisements to go over."""
        if "break_start" not in moment.episode.change.cues:
            return 0
        later = (each for each in self.moments if each.number > moment.number and each.number in self.kept)
        return next((each.at for each in later if each.episode.game.stage != "break"), self.end)

    def notes(self, cut: bool) -> Iterator[Marker]:
        """Every note is marked, however late it was made and whatever a cut leaves out."""
        closed = self.recording.aired[-1].at
        for moment in self.recording.moments:
            if (entry := moment.entry)["kind"] != "note":
                continue
            at, text = moment.meant_at, entry["text"]
            if at > closed + (0 if cut else _PICKUPS_WITHIN):
                at, text = self.moments[-1].at, f"After the recording. {text}"
            elif cut:  # on the last step before it
                at = max(step.at for step in self.moments if self.recording.moments[step.number].at <= at)
            yield self.mark(at, "note", text)

    def stop_downs(self) -> Iterator[Marker]:
        runs = [(mode, next(moments).at) for mode, moments in groupby(self.moments, lambda moment: moment.mode)]
        ends = [*(at for _, at in runs[1:]), self.end]
        for place, ((mode, at), until) in enumerate(zip(runs, ends, strict=True)):
            if mode != "live":
                yield self.mark(at, "stop-down", f"Stop-down: {_STOP_DOWNS[mode]}", until=until)
            elif place:
                yield self.mark(at, "stop-down", "Resume")

    def graphics(self) -> Iterator[Marker]:
        """Each showing, for as long as it was up."""
        for shown in showings(self.moments, self.end):
            at = shown.starts or 0
            yield self.mark(at, "note", shown.title, until=at + (shown.actual or 0))

    def cuts(self) -> Iterator[Marker]:
        """Each stretch from a move that was undone until the game is back at that point. It can be cut out."""
        played = [moment for moment in self.moments if moment.in_game]
        reached, stretch = 0, list[Moment]()
        for moment in played:
            step = moment.episode.step.number
            if not stretch and moment.number in self.kept:
                reached = step
                continue
            stretch.append(moment)
            if step == reached:
                yield self._cut(stretch, moment.at)
                stretch = []
        if stretch:
            yield self._cut(stretch, self.end)

    def _cut(self, stretch: list[Moment], until: int) -> Marker:
        dropped = [moment for moment in stretch if moment.entry["kind"] in ("move", "ruling")]
        told = [self.recording.tell(moment) for moment in dropped if moment.number not in self.kept]
        name = f"CUT: {len(told)} undone {'move' if len(told) == 1 else 'moves'}" if told else "CUT: undone and redone"
        return self.mark(stretch[0].at, "cut", name, "; ".join([*told[:3], "…"] if len(told) > 3 else told), until)

    def later_rulings(self) -> Iterator[Marker]:
        for moment in self.recording.kept[len(self.recording.kept_on_air) :]:
            name, why = self.recording.tell(moment), reason_in(moment.entry)
            yield self.mark(self.moments[-1].at, "ruling", f"After the recording. {name}", why)


def sheet_of(recording: Recording, timeline: Timeline, moments: Sequence[Moment] | None = None) -> Sheet:
    """For the episode as it aired, or for the `moments` of a cut, with their times in that cut."""
    marking = _Marking(recording, timeline, moments)
    markers = [
        *marking.events(),
        *marking.notes(cut=moments is not None),
        *marking.stop_downs(),
        *marking.graphics(),
        *marking.cuts(),
        *marking.later_rulings(),
    ]
    markers.sort(key=lambda marker: marker.frame)
    return Sheet(_plain(recording.heading), timeline, marking.frames_in(marking.end), markers)


def _plain(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()
