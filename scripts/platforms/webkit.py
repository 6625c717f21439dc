"""The host's, players', judge's and operator's pages in WebKit, which is Safari's engine.

It needs Debian's webkit2gtk-driver. Set PAYCARDS_SHOTS to a folder to keep a picture of each phase.
"""

import os
import socket
from contextlib import closing, suppress
from pathlib import Path

import requests
from PIL import ImageGrab

from tests.display.test_window import Desktop
from tests.episodes import NAMES
from tests.live.operating import links
from tests.live.test_every_page import FAULTS, FINGER, control, host_sights, phases
from tests.servers import Server, eventually

SIZES = {"host": (1024, 700), "seat": (390, 750), "judge": (1024, 700), "console": (1024, 700)}
_BROWSER = {"binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "")), "args": ["--automation"]}
_NOTE_ERRORS = """window.errors = [];
window.onerror = window.onunhandledrejection = (error) => errors.push(String(error.reason ?? error));"""
_SUITS = """return [...document.querySelectorAll(".suit")]
  .every((each) => getComputedStyle(each).webkitMaskImage.includes(".svg"))"""
_SPILLS = """return [...document.querySelectorAll(".player")]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => `${each.innerText} spills out of its box`)"""
_FIND = "return [...document.querySelectorAll(arguments[0])].find((each) => each.textContent.includes(arguments[1]))"


class WebKit:
    """One browser, by way of WebDriver."""

    def __init__(self, desktop, corner):
        self.screen, self._corner = desktop.name, corner  # A window that is covered is not drawn.
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        quiet = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1", "no_proxy": "*"}
        desktop.start("sh", "-c", f"exec WebKitWebDriver --host=127.0.0.1 --port={port} 2>/dev/null", **quiet)
        self._http, self._url = requests.Session(), f"http://127.0.0.1:{port}"
        self._http.trust_env = False
        eventually(self._is_ready)
        session = self.ask("POST", "/session", capabilities={"alwaysMatch": {"webkitgtk:browserOptions": _BROWSER}})
        self._url += f"/session/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def _is_ready(self):
        with suppress(requests.ConnectionError):
            return self.ask("GET", "/status")["ready"]

    def ask(self, method, path, **body):
        answer = self._http.request(method, self._url + path, json=body if method == "POST" else None, timeout=120)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def run(self, script, *arguments):
        return self.ask("POST", "/execute/sync", script=script, args=arguments)

    def open(self, link, size):
        self.ask("POST", "/url", url=link)
        self.run(_NOTE_ERRORS)
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.ask("POST", "/window/rect", **self._corner, width=size[0] + frame[0], height=size[1] + frame[1])

    def shows(self, state):
        eventually(lambda: self.run(f"return Boolean(document.querySelector('[data-seq=\"{state['seq']}\"]'))"))

    def faults(self, things, least):
        found = self.run(f"return ({FAULTS})(arguments[0])", [things, least, False])
        found += self.run("return errors") + self.run(_SPILLS)
        return found if self.run(_SUITS) else [*found, "A suit has no shape"]

    def press(self, selector, text):
        [element] = self.run(_FIND, selector, text).values()
        self.ask("POST", f"/element/{element}/click")

    def close(self):
        self.ask("DELETE", "")


def _walk(server, pages, show, seats, count):
    server.begin(*NAMES[:seats], show=show, rehearsal=True)
    found, keys, seat, pressed = [], links(server), None, 0
    for role, name in {"host": "host", "judge": "judge", "console": "operator"}.items():
        pages[role].open(keys[name]["url"], SIZES[role])
    for number, state in enumerate(phases(server, count)):
        if seat is None or state["turn"] not in (None, seat):
            seat = state["turn"] or 0
            pages["seat"].open(keys[f"seat{seat}"]["url"], SIZES["seat"])
        own = [
            control(move, state, "seat") for move in server.get("/api/state", key=keys[f"seat{seat}"]["key"])["legal"]
        ]
        wanted = {
            "host": (host_sights(state), 18),
            "seat": (own, FINGER),
            "judge": ([], 0),
            "console": ([control(move, state, "console") for move in state["legal"]], FINGER),
        }
        for role, page in pages.items():
            page.shows(state)
            found += [f"{show}, {state['stage']}, {role}: {fault}" for fault in page.faults(*wanted[role])]
        if folder := os.environ.get("PAYCARDS_SHOTS"):
            ImageGrab.grab(xdisplay=pages["host"].screen).save(Path(folder, f"{show}-{number}.png"), compress_level=1)
        if own:
            pages["seat"].press(*own[0])
            eventually(lambda: server.state()["seq"] > state["seq"])  # noqa: B023 - it is called at once
            server.move("undo", **({"cards": "same"} if server.state()["desk"]["undo_turns_card"] else {}))
            pressed += 1
    assert not found, "\n".join(found)
    server.rule("abandon")
    return pressed


def run(folder):
    with closing(Desktop((2100, 1700))) as desktop, closing(Server(folder / "data").start()) as server:
        pages = {role: WebKit(desktop, {"x": at % 2 * 1050, "y": at // 2 * 850}) for at, role in enumerate(SIZES)}
        try:
            pressed = _walk(server, pages, "pay-cards", 2, 16) + _walk(server, pages, "play-or-pay", 3, 6)
            width = pages["seat"].run("return innerWidth")
        finally:
            for page in pages.values():
                page.close()
    tried = f"22 phases of both games on four pages, and {pressed} moves from a phone {width} wide"
    return f"WebKitGTK {pages['host'].version}: {tried}"
