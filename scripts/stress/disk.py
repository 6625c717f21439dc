"""A disk that fills, and a folder that cannot be written to."""

import os
import resource
import stat
import struct
from contextlib import contextmanager

from scripts.stress.rig import game_of, logged

# Root is bound by a folder's permissions only once it has given up its capabilities.
_UNPRIVILEGED = ("setpriv", "--bounding-set=-all", "--inh-caps=-all") if os.geteuid() == 0 else ()


@contextmanager
def _no_room(server, beyond):
    """The server's writes fail past that many bytes into any file."""
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (beyond, limits[1]))
    try:
        yield
    finally:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


def _end_of_last_commit(data):
    """In SQLite's log, whose index is described at https://sqlite.org/walformat.html"""
    page, frames = struct.unpack_from("=14xHI", (data / "paycards.db-shm").read_bytes())
    return 32 + frames * (24 + page)


def full(rig, times):
    server = rig.server().start()
    state = rig.play(server, 6)
    screen, operator = server.connect(role="screen"), server.connect()
    for time in range(times):
        screen.state(state["seq"])
        # Every other time there is room for a part of a commit.
        room = _end_of_last_commit(server.data) + 2000 if time % 2 else 0
        with _no_room(server, room):
            while (answer := server.request("POST", *(request := rig.next_request(server, state)))).ok:
                state = answer.json()
                screen.state(state["seq"])
            assert (answer.status_code, answer.json()["error"]["code"]) == (503, "not_saved"), answer.text
            if not room and state["legal"]:
                assert operator.move(request[1])["error"]["code"] == "not_saved"
                assert server.refusal("/api/backups") == (503, "not_saved")
            assert game_of(server.state()) == game_of(state), "A move that was not saved is on show"
        assert logged(server.data)[-1][0] == state["seq"]
        # Whatever the screen is sent next must be the move made once there is room, which may be another.
        state = rig.play(server, 1)
        assert game_of(screen.state()) == game_of(server.state("screen")), "A screen saw a move that was not saved"
        state = rig.play(server, rig.rng.randint(1, 9))
    server.kill()
    assert game_of(server.start().state()) == game_of(state)
    server.assert_sound()
    return f"the disk filled {times} times: each move was refused with 503, no screen saw it, and play went on"


@contextmanager
def _read_only(data):
    modes = {path: path.stat().st_mode for path in (data, *data.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def read_only(rig, moves):
    server = rig.server(under=_UNPRIVILEGED).start()
    rig.play(server, 4)
    with _read_only(server.data):
        # Files that are open stay writable, so a show that has begun goes on.
        state = rig.play(server, moves)
        assert server.refusal("/api/backups") == (503, "not_saved")
        server.kill()
        assert server.launch().process.wait(timeout=120) != 0
        server.process.stdout.close()
        (said,) = server.complaints().splitlines()
        assert str(server.data) in said, said
    assert game_of(server.start().state()) == game_of(state)
    server.assert_sound()
    return f"play went on and a backup was refused with 503; a start on it said “{said}”; nothing was lost"
