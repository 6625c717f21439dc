"""Chapters for a YouTube description. YouTube ignores the list unless it starts at 0:00 and none is under 10 s."""

import re
from typing import Final

from exports.markers.marking import Sheet
from models.recordings.timecode import elapsed_text

SHORTEST: Final = 10
FEWEST: Final = 3


def chapters(sheet: Sheet) -> str:
    fps = sheet.timeline.rate.fps
    listed: list[tuple[int, str]] = []
    for marker in sheet.markers:
        second = marker.frame // fps
        if not marker.chapter or (listed and sheet.frames // fps - second < SHORTEST):
            continue
        if listed and second - listed[-1][0] < SHORTEST:
            second = listed.pop()[0]  # a part too short to list runs into the next
        listed.append((second, marker.chapter))
    return "".join(f"{elapsed_text(second)} {_title(title)}\n" for second, title in listed)


def _title(title: str) -> str:
    """A description may not hold angle brackets, and anything like 1:30 in it becomes a timestamp."""
    return re.sub(r"(?<=\d):(?=\d)", ".", title).replace("<", "‹").replace(">", "›")
