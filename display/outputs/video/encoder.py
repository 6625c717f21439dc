"""Frames into an H.264 MP4 or a ProRes 4444 movie, at a constant rate and with a timecode track."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Final, NamedTuple, cast

import av
import numpy as np
import pygame
from av.container import OutputContainer
from av.video.frame import PictureType
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from display.audio.instruments import RATE, Samples
from display.outputs.video.film import Frame

_BT709: Final = 1
# From blue, green, red and a fourth byte, to luma and to the two colour differences, in BT.709's limited range.
_LUMA: Final = np.array([0.0722, 0.7152, 0.2126, 0], np.float32) * (219 / 255)
_CHROMA: Final = np.array([[0.5, -0.0458], [-0.3854, -0.4542], [-0.1146, 0.5], [0, 0]], np.float32) * (224 / 255)


class _Recipe(NamedTuple):
    video: str
    pixels: str
    audio: str
    group: int  # frames from one keyframe to the next
    options: dict[str, str]
    flags: str


def _recipe(kind: str, fps: Fraction) -> _Recipe:
    """Both encoders are set to hand back each frame's packet at once."""
    if kind == "mov":
        options = {"profile": "4", "vendor": "apl0", "threads": "1"}
        return _Recipe("prores_aw", "yuva444p10le", "pcm_s16le", 1, options, "+write_colr")
    group = round(fps)
    # At a fixed quantiser, a slower search makes the file a fifth smaller and the picture no better.
    options = {"preset": "ultrafast", "tune": "zerolatency", "qp": "19", "forced-idr": "1", "sc_threshold": "0"}
    options["x264-params"] = "cabac=1:8x8dct=1:deblock=0,0"
    return _Recipe("libx264", "yuv420p", "aac", group, {**options, "g": str(group)}, "+write_colr+faststart")


def _pixels(surface: pygame.Surface) -> NDArray[np.uint8]:
    return np.asarray(surface.get_view("0")).view(np.uint8).reshape(surface.height, surface.width, 4)


def _patch(picture: av.VideoFrame, frame: Frame) -> None:
    """Converts only what has changed. The whole of a frame takes longer to convert than to encode."""
    drawn = _pixels(frame.picture)
    luma, blue, red = (
        np.frombuffer(cast(bytes, plane), np.uint8).reshape(-1, plane.line_size) for plane in picture.planes
    )
    for area in frame.changed:
        top, left, foot, right = area.top // 2, area.left // 2, (area.bottom + 1) // 2, (area.right + 1) // 2
        place = np.s_[top * 2 : foot * 2, left * 2 : right * 2]
        part = drawn[place].astype(np.float32)
        luma[place] = part @ _LUMA + 16.5
        rows = part[::2] + part[1::2]
        chroma = (rows[:, ::2] + rows[:, 1::2]) @ (_CHROMA / 4) + 128.5
        blue[top:foot, left:right], red[top:foot, left:right] = chroma[..., 0], chroma[..., 1]


class _Pictures:
    """Unless its stage moves, the board mostly stands still. Once a whole group of frames has been coded from one
    picture, its packets are written over and over until something moves, which costs next to nothing."""

    def __init__(self, movie: OutputContainer, recipe: _Recipe, size: tuple[int, int], fps: Fraction) -> None:
        self.stream = cast(av.VideoStream, movie.add_stream(recipe.video, fps, recipe.options))
        context = self.stream.codec_context
        context.width, context.height = size
        context.pix_fmt, context.time_base, context.thread_type = recipe.pixels, 1 / fps, "SLICE"
        context.colorspace = context.color_primaries = context.color_trc = _BT709
        context.color_range = ColorRange.MPEG
        self._movie, self._recipe, self._tick = movie, recipe, 1 / fps
        self._reformatter = VideoReformatter()
        self._still: list[bytes] = []  # from a keyframe on, all of the present picture
        self._repeated = 0
        self._picture: av.VideoFrame

    def add(self, number: int, frame: Frame) -> None:
        few = sum(area.width * area.height for area in frame.changed) < frame.picture.width * frame.picture.height / 8
        if number and few and self._recipe.pixels == "yuv420p":
            _patch(self._picture, frame)
        elif frame.changed or not number:
            self._picture = self._converted(frame.picture)
        if frame.changed:
            self._still = []
        if len(self._still) == self._recipe.group:
            place = self._repeated % len(self._still)
            self._write(number, self._still[place], keyframe=not place)
            self._repeated += 1
            return
        # After repeats, a player is not where the encoder left off, so they both start afresh.
        self._picture.pict_type = PictureType.I if self._repeated else PictureType.NONE
        self._picture.pts, self._picture.time_base, self._repeated = number, self._tick, 0
        (packet,) = self.stream.encode(self._picture)
        coded = bytes(packet)
        if packet.is_keyframe:
            self._still = [coded]
        elif self._still:
            self._still.append(coded)
        self._write(number, coded, packet.is_keyframe)

    def _write(self, number: int, coded: bytes, keyframe: bool) -> None:
        packet = av.Packet(coded)
        packet.stream, packet.time_base, packet.is_keyframe = self.stream, self._tick, keyframe
        packet.pts, packet.dts, packet.duration = number, number, 1
        self._movie.mux(packet)

    def _converted(self, surface: pygame.Surface) -> av.VideoFrame:
        drawn = _pixels(surface)
        # An opaque surface leaves its fourth byte at nothing, which must not be read as transparent.
        if self._recipe.pixels.startswith("yuva") and not surface.get_flags() & pygame.SRCALPHA:
            drawn = drawn | np.array([0, 0, 0, 255], np.uint8)
        return self._reformatter.reformat(
            av.VideoFrame.from_numpy_buffer(drawn, "bgra"),
            format=self._recipe.pixels,
            interpolation=Interpolation.AREA,  # As `_patch` does it.
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            dst_color_trc=_BT709,
            dst_color_primaries=_BT709,
        )


class Sound(NamedTuple):
    titles: Sequence[str]  # of its tracks
    seconds: Iterable[Sequence[Samples]]  # each second of each track


class _Tracks:
    def __init__(self, movie: OutputContainer, codec: str, sound: Sound) -> None:
        self._movie, self._seconds, self._heard = movie, iter(sound.seconds), 0
        self._streams = [cast(av.AudioStream, movie.add_stream(codec, RATE, layout="stereo")) for _ in sound.titles]
        for stream, title in zip(self._streams, sound.titles, strict=True):
            stream.bit_rate = 192_000
            stream.metadata["handler_name"] = title

    def add_until(self, seconds: float) -> None:
        while self._heard <= seconds * RATE and (tracks := next(self._seconds, None)):
            for stream, samples in zip(self._streams, tracks, strict=True):
                sound = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", "stereo")
                sound.sample_rate, sound.pts = RATE, self._heard
                self._movie.mux(stream.encode(sound))
            self._heard += len(tracks[0])

    def finish(self) -> None:
        self.add_until(math.inf)
        for stream in self._streams:
            self._movie.mux(stream.encode(None))


def encode(
    frames: Iterable[Frame], sound: Sound, path: Path, kind: str, size: tuple[int, int], fps: Fraction, timecode: str
) -> None:
    """`kind` is "mp4" or "mov", and `timecode` is the first frame's."""
    recipe = _recipe(kind, fps)
    with av.open(str(path.resolve()), "w", kind, container_options={"movflags": recipe.flags}) as movie:
        pictures = _Pictures(movie, recipe, size, fps)
        pictures.stream.metadata["timecode"] = timecode
        tracks = _Tracks(movie, recipe.audio, sound)
        for number, frame in enumerate(frames):
            pictures.add(number, frame)
            tracks.add_until(float(number / fps))
        tracks.finish()
