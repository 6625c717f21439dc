"""The parts of Pay Cards that are installed only by those who want them."""

from importlib.metadata import distribution
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import url2pathname

import orjson

from games.refusal import Refusal


def how_to_install(extras: str) -> str:
    # Pay Cards is not on PyPI, but its installer has recorded where it came from.
    source = urlsplit(orjson.loads(distribution("paycards").read_text("direct_url.json") or "{}").get("url", ""))
    project = url2pathname(source.path) if source.scheme == "file" else "PATH-TO-PAY-CARDS"
    return (
        f'Close Pay Cards and run: uv tool install --reinstall "{project}[{extras}]" '
        f'(or, in its own environment: pip install "{project}[{extras}]").'
    )


def video_hint() -> str | None:
    """What to do, if PyAV is missing."""
    return None if find_spec("av") else f"Video needs the “video” extra. {how_to_install('video')}"


def need_video() -> None:
    if hint := video_hint():
        raise Refusal("no_video", hint)
