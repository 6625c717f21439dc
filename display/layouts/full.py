"""The whole game on one screen, whatever its shape."""

from display.graphics.overlays import Places, make_room, room_for_bug
from display.layouts.layout import SQUARE, TALL, WIDE, Layout, add_flights, confetti, header, mark
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder


def least_room(box: Box) -> tuple[float, float]:
    """The smallest box of this kind that every scene can fill at its usual size."""
    return (1324, 892) if box.aspect > 1 else (972, 1200)


def whole_scene(build: Builder, safe: Box, places: Places) -> None:
    now, box = build.now, safe
    if build.scene.header:
        top, box = safe.rows(68 if safe.aspect > 1 else 170, REST, gap=12 if safe.aspect > 1.6 else 20)
        header(build, top, corner=room_for_bug(now))
    elif now.rehearsal or now.graphic("bug"):
        top, box = safe.rows(72 if now.graphic("bug") else 50, REST, gap=0)
        mark(build, top.right - room_for_bug(now), top.y)
    build.scene.whole(*make_room(build, box, places, least_room(box)))
    add_flights(build)


class Full(Layout):
    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        aspect = size[0] / size[1]
        self.stage = WIDE if aspect > 1.54 else SQUARE if aspect > 0.87 else TALL

    def arrange(self, build: Builder) -> None:
        whole_scene(build, self.safe, self.places(build.now))
        confetti(build, self.screen)


class Portrait(Full):
    """The tall stage, even on a wide screen."""

    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        self.stage = TALL
