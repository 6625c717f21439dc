"""Whether video can be made here. PyAV is large, so it is installed only by those who want it."""

from importlib.util import find_spec

from games.refusal import Refusal
from models.extras import how_to_install


def install_hint() -> str | None:
    """What to do, if PyAV is missing."""
    return None if find_spec("av") else f"Video needs the “video” extra. {how_to_install('video')}"


def need_video() -> None:
    if hint := install_hint():
        raise Refusal("no_video", hint)
