"""Higher or Lower on the board: the row of cards, and the count of right calls."""

from display.art.lettering import headline
from display.scenes.builder import MIDDLE, Builder
from display.scenes.grid import lay_grid


def shots(now):
    build = Builder("higher_lower", now)
    build.header()
    lay_grid(build, MIDDLE, 470, 1728, 600, {})
    [streak] = now.round["figures"]
    build.put("streak", headline(f"{streak['label']}: {streak['text']}".upper(), 80, 1400), MIDDLE, 900)
    return [build.shot]
