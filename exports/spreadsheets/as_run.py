"""The as-run report as a table. Its page and its file both read this, so they agree."""

from typing import Final

from exports.spreadsheets.writing import Sheet
from games.programme.as_run import Line
from models.recordings.recording import Recording, Timeline
from models.recordings.timecode import elapsed_text

_HEAD: Final = ("segment", "timecode", "planned", "actual", "difference", "held", "note")


def as_run_sheet(recording: Recording, timeline: Timeline) -> Sheet:
    report = recording.as_run()
    totals = [report.programme, *([report.breaks] if report.breaks.planned else [])]
    return Sheet("As run", _HEAD, [_row(line, timeline) for line in (*report.lines, *totals, *report.graphics)])


def _length(time: int | None) -> str:
    """Always with its hours, or a spreadsheet would take 4:30 for four and a half hours."""
    if time is None:
        return ""
    seconds = round(time / 1000)
    return elapsed_text(seconds) if seconds >= 3600 else f"0:{seconds // 60:02}:{seconds % 60:02}"


def _row(line: Line, timeline: Timeline) -> list[str]:
    over = round((line.over or 0) / 1000)
    difference = f"{elapsed_text(abs(over))} {'over' if over > 0 else 'under'}" if over else "on time"
    return [
        line.title,
        "" if line.starts is None else timeline.label_at(line.starts),
        *(_length(line.planned), _length(line.actual), "" if line.over is None else difference),
        *(_length(line.held or None), line.note),
    ]
