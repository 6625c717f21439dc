"""The copying of the write-ahead log, with plain SQLite connections as the main server's processes."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from io import FileIO
from random import Random

import pytest

from models.spare.wal import Frames, Gap, Mirror, Tail, beside


def rows(path):
    with closing(sqlite3.connect(path)) as records:
        assert records.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return records.execute("SELECT * FROM things").fetchall()


class Pair:
    def __init__(self, folder, stack):
        self.main, self.spare, self.folder = folder / "main.db", folder / "spare.db", folder
        self.writers = [sqlite3.connect(self.main, isolation_level=None) for _ in range(2)]
        for writer in self.writers:
            writer.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; PRAGMA wal_autocheckpoint=40")
            writer.execute("PRAGMA cache_size=5")  # A transaction then writes to the log before it commits.
        self.writers[0].execute("CREATE TABLE things (id INTEGER PRIMARY KEY, stuff BLOB)")
        self.index = stack.enter_context(FileIO(beside(self.main, "-shm")))
        for writer in self.writers:
            stack.callback(writer.close)
        self.copies = 0
        self.copy()
        stack.callback(self.hang_up)

    def hang_up(self):
        self.tail.close()
        self.mirror.close()

    def copy(self):
        self.copies += 1
        self.writers[0].execute("REPLACE INTO things VALUES (0, ?)", [self.copies])
        with closing(sqlite3.connect(self.folder / f"copy{self.copies}.db")) as whole:
            self.writers[0].backup(whole)
        self.tail, self.mirror = Tail(self.main, self.index), Mirror(self.spare, self.folder / f"copy{self.copies}.db")
        self.pass_on()

    def pass_on(self):
        try:
            for frames in self.tail.read():
                self.mirror.add(frames)
        except Gap:
            self.hang_up()
            self.copy()

    def write(self, rng):
        writer = rng.choice(self.writers)
        writer.execute("BEGIN")
        for _ in range(rng.choice([1, 1, 1, 8])):
            writer.execute(
                "REPLACE INTO things VALUES (?, ?)", [rng.randrange(1, 60), rng.randbytes(rng.randrange(9000))]
            )
        writer.execute("DELETE FROM things WHERE id = ?", [rng.randrange(1, 60)])
        writer.execute("ROLLBACK" if rng.random() < 0.15 else "COMMIT")


@pytest.fixture
def pair(tmp_path):
    with ExitStack() as stack:
        yield Pair(tmp_path, stack)


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_done_to_the_records_the_spare_ends_equal(pair, seed):
    rng = Random(seed)
    for _ in range(50):
        for _ in range(rng.choice([1, 1, 1, 2, 20])):
            pair.write(rng)
        if rng.random() < 0.1:
            rare = ["VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)", "PRAGMA wal_checkpoint(RESTART)"]
            rng.choice(pair.writers).execute(rng.choice(rare)).fetchall()
        pair.pass_on()
        assert rows(pair.spare) == rows(pair.main)
    assert pair.copies > 1


def test_ordinary_play_never_needs_another_whole_copy(pair):
    for move in range(300):
        pair.writers[0].execute("INSERT INTO things (stuff) VALUES (?)", [bytes([move % 256]) * 300])
        pair.pass_on()
    assert (rows(pair.spare), pair.copies) == (rows(pair.main), 1)


def test_a_spare_that_dies_in_the_middle_of_a_write_opens_at_the_commit_before(pair, tmp_path):
    before = rows(pair.main)
    pair.writers[0].execute("INSERT INTO things VALUES (1, ?)", [Random(0).randbytes(20_000)])
    (frames,) = pair.tail.read()
    pair.mirror.add(Frames(frames.offset, frames.data[:-100]))
    for ending in ("", "-wal"):
        shutil.copy(beside(pair.spare, ending), tmp_path / f"wreck.db{ending}")
    assert rows(tmp_path / "wreck.db") == before
