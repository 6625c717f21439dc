"""A monitor's cable is pulled and put back. The desktop is a stand-in, which moves a window as Windows does."""

import pygame
import pytest

from display.outputs.monitors import Placed

LAPTOP, PROJECTOR, PODIUM = (0, 0), (1920, 0), (3840, 0)


class Desktop:
    """It is also the one window on it."""

    def __init__(self, monkeypatch, monitors):
        self.monitors = monitors
        monkeypatch.setattr(pygame.display, "get_num_displays", lambda: len(self.monitors))
        monkeypatch.setattr(pygame, "Window", self.open)

    def open(self, title, size, position, fullscreen_desktop, **_):
        self.position, self.full = position, fullscreen_desktop
        return self

    @property
    def position(self):
        return self.on if self.full else (self.on[0] + 300, 200)

    @position.setter
    def position(self, centred):
        self.on = self.monitors[centred[0] - pygame.WINDOWPOS_CENTERED]

    def set_fullscreen(self, desktop):
        self.full = True

    def set_windowed(self):
        self.full = False

    def becomes(self, placed, *monitors):
        self.monitors = monitors
        placed.follow_monitors()  # It hears of the monitor first, and is moved a moment later.
        self.on = self.on if self.on in monitors else LAPTOP
        placed.follow_monitors()
        return self.on, self.full


@pytest.mark.parametrize("others", [(), (PODIUM,)])
def test_the_board_keeps_off_the_console_while_its_monitor_is_away_and_goes_back(monkeypatch, others):
    desktop = Desktop(monkeypatch, (LAPTOP, PROJECTOR, *others))
    placed = Placed("Board", (1280, 720), 1, fills=True)
    for _ in range(2):
        assert desktop.becomes(placed, LAPTOP, *others) == (LAPTOP, False)
        assert desktop.becomes(placed, LAPTOP, PROJECTOR, *others) == (PROJECTOR, True)


def test_another_monitors_cable_leaves_the_board_alone(monkeypatch):
    desktop = Desktop(monkeypatch, (LAPTOP, PODIUM, PROJECTOR))
    placed = Placed("Board", (1280, 720), 2, fills=True)
    assert desktop.becomes(placed, LAPTOP, PROJECTOR) == (PROJECTOR, True)
    assert desktop.becomes(placed, LAPTOP, PODIUM, PROJECTOR) == (PROJECTOR, True)


def test_a_board_that_was_made_a_window_stays_one(monkeypatch):
    desktop = Desktop(monkeypatch, (LAPTOP, PROJECTOR))
    placed = Placed("Board", (1280, 720), 1, fills=True)
    placed.fill(False)
    desktop.becomes(placed, LAPTOP)
    assert desktop.becomes(placed, LAPTOP, PROJECTOR) == (LAPTOP, False)
