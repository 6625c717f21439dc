"""Media Composer's marker list: author, timecode, track, colour, comment and length, between tabs."""

from exports.markers.marking import COLOURS, Sheet


def avid(sheet: Sheet) -> str:
    rows = []
    for marker in sheet.one_to_a_frame():
        # Avid's spanned markers may not overlap others on a track, so a stretch says in words where it ends.
        until = f", until {sheet.timeline.label(marker.frame + marker.frames)}" if marker.frames > 1 else ""
        label = sheet.timeline.label(marker.frame)
        rows.append(f"Pay Cards\t{label}\tV1\t{COLOURS[marker.kind].avid}\t{marker.name}{until}\t1\n")
    return "".join(rows)
