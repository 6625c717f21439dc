"""Sets up the test tools and a browser if need be, and runs the tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, become, prepare

sys.path.insert(0, str(ROOT))
from tests.browsers import HEADLESS_SHELL, chromium

DESKTOP = {"Xvfb": "xvfb", "openbox": "openbox", "xdotool": "xdotool"}


def install_from_apt(packages):
    """Only as root, as in a container: this script never asks for a password."""
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        print(f"Installing {', '.join(packages)} for the tests.", flush=True)
        quiet = {"stdout": subprocess.DEVNULL, "env": {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}}
        subprocess.call(["apt-get", "update", "-qq"], **quiet)
        subprocess.call(["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages], **quiet)


def desktop_missing():
    return [package for program, package in DESKTOP.items() if not shutil.which(program)]


os.chdir(ROOT)
# The tests start hundreds of processes, and containers often set this, which has each compile the product afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
prepare("test")
install_from_apt(desktop_missing())
install_from_apt([] if shutil.which(HEADLESS_SHELL) else [HEADLESS_SHELL])
if not chromium() and subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
    sys.exit("No browser could be installed. Install Chrome or Chromium, or set PAYCARDS_BROWSER to one.")
arguments = sys.argv[1:] or ["-q", "-n", "3", "--dist", "worksteal"]
# In CI a missing tool is a failure.
if (sys.platform != "linux" or desktop_missing()) and not os.environ.get("CI"):
    print(
        "Leaving out the tests of the board's real window, which need Linux with Xvfb, openbox and xdotool.", flush=True
    )
    arguments += ["-m", "not desktop"]
become("-m", "pytest", *arguments)
