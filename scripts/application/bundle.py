"""python -m scripts.application.bundle FOLDER puts the application in FOLDER/Pay Cards, by way of PyInstaller."""

import io
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import PyInstaller.__main__
import resvg_py
from PIL import Image

from scripts.environment import ROOT

NAME = "Pay Cards"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
# What is loaded by its name, or keeps files beside its code, where PyInstaller cannot see that for itself.
FONTS = [each.partition("=")[0].replace("-", "_") for each in PROJECT["project"]["dependencies"] if "fontpkg" in each]
WHOLE = [*FONTS, "anyascii", "apiflask", "chardet", "fpdf", "uharfbuzz", "wakepy"]
BY_NAME = ["engineio.async_drivers.gevent", "simple_websocket", "websocket"]
# NDI has a licence of its own. The others come only with the tests.
LEFT_OUT = ["cyndilib", "hypothesis", "mypy", "playwright", "psutil", "pytest", "tkinter"]


def _own_files():
    """What the wheel holds."""
    for name in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["only-include"]:
        found = (ROOT / name).rglob("*") if (ROOT / name).is_dir() else [ROOT / name]
        yield from (file.relative_to(ROOT) for file in found if file.is_file() and "__pycache__" not in file.parts)


def _options(scratch):
    for file in _own_files():
        is_revision = file.parts[0] == "migrations"  # Alembic reads these as files.
        if file.suffix == ".py":
            yield f"--hidden-import={'.'.join(file.with_suffix('').parts).removesuffix('.__init__')}"
        if file.suffix != ".py" or is_revision:
            yield f"--add-data={ROOT / file}:{file.parent}"
    yield from (f"--collect-all={package}" for package in WHOLE)
    yield from (f"--hidden-import={module}" for module in BY_NAME)
    yield from (f"--exclude-module={module}" for module in LEFT_OUT)
    # These hold each library's licence.
    yield from ("--recursive-copy-metadata=paycards", "--copy-metadata=av")
    if sys.platform == "win32":
        emblem = resvg_py.svg_to_bytes(svg_path=str(ROOT / "console/static/emblem.svg"), width=256, height=256)
        Image.open(io.BytesIO(emblem)).save(scratch / "icon.ico")
        yield f"--icon={scratch / 'icon.ico'}"


def bundle(folder):
    with tempfile.TemporaryDirectory() as scratch:
        places = [f"--distpath={folder}", f"--workpath={scratch}", f"--specpath={scratch}", f"--paths={ROOT}"]
        manner = [f"--name={NAME}", "--noconfirm", "--noupx", "--log-level=WARN", "--python-option=X utf8"]
        PyInstaller.__main__.run(
            [str(ROOT / "scripts/application/start.py"), *places, *manner, *_options(Path(scratch))]
        )
    built = folder / NAME
    for note in built.glob("_internal/*.dist-info/direct_url.json"):  # It names the builder's own folder.
        note.unlink()
    shutil.copy(ROOT / "docs/licences.md", built / "Licences.txt")
    if sys.platform == "linux":  # Elsewhere, a double click on the program gives it a window.
        (built / "scripts").mkdir()
        for starter in ("Start on Linux.sh", "scripts/start.sh"):
            shutil.copy(ROOT / starter, built / starter)
    print(f"Built {built}. Copy the whole folder. Read Licences.txt before you pass it on.")


if __name__ == "__main__":
    bundle(Path(sys.argv[1]).resolve())
