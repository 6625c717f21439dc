"""Hands each view to a channel for every layout and size that a page has asked for."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from display.outputs.browser.album import Albums
from display.outputs.browser.channel import Channel, Setting
from display.themes import Read
from games.graphics.showing import aged, cover_among
from games.views.types import State


class Painter:
    """`data` is the folder that holds the user's themes and logos. `deliver` is called from the channels' threads."""

    def __init__(self, data: Path, pictures: Read, deliver: Callable[[str, bytes], None]) -> None:
        self._data, self._pictures, self._deliver = data, pictures, deliver
        self._albums = Albums()
        self._channels: dict[Setting, Channel] = {}
        self._view: State | None = None
        self._arrived = 0.0

    def show(self, view: State) -> None:
        self._view, self._arrived = view, time.perf_counter()
        for channel in self._channels.values():
            channel.show(view, self._arrived)

    def serve(self, watches: Iterable[dict[str, Any]]) -> None:
        """Takes the whole list of pages, each with what it wants to see."""
        wanted: defaultdict[Setting, dict[str, bool]] = defaultdict(dict)
        for watch in watches:
            setting = Setting(watch["layout"], watch["seat"], (watch["width"], watch["height"]), watch["preview"])
            wanted[setting][watch["page"]] = watch["audible"]
        for setting in self._channels.keys() - wanted.keys():
            self._channels.pop(setting).serve({})
        for setting, pages in wanted.items():
            is_new = setting not in self._channels
            if is_new:
                self._channels[setting] = Channel(setting, self._data, self._pictures, self._albums, self._deliver)
            self._channels[setting].serve(pages)
            if is_new and self._view:
                self._channels[setting].show(self._by_now(self._view), time.perf_counter())

    def _by_now(self, view: State) -> State:
        cover, waited = cover_among(view.get("graphics", ())), round((time.perf_counter() - self._arrived) * 1000)
        return aged(view, cover["began"] + cover.get("age", 0) + waited) if cover else view
