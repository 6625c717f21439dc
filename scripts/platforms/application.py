"""Builds the self-contained application, moves it, and runs a whole show on it with no Python in reach."""

import os
import shutil
import subprocess
import sys

from scripts.environment import ROOT
from scripts.platforms import wine
from scripts.platforms.whole_show import whole_show

BUNDLE = ("-m", "scripts.application.bundle")


def _moved(folder):
    moved = (folder / "built/Pay Cards").rename(folder / "Mes jeux (copie)")
    return moved, sum(file.stat().st_size for file in moved.rglob("*") if not file.is_symlink()) >> 20


def on_linux(folder):
    subprocess.run([sys.executable, *BUNDLE, folder / "built"], cwd=ROOT, check=True)
    moved, size = _moved(folder)
    env = {"HOME": os.environ["HOME"], "PATH": "/nowhere"}
    return f"{size} MB; {whole_show([moved / 'Pay Cards'], folder, env)}"


def on_windows(folder):
    assert wine.python(*BUNDLE, wine.on_windows(folder / "built")) == 0
    moved, size = _moved(folder)
    shutil.copy(wine.PYTHON / "ucrtbase.dll", moved)  # Windows has this itself. Wine 8's has too little in it.
    # Wine 8 refuses a socket's keep-alive options, which Python does not offer on an older Windows.
    older = ["reg", "add", r"HKCU\Software\Wine\AppDefaults\Pay Cards.exe", "/v", "Version", "/d", "win81", "/f"]
    subprocess.run(["wine", *older], env=wine.environment(), stdout=subprocess.DEVNULL, check=True)
    return f"{size} MB; {whole_show(['wine', moved / 'Pay Cards.exe'], folder, wine.environment(with_python=False))}"
