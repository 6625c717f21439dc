"""The real `paycards display` against a real server. The window is watched on a virtual X screen."""

import os
import socket
import subprocess
import sys

import numpy as np
import pygame
import pytest
from PIL import Image, ImageGrab

from display.renderer import Renderer
from display.themes import SHIPPED, from_disk
from tests.display.gallery import hold_the_stage_still, pixels
from tests.servers import KEY, eventually, paycards

SIZE = (640, 360)


def picture_of(view, data=None, backdrop="stage"):
    renderer = Renderer(SIZE, from_disk(data), backdrop)
    if view:
        renderer.show(view, 0)
    return pixels(renderer.still())


class Desktop:
    """A virtual screen with a window manager, and no sound device."""

    def __init__(self, size=SIZE, x_server=None):
        x_server = x_server or ["Xvfb", "-screen", "0", "{}x{}x24".format(*size)]
        command = [*x_server, "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        self.processes = [subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)]
        self.name = ":" + self.processes[0].stdout.readline().strip()
        self.env = {**os.environ, "DISPLAY": self.name, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "absent"}
        self.start("openbox")
        eventually(lambda: self.xdotool("get_num_desktops"))

    def start(self, *command, **env):
        self.processes.append(subprocess.Popen(command, env=self.env | env, stderr=subprocess.PIPE, text=True))
        return self.processes[-1]

    def board(self, *options, key=KEY):
        return self.start(sys.executable, "-m", "cli", "display", *map(str, options), PAYCARDS_KEY=key)

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env=self.env, capture_output=True, text=True).stdout.strip()

    def picture(self):
        return ImageGrab.grab(xdisplay=self.name).tobytes()

    def comes_to_show(self, picture):
        eventually(lambda: self.picture() == picture)

    def comes_to_move_over(self, picture):
        """The stage's lights cover only a little of it."""
        still = np.frombuffer(picture, np.uint8)
        eventually(lambda: 0 < (np.frombuffer(self.picture(), np.uint8) != still).mean() < 0.05)

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.communicate()


@pytest.fixture
def desktop():
    yield (opened := Desktop())
    opened.close()


@pytest.mark.desktop
def test_the_board_waits_for_the_server_follows_it_holds_its_picture_and_rejoins(desktop, server):
    hold_the_stage_still(server.data)
    server.begin("Zoë O'Neil", "李明")
    server.play(lambda state: state["stage"] == "play")
    server.kill()
    board = desktop.board("--server", server.url, "--data", server.data, key="")
    desktop.comes_to_move_over(picture_of(None))
    server.start()
    desktop.comes_to_show(picture_of(server.state("screen")))
    server.play(lambda state: state["players"][1]["hand"])
    desktop.comes_to_show(held := picture_of(server.state("screen")))

    server.kill()
    desktop.xdotool("key", "Escape", "q", "space", "Return", "f")
    # The first complaint was before the server started.
    said = [board.stderr.readline() for _ in range(3)]
    assert ["silent" in said[0], "keeps trying" in said[1], "keeps trying" in said[2]] == [True] * 3
    assert desktop.picture() == held
    server.start()
    server.play(lambda state: state["stage"] == "result")
    desktop.comes_to_show(last := picture_of(server.state("screen")))

    # The operator clicks another window.
    window = desktop.xdotool("getactivewindow")
    other = desktop.board("--test-card", "--size", "160x120", "--server", server.url)
    eventually(lambda: desktop.xdotool("getactivewindow") not in ("", window))
    top = SIZE[0] * 3 * 60
    assert desktop.picture()[:top] == last[:top]
    other.terminate()
    assert other.wait() != 0
    desktop.comes_to_show(last)

    desktop.xdotool("windowactivate", "--sync", window, "key", "F11")
    eventually(lambda: desktop.picture() != last)
    desktop.xdotool("key", "F11")
    desktop.comes_to_show(last)
    desktop.xdotool("key", "ctrl+q")
    assert board.wait(30) == 0
    assert "silent" not in board.stderr.read()


@pytest.mark.desktop
def test_a_monitor_that_is_not_there_gets_one_line(desktop):
    board = desktop.board("--monitor", 3)
    assert board.wait(30) == 1
    assert board.stderr.read() == "Error: There is no monitor 3. This machine has: 0.\n"


def test_a_screenshot_is_the_settled_picture_in_the_servers_own_theme(servers, tmp_path):
    data, file = tmp_path / "data", tmp_path / "board.png"
    for folder in ("themes/ours", "shows", "logos"):
        (data / folder).mkdir(parents=True)
    (data / "themes/ours/theme.toml").write_text('[pictures]\nbackdrop = "our stage.png"')
    Image.new("RGB", (16, 9), "#402010").save(data / "themes/ours/our stage.png")
    Image.new("RGB", (16, 9), "#ff00ff").save(data / "logos/ours.png")
    show = (SHIPPED.parent / "pay-cards.toml").read_text(encoding="utf-8")
    own = show.replace('theme = "modern"', 'theme = "ours"\nlogo = "ours.png"')
    (data / "shows/ours.toml").write_text(own, encoding="utf-8")
    server = servers(data=data)
    server.begin("Ada", "Grace", show="ours")
    server.play(lambda state: state["players"][1]["hand"])
    ran = paycards("display", "--server", server.url, "--size", "640x360", "--screenshot", file)
    assert (ran.returncode, ran.stderr) == (0, "")
    saved = pygame.image.load(file)
    assert saved.get_at((0, 0))[:3] == (64, 32, 16)
    assert pixels(saved) == picture_of(server.state("screen"), data)

    camera = ("display", "--server", server.url, "--size", "480x270", "--layout", "camera", "--screenshot")
    for name, options, window in (
        ("a.png", ("--backdrop", "transparent"), (0, 0, 0, 0)),
        ("a.bmp", (), (0, 177, 64, 255)),
    ):
        assert paycards(*camera, tmp_path / name, *options).returncode == 0
        saved = pygame.image.load(tmp_path / name)
        assert (saved.get_at((240, 60)), saved.get_at((0, 0))) == (window, (64, 32, 16, 255))

    refused = paycards("display", "--server", server.url, "--screenshot", tmp_path / "no.png", key="not-the-key")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "refused the key" in refused.stderr


def test_a_screenshot_with_no_server_gets_one_line(tmp_path):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}"
        ran = paycards("display", "--server", url, "--screenshot", tmp_path / "no.png")
    assert (ran.returncode, ran.stderr) == (1, f"Error: No Pay Cards server answers at {url}.\n")
    assert not (tmp_path / "no.png").exists()
