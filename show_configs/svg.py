"""Draws a user's SVG, once it is known to name no other file and to be of a size that draws quickly."""

import base64
import io
import json
import math
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Final
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PIL import Image

from show_configs.fonts import FALLBACKS, font_file
from show_configs.pictures import BadPicture, open_raster

MOST_SHAPES: Final = 200_000  # counting a shape again each time that it is reused
MOST_DEPTH: Final = 100
MOST_FILTERED: Final = 200
MOST_SECONDS: Final = 30
LONGEST_SIDE: Final = 8192
_SVG: Final = "{http://www.w3.org/2000/svg}"
_REFERENCE: Final = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""")
_STYLE_RULE: Final = re.compile(r"([^{}]*)\{([^{}]*)\}|[^{}]+")
_EXPORT: Final = "Export it as a PNG."


def draw_svg(data: bytes, box: tuple[int, int], cover: bool) -> Image.Image:
    root = _checked(data)
    # What is drawn is the tree that was checked, with its entities and its encoding already resolved.
    markup = ElementTree.tostring(root, encoding="unicode")
    has_text = root.find(f".//{_SVG}text") is not None
    image = _drawn(markup, box, has_text)
    if cover and (zoom := max(box[0] / image.width, box[1] / image.height)) > 1:
        width, height = (min(math.ceil(side * zoom), LONGEST_SIDE) for side in image.size)
        image = _drawn(markup, (width, height), has_text)
    if not image.getbbox():
        raise BadPicture(f"Nothing in the SVG can be drawn. {_EXPORT}")
    return image


def _drawn(markup: str, box: tuple[int, int], has_text: bool) -> Image.Image:
    """In a process of its own, because resvg holds Python's lock while it draws, and the board would freeze."""
    options: dict[str, object] = {"svg_string": markup, "width": box[0], "height": box[1], "dpi": 96}
    options["skip_system_fonts"] = not has_text
    if has_text:  # It is set in this computer's font of the name given, or else in the product's own.
        options["font_files"] = [str(font_file(name)) for name in ("FiraSans-Regular", *FALLBACKS)]
        for kind in ("font", "serif", "sans_serif", "cursive", "fantasy", "monospace"):
            options[f"{kind}_family"] = "Fira Sans"
    command = [sys.executable, "-P", "-m", "show_configs.svg_process"]
    try:
        done = subprocess.run(command, input=json.dumps(options).encode(), capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise _too_complex() from None
    if done.returncode:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:100]
        raise BadPicture(f"The SVG cannot be drawn ({why or 'no reason was given'}). {_EXPORT}")
    return Image.open(io.BytesIO(done.stdout)).convert("RGBA")


def _checked(data: bytes, embedded: bool = False) -> Element:
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))  # It loads no external entity, and limits internal ones.
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        if b"<svg" in data[:4096]:
            raise BadPicture(f"The SVG is damaged: {error}. Export it again.") from None
        root = Element("unknown")
    if root.tag not in ("svg", f"{_SVG}svg"):
        raise BadPicture(f"That is not a PNG, JPEG, WebP or SVG picture. {_EXPORT}")
    for element in root.iter():
        if not element.tag.startswith("{"):  # Files written by hand often leave the namespace out.
            element.tag = _SVG + element.tag
        if element.tag in (f"{_SVG}image", f"{_SVG}feImage", f"{_SVG}use"):
            for link in _links(element):
                _check_link(link, embedded)
    _check_work(root)
    return root


def _links(element: Element) -> Iterator[str]:
    return (value.strip() for name, value in element.items() if name.rpartition("}")[2] == "href")


def _check_link(link: str, embedded: bool) -> None:
    if not link or link.startswith("#"):
        return
    kind, comma, content = link.partition(",")
    if not (kind.startswith("data:") and comma):
        raise BadPicture(
            f"The SVG needs another file, “{link[:60]}”. Export it with its pictures embedded, or as a PNG."
        )
    data = unquote_to_bytes(content)
    try:
        data = base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    except ValueError:
        raise BadPicture("A picture within the SVG is damaged. Export it again.") from None
    if open_raster(data) is None:
        if embedded:
            raise _too_complex()
        _checked(data, embedded=True)


def _too_complex() -> BadPicture:
    return BadPicture(f"The SVG is too complex to draw in good time. {_EXPORT}")


def _check_work(root: Element) -> None:
    """A small file can ask for endless work, by reusing a group that reuses another, and so on."""
    by_id = {element.get("id"): element for element in root.iter()}
    by_class = _references_by_class(root)
    counted: dict[Element, tuple[int, int]] = {}

    def work(element: Element, depth: int) -> tuple[int, int]:
        """How many shapes, and how many filters, it takes to draw this element."""
        if depth > MOST_DEPTH:
            raise _too_complex()
        if element not in counted:
            counted[element] = (0, 0)  # resvg drops a reference that leads back to itself
            ids = [link[1:] for link in _links(element)]
            ids += _REFERENCE.findall(" ".join(element.attrib.values()))
            ids += [one for name in element.get("class", "").split() for one in by_class.get(name, ())]
            parts = [work(part, depth + 1) for part in (*element, *(by_id[one] for one in ids if one in by_id))]
            shapes = 1 + sum(part[0] for part in parts)
            filters = int(element.tag == f"{_SVG}filter") + sum(part[1] for part in parts)
            if shapes > MOST_SHAPES or filters > MOST_FILTERED:
                raise _too_complex()
            counted[element] = (shapes, filters)
        return counted[element]

    work(root, 0)


def _references_by_class(root: Element) -> dict[str, set[str]]:
    """Drawing programs often give a shape its mask, pattern or filter through a class in a style sheet."""
    found: dict[str, set[str]] = {}
    for sheet in root.iter(f"{_SVG}style"):
        for selector, rules in _STYLE_RULE.findall(sheet.text or ""):
            for name in re.findall(r"\.([\w-]+)", selector):
                found.setdefault(name, set()).update(_REFERENCE.findall(rules))
    return found
