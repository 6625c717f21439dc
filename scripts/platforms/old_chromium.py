"""Browser sources in Chromium 102, which is just older than the 103 of OBS 28 to 30.

PySide6 6.4.3 holds it. That is installed once, in the user's cache folder, and needs Python 3.11.
"""

import base64
import json
import subprocess
import sys
import venv
from contextlib import closing
from pathlib import Path

from platformdirs import user_cache_path

from tests.outputs.sources import compare_layouts, link
from tests.servers import Server, eventually

PACKAGE = "PySide6==6.4.3"


def _qt_python():
    folder = user_cache_path("paycards", appauthor=False) / "chromium-102"
    python, ready = folder / "bin/python", folder / "ready"
    if not ready.exists():
        if sys.version_info[:2] != (3, 11):
            raise RuntimeError(f"{PACKAGE} needs Python 3.11.")
        venv.create(folder, clear=True, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", PACKAGE], check=True)
        ready.touch()
    return python


class OldChromium:
    def __init__(self):
        command = [_qt_python(), "-I", Path(__file__).with_name("qt_browser.py")]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )

    def ask(self, order, *details):
        print(json.dumps([order, *details]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def open(self, link, size):
        page = Page(self, self.ask("open", link, *size))
        eventually(lambda: page.evaluate("Boolean(document.querySelector('canvas'))"))
        assert "Chrome/102." in page.evaluate("navigator.userAgent")
        return page

    def close(self):
        self._process.kill()
        self._process.communicate()


class Page:
    """As much of Playwright's page as `tests.outputs.sources` uses."""

    def __init__(self, browser, number):
        self._browser, self._number = browser, number

    def evaluate(self, script):
        return json.loads(self._browser.ask("evaluate", self._number, f"JSON.stringify({script})") or "null")

    def screenshot(self, omit_background):
        assert omit_background
        return base64.b64decode(self._browser.ask("screenshot", self._number))


def _drifts(page):
    step = "document.querySelector('canvas').dataset.step ?? ''"
    eventually(lambda: page.evaluate(step))
    first = page.screenshot(omit_background=True)
    eventually(lambda: page.screenshot(omit_background=True) != first)


def run(folder):
    with closing(OldChromium()) as browser, closing(Server(folder / "data").start()) as server:
        _drifts(browser.open(link(server, "full"), (320, 180)))
        worst = compare_layouts(server, browser.open, shrink=1)
        assert browser.ask("errors") == []
    return f"the stage moves; of every layout at full size, the worst patch differs from pygame's by {worst} of 255"
