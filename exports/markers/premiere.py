"""Final Cut Pro 7 XML, which Premiere Pro imports: an empty sequence that carries the markers."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from exports.markers.marking import COLOURS, Sheet
from models.recordings.timecode import Rate


def premiere(sheet: Sheet) -> str:
    rate, start = sheet.timeline
    root = Element("xmeml", version="4")
    duration = max(sheet.frames, sheet.markers[-1].frame + 1)
    sequence = _with_rate(_add(root, "sequence", name=sheet.title, duration=duration), rate)
    sequence.set("id", "sequence-1")
    video = _add(_add(sequence, "media"), "video")
    picture = {"width": 1920, "height": 1080, "pixelaspectratio": "square", "fielddominance": "none"}
    _with_rate(_add(_add(video, "format"), "samplecharacteristics", **picture), rate)
    _add(video, "track")
    style = "DF" if rate.dropped else "NDF"
    _with_rate(_add(sequence, "timecode", string=rate.label(start), frame=start % rate.day, displayformat=style), rate)
    for marker in sheet.markers:
        span = {"in": marker.frame, "out": marker.frame + marker.frames if marker.frames > 1 else -1}
        _add(sequence, "marker", comment=marker.note, name=marker.name, **span, pproColor=COLOURS[marker.kind].premiere)
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{tostring(root, "unicode")}\n'


def _add(parent: Element, tag: str, /, **children: object) -> Element:
    element = SubElement(parent, tag)
    for name, value in children.items():
        SubElement(element, name).text = str(value)
    return element


def _with_rate(element: Element, rate: Rate) -> Element:
    _add(element, "rate", timebase=rate.base, ntsc=str(rate.ntsc).upper())
    return element
