"""While the game waits: a break's bumper, the recap after it, and the close of a match that is to be continued."""

from functools import partial

from display.art.lettering import figure
from display.scenes.blocks import block, column, fit, fitted, row, scaled
from display.scenes.boxes import REST, Box, spread
from display.scenes.builder import Builder
from display.scenes.rankings import ranking, under_title
from display.scenes.scene import Scene, Situation
from display.scenes.titles import logo_banner, nothing, show_logo, title
from games.shows.plan import length_text


def bumper(now: Situation) -> Scene:
    words, mark, counted = now.word("break").upper(), show_logo(900), "countdown" in now.view
    clock = _countdown(480, 236) if counted else None
    wide, narrow = title(1560, 150, words), title(900, 330, words, lines=2)
    whole = fitted(
        column(scaled(mark, 0.86), wide, clock, gap=26),
        column(mark, narrow, clock),
        row(mark, column(narrow, clock)),
        most=1.1,
    )

    def banner(build: Builder, box: Box) -> None:
        logo_banner(now, words)(build, box)
        if counted:
            fit(build, Box(box.right - 165, box.y + 6, 270, box.height - 40), _countdown(420, 250, framed=False))

    return Scene("break", whole, header=False, cards=nothing, banner=banner)


@block
def _countdown(build: Builder, box: Box, framed: bool = True) -> None:
    """Each digit has its own place, so that the figure stands still. It goes at zero, in case the break runs over."""
    if not (seconds := build.now.view["countdown"]):
        return
    _, panel = box.rows(24, REST, gap=0)
    build.enter("rise", 0.4)
    if framed:
        build.panel("countdown", panel, "gold")
    build.tag("back_in", build.now.word("back_in"), box.x, panel.top, 24 if framed else 30, box.width - 80)
    minutes, past = length_text(seconds).split(":")
    pitch = min(96, 340 / (len(minutes) + 2))
    *left, _, tens, units = spread(len(minutes) + 3, pitch, box.x)
    places = [*(x + pitch / 4 for x in left), tens - pitch, tens - pitch / 4, units - pitch / 4]
    for number, (digit, x) in enumerate(zip(reversed(f"{minutes}:{past}"), reversed(places), strict=True)):
        build.put(f"digit{number}", figure(digit, pitch * 1.1, pitch * 2), x, panel.y + 6)


def recap(now: Situation) -> Scene:
    """It has no banner, so that the strip shows the scores."""
    return Scene("recap", partial(_scores, "recap"), header=False, cards=ranking)


def continued(now: Situation) -> Scene:
    banner = logo_banner(now, now.word("continued"))
    return Scene("continued", partial(_scores, "continued"), header=False, cards=ranking, banner=banner)


def _scores(key: str, build: Builder, box: Box) -> None:
    """The scores under a headline, with the logo where few players leave room for it."""
    count = len(build.now.players)
    height = 200 + 190 * count
    if count <= (3 if box.aspect > 1 else 6):
        if box.aspect > 2.2:
            place, box = box.columns(520, REST)
        else:
            box = box.sized(box.width, min(box.height, height + 640))
            place, box = box.rows(REST, min(box.height * 0.7, height), gap=0)
        fit(build, place, show_logo(760, delay=0.5), most=1)
    under_title(key, ranking, height)(build, box)
