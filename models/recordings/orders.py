"""What can be asked of a render, and which frames that comes to."""

import re
from typing import Final, Literal

from pydantic import Field

from games.refusal import BadInput, TooLarge
from games.views.layouts import LAYOUTS, SEATS, LayoutName, backdrop_for
from models.recordings.recording import Timeline
from models.recordings.timecode import elapsed_text
from models.text import Strict

LONGEST_HOURS: Final = 6
LOUDNESS: Final = {"board": None, "broadcast": -23, "streaming": -16}  # LUFS
_ELAPSED: Final = re.compile(r"(?:(?:(\d{1,3}):)?(\d{1,4}):)?(\d{1,5})(?:\.(\d{1,3}))?", re.ASCII)
_PLACE: Final = "A timecode, or time since the episode went on air, such as `2:30`."


class Order(Strict):
    format: Literal["mp4", "mov", "png"] = Field("mp4", description="H.264, ProRes 4444, or a still.")
    tight: bool = Field(False, description="Leaves out waits, stop-downs and undone moves.")
    layout: LayoutName = "full"
    seat: int = Field(0, ge=0, le=SEATS[-1], description="A podium’s seat. The first is 0.")
    size: str | None = Field(None, max_length=20, description="Such as `1920x1080`. Without it, the layout’s own.")
    backdrop: Literal["stage", "transparent"] | None = Field(
        None, description="Without it, `mov` is transparent, and the others have the layout’s own."
    )
    sound: Literal["mix", "music", "effects", "separate"] = Field(
        "mix", description="`separate` has three tracks: the mix, the music and the effects."
    )
    loudness: Literal["board", "broadcast", "streaming"] = Field(
        "board", description="As the board plays it, -23 LUFS or -16 LUFS."
    )
    fps: str | None = Field(None, max_length=20, description="Without it, the episode's.")
    start: str | None = Field(None, max_length=20, description="The timecode at which the episode went on air.")
    begin: str | None = Field(None, max_length=20, description=f"Where the video begins, or the still is. {_PLACE}")
    end: str | None = Field(None, max_length=20, description=f"Where the video ends. {_PLACE}")
    moment: int | None = Field(
        None, ge=0, description="An entry's number in the log, for a still or a clip of just that moment."
    )

    def pixels(self) -> tuple[int, int]:
        if self.size is None:
            return LAYOUTS[self.layout].size
        match = re.fullmatch(r"(\d{3,4})[xX](\d{3,4})", self.size, re.ASCII)
        width, height = map(int, match.groups()) if match else (0, 0)
        if not (120 <= width <= 4096 and 120 <= height <= 4096) or width % 2 or height % 2:
            raise BadInput("bad_size", "A size is WIDTHxHEIGHT in even numbers from 120 to 4096, such as 1920x1080.")
        return width, height

    def shown_over(self) -> str:
        if self.format == "mp4" and self.backdrop == "transparent":
            raise BadInput("bad_backdrop", "An MP4 cannot be transparent. Render a ProRes .mov for that.")
        asked = self.backdrop or ("transparent" if self.format == "mov" else None)
        return backdrop_for(self.layout, asked, can_be_clear=self.format != "mp4")


def frame_named(place: str, timeline: Timeline) -> int:
    """A timecode on the timeline, or [[hours:]minutes:]seconds since the episode went on air."""
    place, rate = place.strip(), timeline.rate
    if match := _ELAPSED.fullmatch(place):
        hours, minutes, seconds = (int(part or 0) for part in match.groups()[:3])
        return rate.frames_in((hours * 3600 + minutes * 60 + seconds) * 1000 + int((match[4] or "").ljust(3, "0")))
    if sum(map(str.isdigit, place)) < 7:
        raise BadInput("bad_range", f"“{place}” is not a time. Write one such as 2:30, or a timecode.")
    return (rate.frame(place) - timeline.start) % rate.day


def span_of(order: Order, timeline: Timeline, length: int) -> range:
    """The frames that are asked for, counted from when an episode of `length` frames went on air."""
    begin = frame_named(order.begin, timeline) if order.begin else 0
    end = frame_named(order.end, timeline) if order.end else length
    # A timecode from before the start has wrapped round to the next day. A little past the end is only generous.
    for place, outside in ((order.begin, begin >= length), (order.end, end > max(length, timeline.rate.day // 2))):
        if outside:
            lasts = elapsed_text(length // timeline.rate.fps)
            runs = f"runs from {timeline.label(0)} to {timeline.label(length)} and lasts {lasts}"
            raise BadInput("bad_range", f"{place} is outside the episode, which {runs}.")
    if end <= begin:
        raise BadInput("bad_range", "The range must end after it begins.")
    span = range(begin, min(end, length))
    in_true_time = order.format != "png" and order.moment is None and not order.tight
    if in_true_time and len(span) > LONGEST_HOURS * 3600 * timeline.rate.fps:
        raise TooLarge("too_long", f"That is over {LONGEST_HOURS} hours of video. Choose a range, or the tight cut.")
    return span
