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


class Speaker:
    def __init__(self) -> None:
        self._look: Look | None = None
        self._sounds: dict[SoundName, Future[pygame.mixer.Sound]] = {}
        self._band = ThreadPoolExecutor(1, "band")
        self._volume = 1.0
        try:
            _open_mixer()
            pygame.mixer.set_num_channels(24)
            self.works = True
        except (pygame.error, NotImplementedError):
            log.warning("There is no sound device, so the board is silent.")
            self.works = False

    def tune(self, look: Look, volume: float) -> None:
        """Gets a look's sounds ready in the background, and sets the volume, of what is already playing too."""
        if not self.works:
            return
        if look is not self._look:
            self._look = look
            self._sounds = {name: self._band.submit(_load, look, name) for name in get_args(SoundName)}
        if volume != self._volume:
            self._volume = volume
            for channel in range(pygame.mixer.get_num_channels()):
                pygame.mixer.Channel(channel).set_volume(volume)

    def play(self, name: SoundName) -> None:
        job = self._sounds.get(name)
        # A sound that is not ready is dropped: the picture never waits for it.
        if job and job.done() and self._volume and (channel := pygame.mixer.find_channel(True)):
            channel.play(job.result())
            channel.set_volume(self._volume)

    def close(self) -> None:
        self._band.shutdown(cancel_futures=True)


def _load(look: Look, name: SoundName) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=samples(look, name).tobytes())
