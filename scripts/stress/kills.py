"""SIGKILL at random moments, and at the worst ones: a move's commit, a backup, a restore and a migration."""

import shutil
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import requests

from models.backups.kept import kept, kept_file
from models.backups.restore import stage
from models.database.upgrade import FOLDER, REVISIONS
from scripts.stress.rig import game_of, logged, query
from tests.servers import KEY


def _watch_for(sign, missed=bool, seconds=60):
    """Closely, since a commit is over in a millisecond. A busy machine can still look away for the whole of a sign."""
    end = time.monotonic() + seconds
    while not (sign() or missed()):
        assert time.monotonic() < end, "The moment for the kill never came"
        time.sleep(0.0001)


def _a_write(data):
    """True once something more has gone into the write-ahead log, which is the first step of a commit."""
    log = data / "paycards.db-wal"
    before = log.stat().st_mtime_ns
    return lambda: log.stat().st_mtime_ns != before


def _post_until_killed(server, path):
    with requests.Session() as http, suppress(requests.RequestException):
        http.trust_env = False
        return http.post(server.url + path, headers={"Authorization": f"Bearer {KEY}"}, timeout=120).status_code


class _Operator:
    """Plays flat out, and remembers what the server acknowledged."""

    def __init__(self, rig, server):
        self.rig, self.server = rig, server
        self.acknowledged = []
        self.unanswered = None
        self.state = server.state()

    def play_until_killed(self):
        with suppress(requests.RequestException):
            while True:
                path, body = self.rig.next_request(self.server, self.state)
                fields = {key: value for key, value in body.items() if key != "at"}
                self.unanswered = self.state["seq"] + 1, fields if path == "/api/moves" else {"kind": "start"}
                self.state = self.server.post(path, body)
                self.acknowledged.append(self.unanswered)
                self.unanswered = None

    def check_after_restart(self):
        """Returns whether the move that was never answered had been saved. Either is right."""
        log, state = logged(self.server.data), self.server.state()
        saved = bool(self.unanswered) and len(log) == len(self.acknowledged) + 1
        if saved:
            self.acknowledged.append(self.unanswered)
            again = {"move": "next", "at": self.unanswered[0] - 1}
            assert self.server.refusal("/api/moves", again) == (409, "stale"), "A press could be applied twice"
        else:
            assert game_of(state) == game_of(self.state), "The game did not resume where it was"
        assert [seq for seq, _ in log] == [seq for seq, _ in self.acknowledged], "A move was lost or applied twice"
        assert all(sent.items() <= entry.items() for (_, sent), (_, entry) in zip(self.acknowledged, log, strict=True))
        self.state, self.unanswered = state, None
        return saved


def in_play(rig, kills):
    server = rig.server().start()
    rig.dress(server)
    server.post("/api/backups")  # One that no later kill may harm.
    operator, counts = _Operator(rig, server), Counter()
    scratch = server.data / "backups" / ".scratch"
    for kill in range(kills):
        moment = ("random", "commit", "backup", "random")[kill % 4]
        shutil.rmtree(scratch, ignore_errors=True)
        with ThreadPoolExecutor() as threads:
            try:
                if moment == "backup":
                    _watch_for(scratch.exists, threads.submit(_post_until_killed, server, "/api/backups").done)
                playing = threads.submit(operator.play_until_killed)
                time.sleep(rig.rng.uniform(0, 0.01 if kill % 8 == 2 else 0.25))
                if moment == "commit":
                    _watch_for(_a_write(server.data))
            finally:
                server.kill()
            playing.result()
        server.start()
        counts[moment] += 1
        counts["cut short"] += scratch.exists()
        counts["saved"] += operator.check_after_restart()
    server.assert_sound()
    backups = kept(server.data)
    assert backups, "The backup made before the kills has gone"
    for backup in backups:
        (unpacked := rig.folder / backup["name"]).mkdir()
        stage(kept_file(server.data, backup["name"]), unpacked)
    return (
        f"{kills} kills ({counts['random']} at random, {counts['commit']} aimed at a commit, {counts['backup']} at a "
        f"backup) over {len(operator.acknowledged):,} moves; {counts['saved']} fell between a commit and its answer "
        f"and {counts['cut short']} left a backup unfinished; all {len(backups)} kept backups open"
    )


def in_restore(rig, kills):
    server = rig.server().start()
    marks = [server.data / "shows" / "mark.txt", server.data / "themes" / "own" / "mark.txt"]

    def mark(text):
        for file in marks:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")

    def contents():
        return logged(server.data), [file.read_text(encoding="utf-8") for file in marks]

    rig.play(server, 30)
    mark("backed up")
    backed_up, name, restored = contents(), server.post("/api/backups")["name"], 0
    for kill in range(kills):
        seq = rig.play(server, 3)["seq"]
        mark("later")
        later, written = contents(), _a_write(server.data)
        with ThreadPoolExecutor() as threads:
            try:
                asked = threads.submit(_post_until_killed, server, f"/api/backups/{name}/restore?force=true")
                _watch_for(lambda: any(server.data.glob("restoring/*/backup.json")), asked.done)
                if kill % 2:
                    time.sleep(rig.rng.uniform(0, 0.4))
                else:
                    _watch_for(written)
                    time.sleep(rig.rng.uniform(0, 0.004))
            finally:
                server.kill()
        server.start()
        assert contents() in (backed_up, later), "The restore was half applied"
        restored += contents() == backed_up
        assert server.state()["seq"] >= seq + (contents() == backed_up), "seq went back"
    server.assert_sound()
    return f"{kills} kills: {restored} left the backup wholly in place and {kills - restored} changed nothing"


_NEXT_REVISION = f"{int(REVISIONS[-1]) + 1:04}"
_REVISION_FILE = f"""
import pathlib, time
import sqlalchemy as sa
from alembic import op

revision, down_revision = "{_NEXT_REVISION}", "{REVISIONS[-1]}"

def upgrade():
    pathlib.Path("migrating").touch()
    for table in ("episodes", "contestants"):
        with op.batch_alter_table(table, recreate="always") as altered:
            altered.add_column(sa.Column("added", sa.Text))
        time.sleep(0.01)
"""


def in_migration(rig, kills):
    """The next release is this one with a further revision, which rebuilds tables that the logs hang from."""
    old = rig.server("old").start()
    state, log = rig.play(old, 80), logged(old.data)
    old.kill()
    release = rig.folder / "release"
    shutil.copytree(FOLDER, release / "migrations")
    (release / "migrations" / "versions" / f"{_NEXT_REVISION}_stress.py").write_text(_REVISION_FILE, encoding="utf-8")
    undone = 0
    for kill in range(kills):
        new = rig.server(f"new{kill}", cwd=release)
        shutil.copytree(old.data, new.data, ignore=shutil.ignore_patterns("backups", "jobs"))
        (release / "migrating").unlink(missing_ok=True)
        new.launch()
        _watch_for((new.data / "backups" if kill % 4 == 3 else release / "migrating").exists)
        time.sleep(rig.rng.uniform(0, 0.01 if kill % 4 == 3 else 0.08))
        new.kill()
        ((revision,),) = query(new.data, "SELECT version_num FROM alembic_version")
        altered = query(new.data, "SELECT name FROM sqlite_master WHERE sql LIKE '%added TEXT%'")
        assert len(altered) == 2 * (revision == _NEXT_REVISION), "The migration was half applied"
        undone += revision != _NEXT_REVISION
        assert game_of(new.start().state()) == game_of(state)
        assert logged(new.data) == log, "The migration lost moves"
        assert "upgrade" in [backup["why"] for backup in kept(new.data)], "No backup was made before the migration"
        if kill == kills - 1:
            new.assert_sound()
        new.kill()
    return f"{kills} kills, {undone} of them before the migration's commit; each next start finished it"


def in_first_start(rig, kills):
    for kill in range(kills):
        server = rig.server(f"data{kill}").launch()
        _watch_for((server.data / "paycards.db").exists)
        time.sleep(rig.rng.uniform(0, 0.04))
        server.kill()
        assert rig.play(server.start(), 5)["seq"] == 5
        server.kill()
    return f"{kills} kills while a new folder was being set up; each next start played"
