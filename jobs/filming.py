"""Joins a recording to the board's renderer, which know nothing of each other."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from display.outputs.video.film import Take, counted, frames, save_still, tight_times
from display.outputs.video.sound import Score, Track
from display.renderer import Renderer
from display.themes import from_disk
from games.graphics.showing import aged
from games.refusal import BadInput
from games.views.roles import LIVE, standby
from games.views.types import State
from jobs.pictures import pictures_in
from models.extras import need_video
from models.recordings.orders import LOUDNESS, Order, span_of
from models.recordings.recording import TAIL, Moment, Recording, Timeline

CLIP_LEAD, CLIP_TAIL = 1000, 1500  # milliseconds


class Cut(NamedTuple):
    before: State  # on the board, at rest, before the first of the moments
    moments: Sequence[Moment]
    view_of: Callable[[Moment], State]
    frames: range


def _standby(recording: Recording) -> State:
    return standby(recording.last.game.show, 0, LIVE)


def tightened(recording: Recording, data: Path, part: Sequence[Moment] = ()) -> list[Moment]:
    """The moments of the tight cut, or of a `part` of it, at the times that the cut gives them."""
    moments = part or recording.tight_cut
    # Nothing is drawn, and how long things take to move does not depend on the size.
    renderer = Renderer((320, 180), from_disk(data))
    times = tight_times(renderer, _standby(recording), map(recording.picture, moments))
    return [moment._replace(at=at, output=LIVE) for moment, at in zip(moments, times, strict=True)]


def _tight(recording: Recording, timeline: Timeline, span: range, data: Path) -> Cut:
    frames_in = timeline.rate.frames_in
    over = [moment for moment in recording.tight_cut if frames_in(moment.at) < span.start]
    wanted = [moment for moment in recording.tight_cut if frames_in(moment.at) in span]
    if not wanted:
        raise BadInput("bad_range", "Nothing that stands happened in that range, so its tight cut would be empty.")
    # The picture that the range opens on gets its own time to be read.
    moments = tightened(recording, data, [*over[-1:], *wanted])
    before = recording.picture(over[-1]) if over else _standby(recording)
    return Cut(before, moments, recording.picture, range(frames_in(moments[-1].at + TAIL)))


def _clip(recording: Recording, timeline: Timeline, moment: Moment, data: Path) -> Cut:
    """One moment: a second of the picture before it, its motion, and time to read the result."""
    step = moment.episode.step
    if step.number == moment.number:  # It follows the step that stands before it, and never one that was undone.
        earlier = [recording.moments[step.before.number]] if step.before else []
    else:
        earlier = [each for each in recording.moments[: moment.number] if each.in_game]
    before, view = recording.picture(earlier[-1]) if earlier else _standby(recording), recording.picture(moment)
    _, length = tight_times(Renderer((320, 180), from_disk(data)), before, [view, view])
    frames_in = timeline.rate.frames_in
    span = range(frames_in(max(0, moment.at - CLIP_LEAD)), frames_in(moment.at + length + CLIP_TAIL))
    return Cut(before, [moment], recording.picture, span)


def _still(recording: Recording, order: Order, timeline: Timeline, span: range) -> State:
    if order.moment is not None:
        return recording.picture(recording.moment(order.moment))
    frame = span.start if order.begin else span.stop
    latest = [moment for moment in recording.ticking if timeline.rate.frames_in(moment.at) <= frame][-1]
    return aged(recording.as_aired(latest), recording.began + round(frame * 1000 / timeline.rate.fps))


def film(recording: Recording, order: Order, data: Path, path: Path, progress: Callable[[float], object]) -> None:
    timeline = recording.timeline(order.fps, order.start)
    rate = timeline.rate
    span = span_of(order, timeline, rate.frames_in(recording.length))
    looks, pictures = from_disk(data), pictures_in(data)
    size, backdrop = order.pixels(), order.shown_over()
    renderer = Renderer(size, looks, backdrop, layout=order.layout, seat=order.seat, pictures=pictures)
    if order.format == "png":
        save_still(renderer, _still(recording, order, timeline, span), path)
        return
    need_video()
    from display.outputs.video.encoder import Sound, encode

    if order.moment is not None:
        cut = _clip(recording, timeline, recording.moment(order.moment), data)
    elif order.tight:
        cut = _tight(recording, timeline, span, data)
    else:  # What comes before the span is played unseen, so that the credits and the music are where they were.
        cut = Cut(_standby(recording), recording.ticking, recording.as_aired, span)

    def takes() -> Iterator[Take]:
        return (Take(rate.frames_in(moment.at), cut.view_of(moment)) for moment in cut.moments)

    unseen = Renderer(renderer.size, looks, layout=order.layout, seat=order.seat)
    tracks: Sequence[Track] = ("mix", "music", "effects") if order.sound == "separate" else (order.sound,)
    seconds = Score(unseen, cut.before, takes(), rate.fps, cut.frames).seconds(tracks, LOUDNESS[order.loudness])
    shot = counted(frames(renderer, cut.before, takes(), rate.fps, cut.frames), len(cut.frames), progress)
    sound = Sound([track.title() for track in tracks], seconds)
    encode(shot, sound, path, order.format, renderer.size, rate.fps, timeline.label(cut.frames.start))
