"""The spare's end of the line. It runs in threads of its own, so that no page can delay an answer."""

import logging
import select
import socket
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from pathlib import Path
from typing import Final
from urllib.parse import urlsplit

import orjson
from typing_extensions import Buffer

from console.spare import wire
from console.spare.beacon import beacon_at
from console.spare.fetcher import Fetcher, fetch
from console.spare.wire import ANSWER, HEADER, Answer, Message, News
from games.refusal import Refusal
from models.backups.archive import DATABASE, FOLDERS
from models.backups.restore import back_up_first
from models.clock import steady_time, wall_time
from models.database.tables import erasures
from models.files import scratch_folder, write_whole
from models.keys import FILE_NAME as KEYS
from models.spare import files
from models.spare.handover import marks_of
from models.spare.notes import StandbyNotes
from models.spare.wal import Frames, Gap, Mirror

# Seconds
_TRY_EVERY: Final = 0.2
_AFTER_A_REFUSAL: Final = 2
_TIME_TO_STEP_DOWN: Final = 0.5
_LOOK_UP_EVERY: Final = 0.05
# Milliseconds
_CLOCK_SLACK: Final = 10
_QUIET: Final = 1500
_JUST_NOW: Final = 500

Messages = Iterator[tuple[int, int, bytes]]  # each one's kind, number and body


class _Line(socket.socket):
    """It can be left from another thread. On Windows, shutting a socket down need not wake whoever is reading it."""

    left = False

    def recv_into(self, buffer: Buffer, nbytes: int = 0, flags: int = 0) -> int:
        deadline = time.monotonic() + wire.LONGEST_SILENCE
        while not select.select([self], [], [], _LOOK_UP_EVERY)[0]:
            if self.left or time.monotonic() > deadline:
                raise TimeoutError
        return super().recv_into(buffer, nbytes, flags)


class Follower:
    def __init__(self, data: Path, notes: StandbyNotes, hello: dict[str, object]) -> None:
        self._data, self.notes, self._hello = data, notes, hello
        self._notes_lock, self._line_lock = threading.Lock(), threading.Lock()
        self._working = threading.Lock()  # held while anything in the folder may change
        self._stopping = threading.Event()
        self._line: _Line | None = None
        self._leads: deque[int] = deque(maxlen=100)  # the main server's steady time, less this computer's
        self.fetcher: Fetcher | None = None
        self.in_step = False  # as the main server last said
        self.saw_it_end = False  # as against falling silent, after which it may have gone on alone
        self.heard_at: int | None = None
        self.refusal: Refusal | None = None  # why it is not following
        self.erasures = 0  # in the last whole copy; each erasure brings a new one
        threading.Thread(target=self._keep_following, daemon=True).start()

    @property
    def main_answers(self) -> bool:
        if self.refusal:
            return not isinstance(self.refusal, wire.Unreachable)
        return self.heard_at is not None and steady_time() - self.heard_at < _QUIET

    def stop(self, taking_over: bool = False) -> None:
        """Blocks. A main server that hears of a takeover stops first, so that the spare has its very last move."""
        self._stopping.set()
        if line := self._line:
            with suppress(OSError):
                if taking_over:
                    self._answer(line, Answer.TAKING_OVER, 0)
                    if self.main_answers and self._working.acquire(timeout=_TIME_TO_STEP_DOWN):
                        self._working.release()
                line.shutdown(socket.SHUT_RDWR)
            line.left = True
        with self._working:
            pass

    def _save(self, **changes: object) -> None:
        with self._notes_lock:
            for name, value in changes.items():
                setattr(self.notes, name, value)
            self.notes.save(self._data)

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        """A call that gets no answer is made outside this, so that it cannot hold up a takeover."""
        with self._working:
            if self._stopping.is_set():
                raise Gap
            yield

    def _keep_following(self) -> None:
        while not self._stopping.is_set():
            pause = _TRY_EVERY
            try:
                if not self.notes.kept:
                    with self._at_work():
                        self._keep_what_is_here()
                if self.notes.old_key:
                    self._report()
                if self.notes.key:
                    self._follow()
                elif beacon_at(self.notes.main):
                    self.heard_at, self.refusal = steady_time(), None
            except Gap:
                self.in_step = False
            except wire.Unreachable as refusal:
                self.refusal = refusal
            except (ConnectionError, TimeoutError, HTTPException):
                self.saw_it_end |= steady_time() - (self.heard_at or 0) < _JUST_NOW
                self.refusal = wire.no_answer(self.notes.main)
            except Refusal as refusal:
                self.refusal, self.in_step, pause = refusal, False, _AFTER_A_REFUSAL
            except Exception as error:
                if not isinstance(error, OSError | sqlite3.Error):
                    logging.getLogger(__name__).exception("Following failed")
                self.refusal = Refusal("not_saved", f"The copy could not be saved on this computer: {error}.")
                self.in_step, pause = False, _AFTER_A_REFUSAL
            self._stopping.wait(pause)

    # What was here before

    def _keep_what_is_here(self) -> None:
        marks = marks_of(self._data / DATABASE)
        _, backup = back_up_first(self._data, "spare")
        # What the backup holds makes way for the main server's. Any other file is left alone.
        own: files.Listing = {name: [] for name in files.listing(self._data) if name.split("/")[0] in FOLDERS}
        self._save(kept=True, backup=backup.name if backup else "", marks=marks, files=own | self.notes.files)

    def _report(self) -> None:
        notes, report = self.notes, ""
        try:
            if notes.marks:
                body = {"marks": notes.marks.model_dump(), "backup": notes.backup}
                report = wire.ask(notes.main, "/spare/report", notes.old_key, body)["report"]
        except Refusal as refusal:
            if refusal.code != "not_replaced":
                raise
        with self._at_work():
            self._save(old_key="", report=report)

    # The records

    def _follow(self) -> None:
        url = self.notes.main
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=1)) as main:
            try:
                main.connect()
            except OSError:
                raise wire.no_answer(url) from None
            assert main.sock
            main.sock = self._line = _Line(fileno=main.sock.detach())
            main.sock.settimeout(wire.LONGEST_SILENCE)
            with main.sock.dup() as line:  # for answers
                signed = {"Authorization": f"Bearer {self.notes.key}"}
                main.request("POST", "/spare/link", orjson.dumps(self._hello), signed)
                with main.getresponse() as stream:
                    if stream.status != 200:
                        raise wire.refusal_in(stream, url)
                    self.in_step = self.saw_it_end = False
                    self.refusal, self.heard_at = None, steady_time()
                    keys = b"".join(fetch(url, self.notes.key, KEYS))
                    with self._at_work():
                        self._read(line, self._messages(stream), keys)

    def _messages(self, stream: HTTPResponse) -> Messages:
        while len(header := stream.read(HEADER.size)) == HEADER.size:
            kind, number, size = HEADER.unpack(header)
            if len(body := stream.read(size)) < size:
                break
            self.heard_at = steady_time()
            yield kind, number, body
        raise ConnectionResetError

    def _answer(self, line: socket.socket, kind: Answer, number: int) -> None:
        with self._line_lock:
            line.sendall(ANSWER.pack(kind, number))

    def _read(self, line: socket.socket, messages: Messages, keys: bytes) -> None:
        def fetched(number: int, have: files.Listing) -> None:
            self._save(files=have)
            self._answer(line, Answer.FETCHED, number)

        self._leads.clear()
        with closing(self._take_copy(messages, keys)) as mirror:
            self.fetcher = fetcher = Fetcher(self._data, self.notes, fetched)
            with closing(fetcher):
                for count, (kind, number, body) in enumerate(messages, 1):
                    if kind == Message.FRAMES:
                        mirror.add(Frames(number, body))
                    elif kind == Message.NEWS:
                        self._hear(orjson.loads(body))
                    else:
                        fetcher.want(number, orjson.loads(body))
                    with suppress(OSError):  # If the main server has died, what it had sent is still worth reading.
                        self._answer(line, Answer.SAVED, count)

    def _take_copy(self, messages: Messages, keys: bytes) -> Mirror:
        """The last copy stays whole until the new one has all arrived."""
        records = self._data / DATABASE
        with scratch_folder(self._data / files.ARRIVING) as scratch:
            with (scratch / DATABASE).open("wb") as copy:
                for kind, _, piece in messages:
                    if kind == Message.COPIED:
                        break
                    copy.write(piece)
            new, old = marks_of(scratch / DATABASE), marks_of(records)
            # A main server that has lost its records must not take the only other copy with it.
            if self.notes.copied and not (old and new and old.seq <= new.seq):
                self._keep_what_is_here()
            write_whole(self._data / KEYS, keys)
            mirror = Mirror(records, scratch / DATABASE)
        self.erasures = new.rows.get(erasures.name, 0) if new else 0
        return mirror

    def _hear(self, news: News) -> None:
        first = not self._leads
        self._leads.append(news["steady"] - steady_time())
        # The news that was least delayed gives the truest time.
        ahead = news["clock"] - news["steady"] + max(self._leads) + steady_time() - wall_time()
        if first or abs(ahead - self.notes.clock_ahead) > _CLOCK_SLACK:
            self._save(clock_ahead=ahead, copied=True)
        self.in_step = news["in_step"]
