"""Times a move from the operator's socket, through the commit, to the last screen, beside the bare stack.

python -m bench.moves [SCREENS ...]
"""

import json
import selectors
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles

import websocket

from tests.episodes import NAMES
from tests.servers import KEY, Server

GAMES = [("pay-cards", 2), ("play-or-pay", 3), ("play-or-pay", 12)]
MOVES = {1: 1500, 50: 800, 500: 240}  # at least this many; whole episodes where the screens are few


class Audience:
    """An operator and some screens, read as cheaply as possible so that the servers are what is timed."""

    def __init__(self, port, screens):
        self.selector = selectors.DefaultSelector()
        self.links = []
        for auth in [{"key": KEY}, *[{"key": KEY, "role": "screen"}] * screens]:
            link = websocket.create_connection(
                f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket", http_no_proxy=["*"]
            )
            link.recv()
            link.send("40" + json.dumps(auth))
            self.links.append(link)
            self.selector.register(link.sock, selectors.EVENT_READ, (link, bytearray()))
        self.settle(0.2)

    def _read(self, timeout):
        for key, _ in self.selector.select(timeout):
            link, unread = key.data
            unread += link.sock.recv(1 << 16)
            # A server's frames are unmasked, and these are all under 64 KB.
            while len(unread) >= 2:
                start, size = (4, int.from_bytes(unread[2:4])) if unread[1] == 126 else (2, unread[1])
                if len(unread) < start + size:
                    break
                text = bytes(unread[start : start + size])
                del unread[: start + size]
                if text == b"2":
                    link.send("3")
                yield link, text

    def settle(self, quiet=0):
        """Reads whatever has come, and returns the operator's latest state."""
        state = None
        end = time.monotonic() + quiet
        while (heard := list(self._read(0.01 if quiet else 0))) or time.monotonic() < end:
            state = next((t for link, t in heard[::-1] if link is self.links[0] and t.startswith(b'42["state')), state)
        return state and json.loads(state[2:])[1]

    def move(self, body):
        """Milliseconds until every link has the new state and the operator its acknowledgement, and those states."""
        self.settle()
        states, acknowledged = {}, False
        frame = websocket.ABNF.create_frame("421" + json.dumps(["move", body]), websocket.ABNF.OPCODE_TEXT).format()
        start = time.perf_counter()
        self.links[0].sock.sendall(frame)
        while len(states) < len(self.links) or not acknowledged:
            for link, text in self._read(30):
                if text.startswith(b'42["state'):
                    states[link] = text
                elif text.startswith(b"431"):
                    assert b"error" not in text, text
                    acknowledged = True
        return (time.perf_counter() - start) * 1000, states[self.links[0]], states[self.links[-1]]

    def close(self):
        for link in self.links:
            link.shutdown()


@contextmanager
def bare_stack(folder, screens):
    """Gives a function that times the baseline, with messages as long as an operator's and a screen's states."""

    def move(operator, screen):
        return bare.move({"operator": len(operator) - 32, "screen": len(screen) - 32})[0]

    with subprocess.Popen([sys.executable, "-m", "bench.bare", folder / "bare.db"], stdout=subprocess.PIPE) as process:
        try:
            with closing(Audience(int(process.stdout.readline()), screens)) as bare:
                yield move
        finally:
            process.kill()


def compare(folder, show, seats, screens):
    """Each move goes to Pay Cards and then, at the same size, to the baseline, so that both meet the same noise."""
    with (
        closing(Server(folder / "data").start()) as server,
        closing(Audience(server.port, screens)) as ours,
        bare_stack(folder, screens) as bare,
    ):
        rng, episodes, wanted = Random(), [], MOVES.get(screens, 300)
        while sum(map(len, episodes)) < wanted:
            champion = server.get(f"/api/champion?show={show}")["champion"]
            server.begin(*NAMES[bool(champion) : seats], show=show)
            state, pairs = ours.settle(0.3), []
            while state["legal"] and (screens < 50 or len(pairs) < wanted):
                took, operator, screen = ours.move({**rng.choice(state["legal"]), "at": state["seq"]})
                state = json.loads(operator[2:])[1]
                pairs.append((took, bare(operator, screen)))
            episodes.append(pairs)
    return episodes


def ratio(pairs):
    return median(ours for ours, _ in pairs) / median(bare for _, bare in pairs)


def main():
    print("| Game | Screens | Moves | Median ms | 99th ms | Bare median ms | Ratio | First tenth | Last tenth |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    for screens in map(int, sys.argv[1:] or MOVES):
        for show, seats in GAMES:
            with tempfile.TemporaryDirectory() as folder:
                episodes = compare(Path(folder), show, seats, screens)
            pairs = [pair for episode in episodes for pair in episode]
            ours, bare = zip(*pairs, strict=True)
            first = ratio([pair for episode in episodes for pair in episode[: len(episode) // 10 + 1]])
            last = ratio([pair for episode in episodes for pair in episode[-len(episode) // 10 :]])
            spread = f"{ratio(pairs):.2f} | {first:.2f} | {last:.2f}"
            times = f"{median(ours):.2f} | {quantiles(ours, n=100)[-1]:.2f} | {median(bare):.2f}"
            print(
                f"| {show}, {seats} | {screens} | {len(pairs)} | {times} | {spread} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
