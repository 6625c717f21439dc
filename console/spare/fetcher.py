"""The spare's copy of the main server's files. They come by calls of their own, so that no move waits behind music."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Final

from console.spare import wire
from games.refusal import Refusal
from models.files import replacing
from models.spare import files
from models.spare.notes import StandbyNotes

_TRY_AGAIN: Final = 1


def fetch(url: str, key: str, name: str) -> Iterator[bytes]:
    with wire.call(url, "/spare/file", key, {"name": name}) as sent:
        while piece := sent.read(wire.PIECE):
            yield piece
        if sent.length:
            raise ConnectionResetError


class _Closed(Exception):
    pass


class Fetcher:
    """`fetched` is given the files that are here, and the number of the listing that they match, or 0."""

    def __init__(self, data: Path, notes: StandbyNotes, fetched: Callable[[int, files.Listing], None]) -> None:
        self._data, self._url, self._key, self._fetched = data, notes.main, notes.key, fetched
        self._have = dict(notes.files)
        self._wanted: tuple[int, files.Listing] = 0, {}
        self._news, self._changing, self._closed = threading.Event(), threading.Lock(), False
        self.trouble = ""
        threading.Thread(target=self._keep_fetching, daemon=True).start()

    def want(self, number: int, listing: files.Listing) -> None:
        self._wanted = number, listing
        self._news.set()

    def close(self) -> None:
        """No file changes after this. It does not wait for a call that is under way."""
        with self._changing:
            self._closed = True
        self._news.set()

    def _change(self, change: Callable[..., object], *args: object) -> None:
        with self._changing:
            if self._closed:
                raise _Closed
            change(*args)

    def _keep_fetching(self) -> None:
        with suppress(_Closed):
            while True:
                self._news.wait(_TRY_AGAIN if self.trouble else None)
                self._news.clear()
                number, wanted = self._wanted
                troubles = self._match(wanted)
                self.trouble = troubles[0] if troubles else ""
                with suppress(OSError):
                    self._change(self._fetched, 0 if troubles else number, dict(self._have))

    def _match(self, wanted: files.Listing) -> list[str]:
        troubles = []
        # What has gone comes first, and then the smallest, which puts the keys before any music.
        for name in filter(files.is_copied, sorted(self._have | wanted, key=lambda name: wanted.get(name, []))):
            try:
                if name not in wanted:
                    self._change(files.remove, self._data, name)
                    del self._have[name]
                elif self._have.get(name) != wanted[name] or not (self._data / name).exists():
                    self._fetch(name)
                    self._have[name] = wanted[name]
            except (OSError, HTTPException, Refusal) as error:
                troubles.append(f"{name} could not be copied: {error}")
        return troubles

    def _fetch(self, name: str) -> None:
        arrived = self._data / files.ARRIVING / secrets.token_hex(8)
        arrived.parent.mkdir(exist_ok=True)
        try:
            with replacing(arrived) as draft, draft.open("wb") as written:
                for piece in fetch(self._url, self._key, name):
                    if self._closed:
                        raise _Closed
                    written.write(piece)
            self._change(files.put, arrived, self._data / name)
        finally:
            arrived.unlink(missing_ok=True)
