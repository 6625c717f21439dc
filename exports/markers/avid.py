"""Media Composer's marker list: author, timecode, track, colour, comment and length, between tabs."""

from typing import Final

from exports.markers.marking import Kind, Sheet

# The eight that every version of Media Composer knows.
COLOURS: Final[dict[Kind, str]] = {
    "cut": "red",
    "note": "yellow",
    "ruling": "magenta",
    "stop-down": "black",
    "break": "black",
    "episode": "white",
    "round": "blue",
    "award": "green",
    "card": "cyan",
}


def avid(sheet: Sheet) -> str:
    rows = []
    for marker in sheet.one_to_a_frame():
        # Avid's spanned markers may not overlap others on a track, so a stretch says in words where it ends.
        until = f", until {sheet.timeline.label(marker.frame + marker.frames)}" if marker.frames > 1 else ""
        label = sheet.timeline.label(marker.frame)
        rows.append(f"Pay Cards\t{label}\tV1\t{COLOURS[marker.kind]}\t{marker.name}{until}\t1\n")
    return "".join(rows)
