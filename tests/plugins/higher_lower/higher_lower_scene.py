"""Higher or Lower on the board: the row of cards, and the count of right calls."""

from display.art.lettering import headline
from display.scenes.boxes import REST
from display.scenes.grid import grid
from display.scenes.scene import Scene


def draw(build, box):
    above, below = box.rows(REST, 140)
    grid(build, above)
    [streak] = build.now.round["figures"]
    words = f"{streak['label']}: {streak['text']}".upper()
    build.put("streak", headline(words, 70, below.width - 60), below.x, below.y)


def scenes(now):
    return [Scene("higher_lower", draw)]
