"""The main server's end of the line to its spare: a whole copy first, then every commit."""

import secrets
import select
import socket
import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Final

import gevent
import gevent.select
import orjson
from gevent.lock import Semaphore

from console.spare.wire import ANSWER, HEADER, PIECE, Answer, Message, News
from console.threads import in_thread
from games.refusal import Refusal
from models.clock import steady_time, wall_time
from models.database.guarded import GuardedDatabase
from models.database.settings import save_setting
from models.spare.files import Listing, listing
from models.spare.wal import MOST_AT_ONCE, Gap, Tail

# Seconds
PATIENCE: Final = 0.24  # that a commit waits for the spare, leaving a little of a quarter second for the move itself
_QUIET: Final = 1.0  # without an answer, when no commit is waiting
_REST: Final = 1.0  # before a spare that has kept the show waiting is waited for again
_LOOK_EVERY: Final = 0.05  # for other processes' commits
_NEWS_EVERY: Final = 0.25
_LIST_EVERY: Final = 1.0
_GIVE_UP: Final = 60.0  # on a line that takes nothing


class Link:
    def __init__(self, database: GuardedDatabase, line: socket.socket, clock: Callable[[], int]) -> None:
        self._database, self._clock = database, clock
        self._line = line  # not gevent's, because waiting for the spare must let nothing else run
        self._line.setblocking(False)
        self._tail: Tail | None = None
        self._outbox: deque[memoryview] = deque()
        self._inbox = b""
        self._unanswered: deque[tuple[float, int]] = deque()  # when each message was queued, and its size
        self._backlog = 0  # bytes
        self._sent = self._committed = self._saved = 0  # messages: in all, up to the last commit, and answered
        self._waited_from: int | None = None  # how many messages had been sent when commits began to wait
        self._rested_at = 0.0
        self._listing: Listing | None = None
        self._listed = 0
        self._fetched: int | None = None  # the listing that the spare matches; 0 if it has tried and failed
        self._listing_lock = Semaphore()
        self._sending_copy = True
        self.ended = False
        self.taking_over = False

    @property
    def copying(self) -> bool:
        """Its disk is busy meanwhile, so no commit waits for it."""
        return self._fetched is None

    @property
    def has_records(self) -> bool:
        """Every commit that has been acknowledged is on the spare's disk, and the next will wait for it."""
        return not self.ended and self._waited_from is not None and self._saved >= self._waited_from

    @property
    def in_step(self) -> bool:
        return self.has_records and self._listed == self._fetched != 0

    def serve(self) -> None:
        """Returns when the line ends."""
        lister = gevent.spawn(self._keep_listing)
        try:
            with suppress(OSError, sqlite3.Error, Gap, Refusal):
                self._send_copy()
                self._keep_sending()
        finally:
            self.end()
            lister.kill(block=False)
            self._line.close()

    def end(self) -> None:
        if self.ended:
            return
        self.ended = True
        if self._tail:
            self._tail.close()
        with suppress(OSError, Gap):
            if not self._sending_copy:  # The spare must not go on believing that it is in step.
                self._queue_news()
                self._exchange()
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)

    # Commits

    def send(self) -> None:
        """Sends every commit so far, whoever made it. It never yields and never raises."""
        with self._ending_on_failure():
            if self._tail and not self.ended and self._queue_frames() and not self._sending_copy:
                self._exchange()

    def confirm(self) -> None:
        """Waits for the spare to save them, if it is in step. It never yields."""
        with self._ending_on_failure():
            self._wait_for_spare()
        if self.taking_over and self._saved < self._committed:
            raise Refusal("replaced", "The spare took over just then. Its console shows whether that was saved.")

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, Gap):
            self.end()

    def _queue_frames(self) -> bool:
        assert self._tail
        found = self._tail.read()
        for frames in found:
            self._queue(Message.FRAMES, *frames)
            self._committed = self._sent
        return bool(found)

    def _wait_for_spare(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while self._waited_from is not None and self._saved < self._committed and not self.ended:
            if (left := deadline - time.monotonic()) <= 0:
                self._go_on_alone()
            else:
                select.select([self._line], [self._line] if self._outbox else [], [], left)
                self._exchange()

    def _go_on_alone(self) -> None:
        self._waited_from, self._rested_at = None, time.monotonic() + _REST
        self._queue_news()

    # The line

    def _queue(self, kind: Message, number: int, body: bytes) -> None:
        if self._backlog > 2 * MOST_AT_ONCE:
            raise Gap
        self._outbox.append(memoryview(HEADER.pack(kind, number, len(body)) + body))
        self._unanswered.append((time.monotonic(), len(body)))
        self._backlog += len(body)
        self._sent += 1

    def _queue_news(self) -> None:
        news = News(in_step=self.in_step, steady=steady_time(), clock=self._clock())
        self._queue(Message.NEWS, 0, orjson.dumps(news))

    def _exchange(self) -> None:
        """Reads what has come and sends what the line will take, without waiting."""
        with suppress(BlockingIOError):
            if not (read := self._line.recv(4096)):
                raise ConnectionResetError
            self._inbox += read
            while len(self._inbox) >= ANSWER.size:
                answer, self._inbox = ANSWER.unpack_from(self._inbox), self._inbox[ANSWER.size :]
                self._hear(*answer)
        with suppress(BlockingIOError):
            while self._outbox:
                first = self._outbox[0]
                if rest := first[self._line.send(first[:PIECE]) :]:
                    self._outbox[0] = rest
                else:
                    self._outbox.popleft()

    def _hear(self, kind: int, number: int) -> None:
        if kind == Answer.TAKING_OVER:
            self.taking_over = True
            self._database.stands_by = True
        elif kind == Answer.FETCHED:
            self._fetched = number
            self._queue_news()  # Its answer to this shows whether it is keeping up.
        elif self._unanswered:
            queued, size = self._unanswered.popleft()
            self._saved, self._backlog, now = number, self._backlog - size, time.monotonic()
            # Only a prompt answer counts, or a slow network would hold up move after move.
            prompt = now > self._rested_at and now - queued < PATIENCE / 2
            if self._waited_from is None and prompt and not self.copying:
                self._waited_from = self._sent

    def _keep_sending(self) -> None:
        told, told_at = False, 0.0
        while not (self.ended or self.taking_over):
            now = time.monotonic()
            self._queue_frames()
            if told != self.in_step or now - told_at > _NEWS_EVERY:
                told, told_at = self.in_step, now
                self._queue_news()
            self._exchange()
            quiet = now - self._unanswered[0][0] if self._unanswered else 0
            if self._waited_from is not None and quiet > _QUIET:
                self._go_on_alone()
            if told == self.in_step and not self.taking_over:
                gevent.select.select([self._line], [self._line] if self._outbox else [], [], _LOOK_EVERY)

    # The whole copy

    def _send_copy(self) -> None:
        copy = self._database.data / "jobs" / f"copy-{secrets.token_hex(8)}.db"
        copy.parent.mkdir(exist_ok=True)
        self._send_now(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")
        # An empty log cannot be followed.
        with self._database.write() as connection:
            save_setting(connection, "spare_copied_at", wall_time())
        records = sqlite3.connect(self._database.path, isolation_level=None, check_same_thread=False)

        def take_copy() -> None:
            with closing(records), closing(sqlite3.connect(copy)) as written:
                written.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF")
                records.backup(written)

        # The copy is of this moment, and the frames that follow it start from before this moment.
        records.executescript("BEGIN; SELECT 1 FROM settings LIMIT 1")
        taking = gevent.spawn(in_thread, take_copy)
        try:
            self._tail = Tail(self._database.path, self._database.handle("-shm"))
            self._queue_frames()
            while not gevent.wait([taking], _NEWS_EVERY):
                self._send_now(HEADER.pack(Message.COPY, 0, 0))
            taking.get()
            with copy.open("rb") as whole:
                while piece := whole.read(PIECE):
                    self._send_now(HEADER.pack(Message.COPY, 0, len(piece)) + piece)
                    self.send()
        finally:
            taking.join()
            copy.unlink(missing_ok=True)
        self._send_now(HEADER.pack(Message.COPIED, 0, 0))
        self._sending_copy = False

    def _send_now(self, data: bytes) -> None:
        while data:
            gevent.idle()  # Moves go first.
            if not gevent.select.select([], [self._line], [], _GIVE_UP)[1]:
                raise TimeoutError
            with suppress(BlockingIOError):
                data = data[self._line.send(data) :]

    # Files

    def _keep_listing(self) -> None:
        while True:
            self._list_files()
            gevent.sleep(_LIST_EVERY)

    def _list_files(self) -> None:
        with self._listing_lock, suppress(Gap):
            # A folder that has been moved lists nothing, and the spare's files must outlive that.
            if (found := in_thread(listing, self._database.data)) and found != self._listing:
                self._queue(Message.FILES, self._listed + 1, orjson.dumps(found))
                self._listing, self._listed = found, self._listed + 1

    def settle(self) -> None:
        """If a file has changed, gives the spare a moment to fetch it. Moves go on meanwhile."""
        self.send()
        with self._ending_on_failure():
            self._wait_for_spare()
        was_in_step = self.in_step
        self._list_files()
        deadline = time.monotonic() + PATIENCE
        with suppress(OSError):
            while was_in_step and self.has_records and not self.in_step and time.monotonic() < deadline:
                self._exchange()
                gevent.sleep(0.005)
