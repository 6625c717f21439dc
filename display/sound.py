"""A theme's sounds and music as samples, and the speaker that plays them."""

import io
import logging
import os
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, NamedTuple, TypeVar, cast, get_args

import numpy as np
import pygame

from display.audio import beds
from display.audio.instruments import RATE, Samples
from display.audio.loudness import at_loudness
from display.audio.music import STOPPING, STOPS, Play
from display.audio.synth import synthesise
from display.themes import Look
from games.shows.theme import MOST_SOUND_BYTES, BedName, SoundName
from games.views.types import OutputView

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST = 30 * RATE
LONGEST_BED = 20 * 60 * RATE
SOUND_NAMES: tuple[SoundName, ...] = get_args(SoundName)
BED_NAMES: tuple[BedName, ...] = get_args(BedName)
_BED_CHANNELS = 4  # While one bed fades into the next, both play.


class Levels(NamedTuple):
    """From 0 to 1."""

    effects: float = 0
    music: float = 0


def levels_of(output: OutputView, share: float = 1) -> Levels:
    whole = 0 if output["muted"] else output["volume"] / 100 * share
    return Levels(whole * output.get("effects", 100) / 100, whole * output.get("music", 100) / 100)


def _open_mixer(device: str | None = None) -> None:
    pygame.mixer.init(RATE, -16, 2, 512, device, allowedchanges=0)


def _decoded(data: bytes) -> Samples:
    if not pygame.mixer.get_init():  # The mixer is wanted only to decode, which needs no device.
        os.environ["SDL_AUDIODRIVER"] = "dummy"
        _open_mixer()
    decoded = pygame.sndarray.samples(pygame.mixer.Sound(file=io.BytesIO(data)))
    if not len(decoded):
        raise ValueError("it has no sound in it")
    return cast(Samples, decoded)


def _own_bed(look: Look, file: str) -> Samples:
    """At the built-in beds' loudness, since a commercial track would drown the host."""
    data = look.read(file)
    if len(data) > MOST_SOUND_BYTES:
        raise ValueError(f"it is over {MOST_SOUND_BYTES >> 20} MB")
    return at_loudness(_decoded(data)[:LONGEST_BED], beds.LOUDNESS, beds.PEAK)


def samples(look: Look, name: SoundName | BedName) -> Samples:
    """The theme's own file if it has one that can be read, or else the built-in sound or bed."""
    file, band = look.theme.sounds.get(name, ""), look.theme.style.band
    try:
        if file and name in BED_NAMES:
            return _own_bed(look, file)
        if data := look.assets.get(file):
            return _decoded(data)[:LONGEST].copy()
    except (pygame.error, OSError, LookupError, ValueError) as error:
        log.warning("The board goes without %s: %s", file, error)
    return beds.compose(name, band) if name in BED_NAMES else synthesise(cast(SoundName, name), band)


def names_in(look: Look) -> tuple[SoundName | BedName, ...]:
    return (*SOUND_NAMES, *(BED_NAMES if look.theme.style.music else ()))


class Band(Generic[T]):
    """Gets a look's sounds and beds ready in the background, each as `make` gives it."""

    def __init__(self, make: Callable[[Look, SoundName | BedName], T]) -> None:
        self._make = make
        self._look: Look | None = None
        self._sounds: dict[SoundName | BedName, Future[T]] = {}
        self._thread = ThreadPoolExecutor(1, "band")

    def prepare(self, look: Look) -> None:
        if look is not self._look:
            for job in self._sounds.values():
                job.cancel()
            self._look = look
            self._sounds = {name: self._thread.submit(self._make, look, name) for name in names_in(look)}

    def ready(self, name: SoundName | BedName) -> T | None:
        """None while it is still being made: a picture never waits for a sound."""
        job = self._sounds.get(name)
        return job.result() if job and job.done() else None

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


def sound_devices() -> list[str]:
    """The names of this computer's sound outputs. The mixer must be open."""
    from pygame._sdl2.audio import get_audio_device_names  # pygame documents it under this name, and has no other.

    return get_audio_device_names(False)


def _playable(look: Look, name: SoundName | BedName) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=np.ascontiguousarray(samples(look, name)).data)


class Speaker:
    """Without a `device`, or if it is not plugged in, it plays on the computer's usual one."""

    def __init__(self, device: str | None = None) -> None:
        self._band = Band(_playable)
        self._levels = Levels()
        self._beds: dict[tuple[float, pygame.mixer.Sound], int] = {}  # Each one's channel, by when it began.
        try:
            _open_mixer()
            if device:
                self._move_to(device)
            pygame.mixer.set_num_channels(24 + _BED_CHANNELS)
            self.works = True
        except (pygame.error, NotImplementedError):
            log.warning("There is no sound device, so the board is silent.")
            self.works = False

    def _move_to(self, device: str) -> None:
        known = ", ".join(f"“{name}”" for name in sound_devices())
        pygame.mixer.quit()
        try:
            _open_mixer(device)
        except pygame.error:
            log.warning("The sound device “%s” cannot be used, so the usual one is. There are: %s.", device, known)
            _open_mixer()

    def _effect_channels(self) -> list[pygame.mixer.Channel]:
        return [pygame.mixer.Channel(number) for number in range(_BED_CHANNELS, pygame.mixer.get_num_channels())]

    def tune(self, look: Look, levels: Levels) -> None:
        """Gets a look's sounds ready, and sets the levels, of what is already playing too."""
        if not self.works:
            return
        if any(levels):  # A podium's window is never heard, and has no use for a long piece of music.
            self._band.prepare(look)
        if levels != self._levels:
            self._levels = levels
            for channel in self._effect_channels():
                channel.set_volume(levels.effects)

    def play(self, name: SoundName) -> None:
        if name in STOPS and (stopped := self._band.ready(STOPS[name])):
            stopped.fadeout(round(STOPPING * 1000))
        sound = self._band.ready(name)
        if sound and self._levels.effects:
            channels = self._effect_channels()
            _start(next((each for each in channels if not each.get_busy()), channels[0]), sound, self._levels.effects)

    def play_music(self, plays: Iterable[Play], now: float) -> None:
        """Call this at each frame, since it moves the gains."""
        begun = [(play, self._band.ready(play.name)) for play in plays if play.began <= now < play.ends]
        wanted = {(play.began, sound): play for play, sound in begun[-_BED_CHANNELS:] if sound}
        for ended in self._beds.keys() - wanted.keys():
            pygame.mixer.Channel(self._beds.pop(ended)).stop()
        for key, play in wanted.items():
            volume = play.gain(now) * self._levels.music
            if key in self._beds:
                pygame.mixer.Channel(self._beds[key]).set_volume(volume)
            else:
                self._beds[key] = min(set(range(_BED_CHANNELS)) - set(self._beds.values()))
                _start(pygame.mixer.Channel(self._beds[key]), key[1], volume, loops=-1)

    def close(self) -> None:
        self._band.close()


def _start(channel: pygame.mixer.Channel, sound: pygame.mixer.Sound, volume: float, loops: int = 0) -> None:
    """Playing puts a channel at full volume for an instant, so the sound's own is held at nothing until then."""
    sound.set_volume(0 if loops else 1)
    channel.play(sound, loops)
    channel.set_volume(volume)
    sound.set_volume(1)
