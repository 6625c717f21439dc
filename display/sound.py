"""A theme's sounds as samples, and the speaker that plays them."""

import io
import logging
import os
from concurrent.futures import Future, ThreadPoolExecutor
from typing import get_args

import numpy as np
import pygame
from numpy.typing import NDArray

from display.audio.synth import RATE, synthesise
from display.themes import Look
from games.shows.theme import SoundName

log = logging.getLogger(__name__)

LONGEST = 30 * RATE
SOUND_NAMES: tuple[SoundName, ...] = get_args(SoundName)


def _open_mixer() -> None:
    pygame.mixer.init(RATE, -16, 2, 512, allowedchanges=0)


def samples(look: Look, name: SoundName) -> NDArray[np.int16]:
    """Stereo samples at RATE: the theme's own file if it has one that can be read, or else the built-in sound."""
    if data := look.assets.get(look.theme.sounds.get(name, "")):
        try:
            if not pygame.mixer.get_init():  # The mixer is wanted only to decode, which needs no device.
                os.environ["SDL_AUDIODRIVER"] = "dummy"
                _open_mixer()
            return np.array(pygame.sndarray.samples(pygame.mixer.Sound(file=io.BytesIO(data)))[:LONGEST], np.int16)
        except pygame.error as error:
            log.warning("The board goes without %s: %s", look.theme.sounds[name], error)
    return synthesise(name, look.theme.style.band)


class Band:
    """Gets a look's sounds ready in the background."""

    def __init__(self) -> None:
        self._look: Look | None = None
        self._sounds: dict[SoundName, Future[NDArray[np.int16]]] = {}
        self._thread = ThreadPoolExecutor(1, "band")

    def prepare(self, look: Look) -> None:
        if look is not self._look:
            self._look = look
            self._sounds = {name: self._thread.submit(samples, look, name) for name in SOUND_NAMES}

    def ready(self, name: SoundName) -> NDArray[np.int16] | None:
        """None while it is still being made: a picture never waits for a sound."""
        job = self._sounds.get(name)
        return job.result() if job and job.done() else None

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)


class Speaker:
    def __init__(self) -> None:
        self._band = Band()
        self._volume = 1.0
        try:
            _open_mixer()
            pygame.mixer.set_num_channels(24)
            self.works = True
        except (pygame.error, NotImplementedError):
            log.warning("There is no sound device, so the board is silent.")
            self.works = False

    def tune(self, look: Look, volume: float) -> None:
        """Gets a look's sounds ready, and sets the volume, of what is already playing too."""
        if not self.works:
            return
        self._band.prepare(look)
        if volume != self._volume:
            self._volume = volume
            for channel in range(pygame.mixer.get_num_channels()):
                pygame.mixer.Channel(channel).set_volume(volume)

    def play(self, name: SoundName) -> None:
        ready = self._band.ready(name)
        if ready is not None and self._volume and (channel := pygame.mixer.find_channel(True)):
            channel.play(pygame.mixer.Sound(buffer=ready.data))
            channel.set_volume(self._volume)

    def close(self) -> None:
        self._band.close()
