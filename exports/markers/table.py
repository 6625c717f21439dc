"""Markers as CSV, for a spreadsheet or a script."""

import io
from typing import Final

from exports.markers.marking import Marker, Sheet
from exports.spreadsheets import writing

_HEAD: Final = ("timecode", "end", "frame", "frames", "seconds", "kind", "name", "note")


def table(sheet: Sheet) -> str:
    def row(marker: Marker) -> list[writing.Cell]:
        span = sheet.timeline.label(marker.frame), sheet.timeline.label(marker.frame + marker.frames)
        seconds = f"{float(marker.frame / sheet.timeline.rate.fps):.3f}"
        return [*span, marker.frame, marker.frames, seconds, marker.kind, marker.name, marker.note]

    text = io.StringIO()
    writing.write_csv(writing.Sheet(sheet.title, _HEAD, [row(marker) for marker in sheet.markers]), text)
    return text.getvalue()
