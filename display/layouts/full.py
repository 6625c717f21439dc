"""The whole game on one screen, whatever its shape."""

from display.layouts.layout import SQUARE, TALL, WIDE, Layout, add_flights, confetti, header, mark
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder


def whole_scene(build: Builder, safe: Box) -> None:
    box = safe
    if build.scene.header:
        top, box = safe.rows(68 if safe.aspect > 1 else 170, REST, gap=12 if safe.aspect > 1.6 else 20)
        header(build, top)
    elif build.now.rehearsal:
        top, box = safe.rows(50, REST, gap=0)
        mark(build, top.right, top.y)
    build.scene.whole(build, box)
    add_flights(build)


class Full(Layout):
    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        aspect = size[0] / size[1]
        self.stage = WIDE if aspect > 1.54 else SQUARE if aspect > 0.87 else TALL

    def arrange(self, build: Builder) -> None:
        whole_scene(build, self.safe)
        confetti(build, self.screen)


class Portrait(Full):
    """The tall stage, even on a wide screen."""

    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        self.stage = TALL
