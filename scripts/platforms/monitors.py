"""The board on two monitors: one plugged in late, and then moved from the Screens page.

It needs root, and Debian's xserver-xorg-video-dummy, whose monitors can be plugged in, though not pulled out.
"""

import subprocess
from contextlib import ExitStack, closing

from PIL import ImageGrab
from playwright.sync_api import expect

from display.renderer import Renderer
from display.themes import from_disk
from scripts.platforms.reach import devices
from tests.display.test_window import Desktop
from tests.outputs.sources import as_image, difference
from tests.servers import Server, eventually

LAPTOP, PROJECTOR = (0, 0, 1024, 768), (1024, 0, 1824, 600)
PLUG_IN = "--output DUMMY1 --mode 800x600 --right-of DUMMY0"
CONFIGURATION = """
Section "ServerFlags"
  Option "AutoAddDevices" "false"
  Option "AutoAddGPU" "false"
EndSection
Section "Device"
  Identifier "dummy"
  Driver "dummy"
  VideoRam 64000
EndSection
"""


def _fills(desktop, place, view):
    board = Renderer((place[2] - place[0], place[3] - place[1]), from_disk())
    board.show(view, 0)
    seen = ImageGrab.grab(place, xdisplay=desktop.name).convert("RGBA")
    return difference(seen, as_image(board.still())) < 8


def run(folder):
    (folder / "xorg.conf").write_text(CONFIGURATION)
    xorg = ["Xorg", "-config", folder / "xorg.conf", "-logfile", folder / "xorg.log", "-sharevts", "-novtswitch"]
    with closing(Desktop(x_server=xorg)) as desktop, closing(Server(folder / "data").start(env=desktop.env)) as server:

        def xrandr(options):
            subprocess.run(["xrandr", *options.split()], env=desktop.env, stdout=subprocess.DEVNULL, check=True)

        def board_fills(place):
            eventually(lambda: _fills(desktop, place, view), 30)

        xrandr("--output DUMMY0 --mode 1024x768 --primary")
        xrandr("--addmode DUMMY1 800x600")
        server.post("/api/output", {"mode": "test_card"})  # It has no motion.
        view = server.state("screen")
        with devices() as visit, ExitStack() as stack:
            page = visit(f"{server.url}/signin?key={server.key()}", (1366, 768))
            page.goto(f"{server.url}/screens")

            def choose(place):
                page.get_by_role("button", name="Move or close it").click()
                page.get_by_role("button", name=place).click()

            stack.callback(server.ask, "DELETE", "/api/board")
            server.ask("PUT", "/api/board", {})  # as `run` opens it, before the projector is plugged in
            expect(page.locator("#board-state")).to_have_text("Open")
            assert not _fills(desktop, LAPTOP, view)
            # It counts as plugged in only once it has been used and then looked for.
            for options in (PLUG_IN, "--output DUMMY1 --off", "--query", PLUG_IN):
                xrandr(options)
            board_fills(PROJECTOR)
            choose("Fill monitor 1")
            board_fills(LAPTOP)
            choose("Fill monitor 2")
            board_fills(PROJECTOR)
            choose("Close the board")
            expect(page.locator("#board-state")).to_have_text("Closed")
    return "it filled a monitor that was plugged in later, and was moved and closed from the page"
