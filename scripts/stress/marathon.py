"""Episode after episode, watching the memory of the server and of a real board."""

import os
import subprocess
import sys
import time

import psutil

from models.backups.kept import KEPT, kept
from tests.servers import KEY, eventually

# Caches fill during the first half. In the second, this much growth is put down to the allocator.
_MOST_GROWTH_MB = {"server": 5, "board": 25}
_MOST_MB = 250
_TO_FILL_CACHES = 10  # episodes


def marathon(rig, episodes):
    server = rig.server().start()
    rig.dress(server)
    command = [sys.executable, "-m", "cli", "display", "--server", server.url, "--size", "640x360"]
    env = {**os.environ, "PAYCARDS_KEY": KEY, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with subprocess.Popen([*command, "--data", str(server.data)], env=env) as board:
        try:
            eventually(lambda: server.get("/api/screens")["connected"])
            sizes = _play(rig, server, episodes, {"server": server.process.pid, "board": board.pid})
            assert board.poll() is None, "The board died"
        finally:
            board.kill()
    assert 0 < len(eventually(lambda: kept(server.data))) <= KEPT["episode"] + 1
    server.assert_sound()
    told = []
    for name, megabytes in sizes.items():
        marks = [megabytes[max(0, episodes * quarter // 4 - 1)] for quarter in range(5)]
        told.append(f"{name} {', '.join(f'{mark:.0f}' for mark in marks)} MB")
        assert max(megabytes) < _MOST_MB, f"It takes too much memory: {told[-1]}"
        if episodes >= _TO_FILL_CACHES * 2:
            assert marks[4] - max(megabytes[: episodes // 2]) < _MOST_GROWTH_MB[name], f"Memory grows: {told[-1]}"
    return f"{episodes} episodes; after the first and at each quarter: {'; '.join(told)}"


def _play(rig, server, episodes, pids):
    sizes = {name: [] for name in pids}
    for _ in range(episodes):
        state = rig.play(server, 1)
        while state["legal"]:
            state = server.post(*rig.next_request(server, state))
            time.sleep(0.005)  # so that the board draws some of it
        for name, pid in pids.items():
            sizes[name].append(psutil.Process(pid).memory_info().rss / 2**20)
    return sizes
