"""Whether video can be made here. PyAV is large, so it is installed only by those who want it."""

from importlib.metadata import distribution
from importlib.util import find_spec
from urllib.parse import urlsplit
from urllib.request import url2pathname

import orjson

from games.refusal import Refusal


def install_hint() -> str | None:
    """What to do, if PyAV is missing."""
    if find_spec("av"):
        return None
    # Pay Cards is not on PyPI, but its installer has recorded where it came from.
    source = urlsplit(orjson.loads(distribution("paycards").read_text("direct_url.json") or "{}").get("url", ""))
    project = url2pathname(source.path) if source.scheme == "file" else "PATH-TO-PAY-CARDS"
    return (
        f'Video needs the “video” extra. Close Pay Cards and run: uv tool install --reinstall "{project}[video]" '
        f'(or, in its own environment: pip install "{project}[video]").'
    )


def need_video() -> None:
    if hint := install_hint():
        raise Refusal("no_video", hint)
