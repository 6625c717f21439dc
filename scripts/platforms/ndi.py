"""`paycards display --ndi` and a real NDI receiver.

NDI announces itself to the whole network, so both run in a network namespace that has nothing but loopback.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops

from display.renderer import Renderer
from display.sound import samples
from display.themes import from_disk, shipped
from scripts.platforms.namespace import check_cut_off, in_a_namespace
from tests.outputs.sources import frame_of, moving_difference
from tests.servers import KEY, Server, eventually

SIZE, NAME = (1920, 1080), "Pay Cards trial"
COMPRESSED = 24  # NDI's codec is lossy, most of all at edges. It may change a blurred patch this much, out of 255.


def with_ndi_kept_in(folder, *arguments):
    (folder / "ndi-config.v1.json").write_text(json.dumps({"ndi": {"networks": {"ips": "127.0.0.1"}}}))
    # A socket file reaches across namespaces, so NDI is also kept from the computer's own Avahi.
    return in_a_namespace(*arguments, NDI_CONFIG_DIR=str(folder), DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={folder}/none")


class Mixer:
    def __init__(self, sender):
        from cyndilib import AudioRecvFrame, Finder, Receiver, RecvBandwidth, RecvColorFormat, VideoRecvFrame

        self._finder = Finder()
        self._finder.open()

        def found():
            assert sender.poll() is None, f"The sender ended with {sender.returncode}."
            return [each for each in self._finder if each.stream_name == NAME]

        [source] = eventually(found)
        self.video, self._audio = VideoRecvFrame(), AudioRecvFrame()
        self._receiver = Receiver(color_format=RecvColorFormat.RGBX_RGBA, bandwidth=RecvBandwidth.highest)
        self._receiver.set_video_frame(self.video)
        self._receiver.set_audio_frame(self._audio)
        self._receiver.set_source(source)
        self._bytes = np.empty(SIZE[0] * SIZE[1] * 4, np.uint8)
        self.sound = []

    def frame(self):
        """The next one's bytes, which last until the one after. The sound that came meanwhile is kept."""
        from cyndilib.receiver import ReceiveFrameType as Kind

        patience = time.monotonic() + 30  # On a busy computer, sound may come for a while with no picture.
        while time.monotonic() < patience:
            kind = self._receiver.receive(Kind.recv_video | Kind.recv_audio, 300)
            if kind == Kind.recv_audio:
                self.sound.append(self._audio.get_read_data()[0].copy())
            elif kind == Kind.recv_video:
                self.video.fill_p_data(self._bytes)
                return self._bytes
        raise TimeoutError("NDI sent no picture.")

    def frames_received(self):
        """NDI's own count. `frame` does not see them all, since cyndilib's frame synchroniser takes some."""
        video = self._receiver.get_performance_data()["video"]
        return video["frames_total"] - video["frames_dropped"]

    def catch_up(self):
        """Reads the frames that are waiting. A busy computer may never be rid of them all."""
        for _ in range(60):
            self.frame()
            if time.time() - self.video.get_timestamp_posix() < 0.1:
                return

    def close(self):
        self._receiver.disconnect()
        self._finder.close()


@contextmanager
def sending(server, layout):
    """Gives the sender's process, and a mixer that has joined it."""
    check_cut_off()
    command = [sys.executable, "-m", "cli", "display", "--server", server.url, "--layout", layout, "--ndi", NAME]
    with subprocess.Popen(command, env={**os.environ, "PAYCARDS_KEY": KEY}, stdout=subprocess.DEVNULL) as sender:
        try:
            with closing(Mixer(sender)) as mixer:
                yield sender, mixer
        finally:
            sender.kill()


def _picture(frame):
    return Image.frombytes("RGBA", SIZE, frame)


def _likeness(packet, sound):
    """From 0 to 1: how nearly a packet that was heard is some part of that sound."""
    loudness = np.sqrt(np.convolve(sound**2, np.ones(len(packet)), "valid"))
    return (np.correlate(sound, packet) / (loudness * np.linalg.norm(packet) + 1e-9)).max()


def _receive_a_flip(server):
    server.begin("Ada", "Grace")
    turn = server.play(lambda state: state["stage"] == "play")["legal"][0]
    before, board = server.state("screen"), Renderer(SIZE, from_disk(), layout="grid")
    # The turn is made once beforehand, to learn what it looks like.
    server.move(**turn)
    board.show(before, -100)
    at_rest = frame_of(board, -1)
    board.show(server.state("screen"), 0)
    server.move("undo", cards="same")
    turning, landed = [frame_of(board, number / 60) for number in range(3, 20)], frame_of(board, np.inf)
    left, top, right, foot = card = ImageChops.difference(at_rest, landed).convert("RGB").getbbox()
    with sending(server, "grid") as (_, mixer):
        eventually(lambda: mixer.catch_up() or moving_difference(_picture(mixer.frame()), at_rest) <= COMPRESSED)
        assert (mixer.video.get_resolution(), mixer.video.get_frame_rate()) == (SIZE, 60)
        [output] = [screen["output"] for screen in server.get("/api/screens")["connected"]]
        assert (output["kind"], output["audible"]) == ("ndi", True)
        usual = samples(shipped(), "play").std() / 32768 * before["output"]["volume"] / 100

        def level():
            mixer.sound.clear()
            while len(mixer.sound) < 30:
                mixer.frame()
            return np.concatenate(mixer.sound, axis=1).std()

        eventually(lambda: usual / 2 < level() < usual * 2)
        server.post("/api/output", {"music": 0})
        eventually(lambda: level() == 0)
        mixer.catch_up()
        mixer.sound.clear()
        server.move(**turn)
        frames = []
        for _ in range(300):
            last = mixer.frame()
            frames.append(last.reshape(SIZE[1], SIZE[0], 4)[top:foot, left:right].copy())
        heard = [packet[0] for packet in mixer.sound if np.abs(packet).max() > 0.02]

    def is_moving(picture):
        return min(moving_difference(picture, still.crop(card)) for still in (at_rest, landed)) > 2 * COMPRESSED

    # A busy receiver drops frames, so any one from the middle of the flip will do.
    seen = list(filter(is_moving, map(Image.fromarray, frames)))
    gaps = (
        min((moving_difference(one, other.crop(card)) for one in seen for other in turning), default=255),
        moving_difference(_picture(last), landed),
    )
    assert max(gaps) <= COMPRESSED, gaps
    alpha = np.asarray(_picture(last).getchannel("A"))
    assert (alpha.min(), alpha.max()) == (0, 255) and ((alpha > 16) & (alpha < 240)).any()
    assert len(heard) >= 3
    flip, other = (samples(shipped(), name)[:, 0].astype(float) for name in ("flip", "deal"))
    likeness, unlike = (np.median([_likeness(packet, sound) for packet in heard]) for sound in (flip, other))
    assert likeness > 0.95 > unlike, (likeness, unlike)
    return (
        f"1080p60 with alpha; the worst patch differs by {gaps[0]} of 255 mid-flip and {gaps[1]} at rest, "
        f"the bed is heard until its fader is down, and the flip's sound correlates {likeness:.3f}"
    )


def run(folder):
    return with_ndi_kept_in(folder, "-m", __name__, folder)


if __name__ == "__main__":
    with closing(Server(Path(sys.argv[1]) / "data").start()) as started:
        print(_receive_a_flip(started))
