"""DaVinci Resolve's marker EDL: CMX 3600 events of one frame, each followed by its colour, name and duration."""

from exports.markers.marking import COLOURS, Sheet


def edl(sheet: Sheet) -> str:
    timeline = sheet.timeline
    lines = [f"TITLE: {_field(sheet.title)}", f"FCM: {'DROP' if timeline.rate.dropped else 'NON-DROP'} FRAME", ""]
    for number, marker in enumerate(sheet.one_to_a_frame(), 1):
        span = f"{timeline.label(marker.frame)} {timeline.label(marker.frame + 1)}"
        lines += [
            f"{number:03}  001      V     C        {span} {span}  ",
            # Nothing typed goes at the head of a line, where digits would be read as an event.
            f" |C:ResolveColor{COLOURS[marker.kind].resolve} |M:{_field(marker.name)} |D:{marker.frames}",
            "",
        ]
    return "\r\n".join(lines)


def _field(text: str) -> str:
    return text.replace("|", "/")
