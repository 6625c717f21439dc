"""The board as an NDI source, with alpha and sound. It needs the `ndi` extra."""

import time
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from cyndilib.audio_frame import AudioSendFrame
from cyndilib.sender import Sender
from cyndilib.video_frame import VideoSendFrame
from cyndilib.wrapper.ndi_structs import FourCC

from display.audio.instruments import RATE
from display.audio.soundtrack import Soundtrack
from display.outputs.feed import Feed
from display.outputs.pace import show_waiting
from display.renderer import Renderer
from display.sound import Band, samples
from games.refusal import Refusal
from games.views.types import State

MOST_BEHIND = 0.25  # Up to this many seconds of frames are made up after a stall, so that the sound has no gap.


@dataclass(frozen=True)
class Options:
    name: str
    fps: int = 60
    volume: float = 1


def _open_sender(options: Options, size: tuple[int, int], has_alpha: bool) -> Sender:
    video = VideoSendFrame()
    video.set_resolution(*size)
    video.set_frame_rate(Fraction(options.fps))
    video.set_fourcc(FourCC.BGRA if has_alpha else FourCC.BGRX)
    audio = AudioSendFrame(RATE // options.fps)
    audio.sample_rate, audio.num_channels = RATE, 2
    # The frames keep their own time, which also lets them catch up.
    sender = Sender(options.name, clock_video=False, clock_audio=False)
    sender.set_video_frame(video)
    sender.set_audio_frame(audio)
    try:
        sender.open()
    except Exception as error:
        raise Refusal("no_ndi", f"NDI cannot start “{options.name}”. Another source may have that name.") from error
    return sender


class NdiOutput:
    """A mixer expects every frame, so unlike a window this never sleeps while the picture is still."""

    def __init__(self, feed: Feed, renderer: Renderer, options: Options) -> None:
        self._feed, self._renderer, self._options = feed, renderer, options
        self._sender = _open_sender(options, renderer.size, renderer.backdrop == "transparent")
        self._surface = renderer.surface()
        self._band = Band(samples)
        self._soundtrack = Soundtrack(self._band.ready)
        self._view: State | None = None

    def run(self) -> None:
        """Returns only by an interrupt."""
        fps = self._options.fps
        self._renderer.draw(self._surface, 0)
        began, number = time.perf_counter(), 0
        try:
            while True:
                late = time.perf_counter() - began - number / fps
                if late > MOST_BEHIND:
                    number += int(late * fps)
                time.sleep(max(0, -late))
                self._send(number)
                number += 1
        finally:
            self._band.close()
            self._sender.close()

    def _send(self, number: int) -> None:
        fps = self._options.fps
        self._view = show_waiting(self._feed, self._renderer, lambda: number / fps) or self._view
        self._renderer.update(self._surface, number / fps, live=True)
        first, end, track = number * RATE // fps, (number + 1) * RATE // fps, self._soundtrack
        track.forget(first)
        track.add(self._renderer.take_sounds((end - 1) / RATE))
        levels = self._feed.levels(self._view, self._options.volume)
        if any(levels):
            self._band.prepare(self._renderer.look)
        music = track.music(self._renderer.music(number / fps), first, end)
        sound = track.effects(first, end) * np.float32(levels.effects) + music * np.float32(levels.music)
        picture = np.asarray(self._surface.get_view("0"))
        self._sender.write_video_and_audio(picture, np.ascontiguousarray(sound.clip(-1, 1).T))
