"""One canvas in a browser: what it already holds, and the messages that bring it up to date.

A message is the length of its JSON in four bytes, the JSON, and then the files that the JSON lists.
`console/live/static/picture/player.js` reads it.
"""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

import orjson

from display.audio.instruments import RATE, Samples
from display.motion import drift as drifting
from display.outputs.browser.album import Png
from display.outputs.browser.reel import Frame, Loop, Stamp
from games.shows.theme import BedName, SoundName

SCREENS_KEPT = 5  # How many pixels a page keeps: about two scenes' worth.


class Page:
    def __init__(self, size: tuple[int, int], deliver: Callable[[bytes], None]) -> None:
        self.audible = False
        self.sounds: set[SoundName | BedName] = set()  # Those that it has the whole of.
        self._sent: dict[SoundName | BedName, int] = {}
        self._drift: Loop | None = None
        self._deliver = deliver
        self._room = SCREENS_KEPT * size[0] * size[1]
        self._pictures: OrderedDict[int, int] = OrderedDict()  # Each one's pixels, the least recently shown first.
        self._afresh = True

    def send_frames(self, frames: list[Frame], about: dict[str, Any]) -> None:
        stamps: dict[Stamp, int] = {}
        listed = [(number, [stamps.setdefault(each, len(stamps)) for each in shown]) for number, shown in frames]
        needed = dict.fromkeys(stamp.png for stamp in stamps)
        new = [png for png in needed if png.number not in self._pictures]
        message = {
            **about,
            "pictures": [(png.number, len(png.file)) for png in new],
            "stamps": [(stamp.png.number, *stamp[1:]) for stamp in stamps],
            "frames": listed,
            "forget": self._make_room(needed),
        }
        self._send(message, *(png.file for png in new))

    def send_sound(self, name: SoundName | BedName, samples: Samples) -> None:
        """Sends its next second, so that a long bed never holds up a frame."""
        first = self._sent.get(name, 0)
        part = samples[first : first + RATE]
        self._sent[name] = first + len(part)
        if self._sent[name] == len(samples):
            self.sounds.add(name)
        self._send({"sound": name, "first": first, "length": len(samples), "rate": RATE}, part.astype("<i2").tobytes())

    def forget_sounds(self) -> None:
        self.sounds.clear()
        self._sent.clear()

    def send_drift(self, loop: Loop | None) -> None:
        """It has pictures of its own, which the page keeps until it is sent another."""
        if loop is self._drift:
            return
        self._drift, pngs = loop, list(dict.fromkeys(png for png, _ in loop or ()))
        lights = [(png.number, *png.box.size, track) for png, track in loop or ()]
        drift = {"rate": drifting.STEPS_A_SECOND, "steps": drifting.STEPS, "layer": drifting.LAYER, "lights": lights}
        listed = [(png.number, len(png.file)) for png in pngs]
        self._send({"drift": drift, "pictures": listed}, *(png.file for png in pngs))

    def _make_room(self, needed: dict[Png, None]) -> list[int]:
        for png in needed:
            self._pictures[png.number] = png.box.width * png.box.height
            self._pictures.move_to_end(png.number)
        forgotten, pixels = [], sum(self._pictures.values())
        while pixels > self._room and len(self._pictures) > len(needed):
            number, freed = self._pictures.popitem(last=False)
            forgotten.append(number)
            pixels -= freed
        return forgotten

    def _send(self, message: dict[str, Any], *files: bytes) -> None:
        text = orjson.dumps({**message, "afresh": self._afresh, "sent": time.perf_counter()})
        self._afresh = False
        self._deliver(b"".join([len(text).to_bytes(4), text, *files]))
