"""An episode as it was recorded: each entry of its log as a moment, with its time and its picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, func, select

from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode, Step
from games.graphics.showing import aged
from games.graphics.types import name_of
from games.programme.as_run import AsRun, Line, as_run
from games.programme.timing import WRAP, Timing, timed
from games.refusal import NotFound, Refusal
from games.views.roles import LIVE, EpisodeInfo, Views
from games.views.types import Mode, OutputView, State
from games.wording.narration import tell_change
from models.database.tables import entries, erasures
from models.episodes.log import StoredEntry, episode_info, history, lines_of
from models.office.history import file_stem, find_episode, is_on_air, label
from models.recordings.sync import Sync, episode_sync
from models.recordings.timecode import Rate, rate_named

TAIL: Final = 6000  # the last picture stands this long


class Moment(NamedTuple):
    number: int  # the entry's, in the log
    at: int  # milliseconds since the episode went on air
    wait: int  # how long the game had stood still, stop-downs aside
    entry: Entry
    episode: Episode
    output: OutputView  # what the board was doing
    timing: Timing

    @property
    def mode(self) -> Mode:
        return self.output["mode"]

    @property
    def meant_at(self) -> int:
        """A note is about the moment when it was begun."""
        return self.at - self.entry.get("earlier", 0) if self.entry["kind"] == "note" else self.at

    @property
    def in_game(self) -> bool:
        return self.entry["kind"] in GAME_KINDS


class Timeline(NamedTuple):
    """An editor's timeline, on which the episode goes on air at frame `start`."""

    rate: Rate
    start: int

    def label(self, frames: int) -> str:
        return self.rate.label(self.start + frames)

    def label_at(self, at: int) -> str:
        return self.label(self.rate.frames_in(at))


@dataclass(frozen=True)
class Recording:
    info: EpisodeInfo
    record: Row[Any]  # the office's, with the production's number and the status
    moments: list[Moment]
    sync: Sync
    began: int
    seal: object  # stands for the whole log
    on_air: bool
    lines: list[StoredEntry]

    @property
    def steps(self) -> list[tuple[StoredEntry, Episode]]:
        return [(line, moment.episode) for line, moment in zip(self.lines, self.moments, strict=True)]

    @property
    def id(self) -> int:
        return self.info.episode_id

    @property
    def heading(self) -> str:
        """As the office's pages have it."""
        return self.title if self.last.rehearsal else f"{self.info.show['title']} {label(self.record)}"

    @property
    def title(self) -> str:
        """For the middle of a sentence."""
        which = f"rehearsal {self.id}" if self.last.rehearsal else f"episode {label(self.record)}"
        return f"{self.info.show['title']}, {which}"

    @property
    def file_stem(self) -> str:
        return file_stem(self.record)

    @property
    def last(self) -> Episode:
        return self.moments[-1].episode

    @cached_property
    def aired(self) -> list[Moment]:
        """Up to the end of the episode, and whatever followed straight on."""
        moments = self.moments
        end = max(moment.number for moment in moments if not moment.episode.game.finished) + 2
        while end < len(moments) and moments[end].at - moments[end - 1].at < WRAP:
            end += 1
        return moments[:end]

    @cached_property
    def kept(self) -> list[Moment]:
        """The steps that stand, each at the moment when it was first made."""
        steps: list[Moment] = []
        step: Step | None = self.last.step
        while step:
            steps.append(self.moments[step.number])
            step = step.before
        return steps[::-1]

    @cached_property
    def offered(self) -> list[Moment]:
        """What may be shown. While play can go on, what was undone may hold cards that are face down again."""
        if self.last.game.continued or (self.on_air and self.last.game.stage != "closing"):
            return self.kept
        return [moment for moment in self.moments if moment.in_game]

    def offered_moment(self, number: int) -> Moment:
        moment = self.moment(number)
        if not any(offered is moment for offered in self.offered):
            raise Refusal("not_offered", "That moment is no step of the game as it stands, so it cannot be shown.")
        return moment

    @property
    def kept_on_air(self) -> list[Moment]:
        return [moment for moment in self.kept if moment.number < len(self.aired)]

    def with_graphics(self, steps: list[Moment]) -> list[Moment]:
        """Those steps, and the moments between them when a graphic came or went."""
        wanted, found = {step.number for step in steps}, list[Moment]()
        for moment in self.aired:
            last = found[-1].episode if found else None
            if moment.number in wanted or (
                last and moment.episode.step is last.step and moment.episode.graphics != last.graphics
            ):
                found.append(moment)
        return found

    @cached_property
    def tight_cut(self) -> list[Moment]:
        return self.with_graphics(self.kept_on_air)

    def moment(self, number: int) -> Moment:
        if number >= len(self.moments):
            raise NotFound("no_such_moment", f"This episode’s moments go up to {len(self.moments) - 1}.")
        return self.moments[number]

    @property
    def length(self) -> int:
        last = self.aired[-1]
        return last.at + max(TAIL, last.timing.closing_left)

    @cached_property
    def ticking(self) -> list[Moment]:
        """As it aired, with each moment of a break given again whenever its countdown changes."""
        moments: list[Moment] = []
        for moment, until in zip(self.aired, [*(later.at for later in self.aired[1:]), self.length], strict=True):
            moments.append(moment)
            while (tick := moments[-1].timing.next_tick) is not None and tick < until:
                moments.append(moment._replace(at=tick, timing=moment.timing.until(tick)))
        return moments

    def as_run(self) -> AsRun:
        """A row starts where the step that stands began it, as its marker does."""
        played, last = [moment for moment in self.aired if moment.in_game], self.aired[-1]
        starts = {moment.episode.game.row: moment.at for moment in (*played[::-1], *self.kept_on_air[::-1])}
        end = last.timing.until(last.at + last.timing.closing_left)
        return as_run([moment.episode.game for moment in played], end, starts, showings(self.aired, self.length))

    def picture(self, moment: Moment) -> State:
        """The game, as the audience's screens had it."""
        return aged(Views(moment.episode, self.info, moment.number).public, self.began + moment.at)

    def as_aired(self, moment: Moment) -> State:
        """The game, or whatever covered it."""
        return moment.timing.counted_down({**self.picture(moment), "output": moment.output})

    def tell(self, moment: Moment) -> str:
        return tell_change(moment.episode.change, self.info.voice)

    def timeline(self, fps: str | None = None, start: str | None = None) -> Timeline:
        """Whatever is not given is as the console had it."""
        rate = rate_named(fps) if fps else self.sync.rate
        first = rate.frame(start) if start else rate.like(self.sync.frame_at(self.began), self.sync.rate)
        return Timeline(rate, first)


def showings(moments: Sequence[Moment], end: int) -> list[Line]:
    """Each time that a graphic was put up, and for how long."""
    found: dict[tuple[str, int], Line] = {}
    for moment, until in zip(moments, [*(later.at for later in moments[1:]), end], strict=True):
        for graphic in moment.episode.graphics:
            new = Line(graphic["type"], name_of(graphic), moment.at, graphic["seconds"] * 1000 or None, 0)
            line = found.get(key := (graphic["type"], graphic["began"]), new)
            found[key] = line._replace(actual=(line.actual or 0) + until - moment.at)
    return list(found.values())


def recording_of(connection: Connection, episode_id: int, known: Recording | None = None) -> Recording:
    """The log is folded afresh unless it is the very one that `known` was made from."""
    latest = select(entries.c.hash).where(entries.c.episode_id == episode_id).order_by(entries.c.number.desc())
    # An erasure changes a log's words and leaves its hashes alone.
    seal = connection.scalar(latest.limit(1)), connection.scalar(select(func.max(erasures.c.id)))
    if known and known.seal == seal:
        moments, lines = known.moments, known.lines
    else:
        lines = lines_of(connection, episode_id)
        moments = _moments(lines)
    began = lines[0].at
    # Names are kept outside the log, and may have been corrected or erased since.
    info = episode_info(connection, episode_id, moments[-1].episode)
    record = find_episode(connection, episode_id)
    on_air = is_on_air(connection, episode_id)
    return Recording(info, record, moments, episode_sync(connection, episode_id, began), began, seal, on_air, lines)


def _moments(lines: list[StoredEntry]) -> list[Moment]:
    played = [episode for _, episode in history(lines)]
    moments: list[Moment] = []
    wait = 0
    for line, episode, output in zip(lines, played, _outputs(played), strict=True):
        at = line.at - lines[0].at
        if moments:
            last = moments[-1]
            wait = (0 if last.in_game else wait) + (at - last.at if last.mode == "live" else 0)
        timing = timed(moments[-1].timing if moments else None, episode, at)
        moments.append(Moment(line.number, at, wait, episode.entry, episode, output, timing))
    return moments


def _outputs(played: list[Episode]) -> list[OutputView]:
    """What the board was doing after each entry."""
    output: OutputView = {**LIVE, "mode": played[0].start.get("output", "live")}
    outputs: list[OutputView] = []
    for episode in played:
        if (entry := episode.entry)["kind"] == "output":
            if "output" not in played[0].start and entry["mode"] == output["mode"] == "live":
                _cover_unlogged(played, outputs)
            output = {**LIVE, "mode": entry["mode"]}
            if "poster" in entry:
                output["poster"] = entry["poster"]
            elif "fame" in entry:
                output["fame"] = entry["fame"]
            elif entry["mode"] == "hall_of_fame":  # Release 1.0.0 did not log its rows.
                output["mode"] = "standby"
        outputs.append(output)
    return outputs


def _cover_unlogged(played: list[Episode], outputs: list[OutputView]) -> None:
    """Release 1.0.0 could log a return to the game without the cover that it ended.

    That was a hold put up after the close and before an undo, or else a blackout that was there from the start.
    """
    closed = [number for number in range(len(outputs)) if played[number].game.finished]
    since, cover = (closed[-1] + 1, LIVE | {"mode": "hold"}) if closed else (0, LIVE | {"mode": "blackout"})
    outputs[since:] = [cover] * (len(outputs) - since)
