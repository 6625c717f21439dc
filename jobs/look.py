"""Slow work for the Look tab: trying what is uploaded as the board would, and making a sound to listen to."""

import io
import os
import wave
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, Literal

from games.refusal import BadInput, TooLarge
from games.shows.show import Show
from games.views.roles import show_view
from jobs.worker import Task
from models.shows.library import Shows
from models.shows.saving import keep_upload

Kind = Literal["pictures", "fonts", "sounds", "music"]

_LONGEST_SIDE: Final = 3840
_MOST_PIXELS: Final = 8200 * 6200  # a phone's photograph
_SOUND_STARTS: Final = {b"RIFF": ".wav", b"OggS": ".ogg", b"fLaC": ".flac", b"ID3": ".mp3", b"\xff": ".mp3"}
_FONT_STARTS: Final = {b"\0\1\0\0": ".ttf", b"true": ".ttf", b"ttcf": ".ttf", b"OTTO": ".otf"}


def upload(_: Task, data: Path, file: Path, kind: Kind, called: str) -> dict[str, Any]:
    from show_configs.pictures import MOST_BYTES

    if kind != "music" and file.stat().st_size > MOST_BYTES:
        raise TooLarge("too_large", f"That file is over {MOST_BYTES >> 20} MB. Only music may be larger.")
    content, ending = {"pictures": _picture, "fonts": _font}.get(kind, _sound)(file.read_bytes())
    return {"name": keep_upload(Shows(data), content, called, ending)}


def _ending(content: bytes, starts: dict[bytes, str]) -> str:
    """By what the file holds, since its name may be wrong."""
    return next((ending for start, ending in starts.items() if content.startswith(start)), "")


def _picture(content: bytes) -> tuple[bytes, str]:
    from show_configs.pictures import BadPicture, load_picture

    try:
        image = load_picture(content, (_LONGEST_SIDE, _LONGEST_SIDE), most_pixels=_MOST_PIXELS)
    except BadPicture as error:
        raise BadInput("bad_picture", str(error)) from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    written, solid = io.BytesIO(), not any(image.getchannel("A").histogram()[:255])
    if solid:
        image.convert("RGB").save(written, "JPEG", quality=93, subsampling=0)
    else:
        image.save(written, "WEBP", quality=93)
    return written.getvalue(), ".jpg" if solid else ".webp"


def _font(content: bytes) -> tuple[bytes, str]:
    from display.art.typeset import from_bytes

    with suppress(ValueError):
        if (ending := _ending(content, _FONT_STARTS)) and from_bytes(content):
            return content, ending
    fix = "Unzip it first." if content.startswith(b"PK") else "Choose a .ttf or .otf file."
    raise BadInput("bad_font", f"That is not a font that the board can use. {fix}")


def _sound(content: bytes) -> tuple[bytes, str]:
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    import pygame

    pygame.mixer.init()
    with suppress(pygame.error):
        if (ending := _ending(content, _SOUND_STARTS)) and pygame.mixer.Sound(file=io.BytesIO(content)).get_length():
            return content, ending
    raise BadInput("bad_sound", "That sound cannot be played. Save it as WAV, MP3, OGG or FLAC.")


def hear(task: Task, show: Show, name: Any, data: Path) -> dict[str, Any]:
    from display.audio.instruments import RATE
    from display.sound import samples
    from display.themes import from_disk, look_named

    look = from_disk(data)(*look_named(show_view(show)))
    sound = samples(look, name)
    with wave.open(str(task.folder / "sound.wav"), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(sound[: 20 * RATE].tobytes())
    return {"file": "sound.wav"}
