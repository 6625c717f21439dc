"""Which computer is the main server. That changes when a spare takes over."""

import json
import threading
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Final

from games.views.directions import BEACON, Beacon, Directions

_ASK_EVERY: Final = 0.25
_PATIENCE: Final = 1


def _beacon_at(url: str) -> Beacon | None:
    with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + BEACON, timeout=_PATIENCE) as told:
            answer = json.loads(told.read(2**20))
        return Beacon(takeovers=list(map(str, answer["takeovers"])), main=answer["main"])
    return None


class Whereabouts:
    def __init__(self, home: Callable[[], str], stopped: threading.Event) -> None:
        self._home, self._stopped = home, stopped
        self._passed_on: str | None = None
        self.directions: Directions | None = None
        self.on_move: Callable[[], None] = lambda: None

    def server(self) -> str:
        return self._passed_on or self._home().rstrip("/")

    def ask_the_way(self) -> bool:
        """A computer that stands by names its main server. Returns whether that is somewhere new."""
        was = self.server()
        if not self.directions and (beacon := _beacon_at(self._home().rstrip("/"))):
            self._passed_on = beacon["main"]
        return self.server() != was

    def direct(self, directions: Directions | None) -> None:
        self.directions = directions
        for url in directions["urls"] if directions else ():
            threading.Thread(target=self._watch, args=(url, directions), name="spare", daemon=True).start()

    def _watch(self, url: str, directions: Directions) -> None:
        """Even while the link is up, because a computer that has lost its power closes nothing."""
        while not self._stopped.wait(_ASK_EVERY) and self.directions is directions:
            beacon = _beacon_at(url)
            taken_over = beacon and any(proof.startswith(directions["sign"]) for proof in beacon["takeovers"])
            if beacon and taken_over and self.directions is directions:
                self._home, self._passed_on, self.directions = lambda: url, beacon["main"], None
                self.on_move()
