"""What every layout does with a scene, and the pieces that they share."""

from dataclasses import replace
from random import Random

from display.art import panels
from display.art.lettering import label
from display.art.line_up import test_card
from display.art.own.logo import wordmark
from display.art.typeset import direction_of
from display.audio.music import bed_for
from display.graphics.covers import cover_scene
from display.graphics.overlays import Places, add_overlays, around_the_game, bug_at
from display.pieces import Layer, Piece, Shot
from display.scenes import scenes_for
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.scene import Held, Scene, Situation, seat_colour
from games.engine.suspense import FLIP, SAVOURED
from games.views.types import State

WIDE, SQUARE, TALL = (1920, 1080), (1600, 1200), (1080, 1920)
MARK_WIDTH = 230  # The room that a rehearsal's mark takes.


class Layout:
    """Places a scene's parts on a stage. The stage is centred on the screen, as large as fits."""

    stage = WIDE
    has_set = True  # False where a camera's picture is behind the pieces, in place of the painted stage.

    def __init__(self, size: tuple[int, int], seat: int = 0) -> None:
        """`size` is the screen's, in pixels. Only a podium has use for `seat`."""

    @property
    def screen(self) -> Box:
        return Box.between(0, 0, *self.stage)

    @property
    def safe(self) -> Box:
        """The middle 90%, which no television crops."""
        return self.screen.inset(self.stage[0] / 20, self.stage[1] / 20)

    def shots(self, now: Situation) -> list[Shot]:
        """The pictures that a view calls for, in order. The board settles on the last."""
        mode = now.view["output"]["mode"]
        if mode == "blackout":
            return [Shot("blackout", self.blackout())]
        if mode == "test_card":
            build = self._builder(now, Scene("test_card", self.test_card))
            build.enter("cut")
            self.test_card(build, self.screen)
            return [Shot("test_card", list(build.pieces.values()))]
        if now.cover:
            return [self._shot(now, cover_scene(now, now.cover))]
        shots = [self._shot(now, scene) for scene in scenes_for(now)]
        if now.cues and now.before and was_held(now.before, now.view):
            return [*self._held_pick(now, now.before), replace(shots[-1], fanfare=None)]
        return shots

    def _held_pick(self, now: Situation, before: State) -> list[Shot]:
        """The build-up is drawn from the view before the pick, so it cannot depend on the card."""
        change = now.view["change"]
        assert change and change["slot"]
        slot, before = change["slot"], {**before, "graphics": now.view.get("graphics", [])}

        def shot(card: str | None) -> Shot:
            earlier = replace(now, view=before, before=None, cues=(), held=Held(slot, card))
            return self._shot(earlier, scenes_for(earlier)[-1])

        card = now.view["board"][slot - 1]["card"]
        reveal = replace(shot(card), fanfare=now.fanfare or "miss", hold=SAVOURED / 1000)
        if "held" not in change:  # The operator has cut the wait short.
            return [reveal]
        return [replace(shot(None), opens_with="build_up", lasts=(change["held"] - FLIP) / 1000), reveal]

    def arrange(self, build: Builder) -> None:
        """Draws `build.scene`."""
        raise NotImplementedError

    def places(self, now: Situation) -> Places:
        """For the show's own graphics."""
        return around_the_game(now, bug_at(self.safe.right, self.safe.top + 34), self.safe.rows(64, REST)[1])

    def blackout(self) -> list[Piece]:
        return []

    def test_card(self, build: Builder, box: Box) -> None:
        card = test_card(build.now.view["show"]["title"])
        build.put("card", card.zoomed(min(1, box.width / 1400)), box.x, box.y, Layer.LIGHT)
        mark(build, self.safe.right - 16, self.safe.top + 36)

    def _builder(self, now: Situation, scene: Scene) -> Builder:
        return Builder(now, scene, self.screen, scene.name, over_camera=not self.has_set)

    def _shot(self, now: Situation, scene: Scene) -> Shot:
        build = self._builder(now, scene)
        self.arrange(build)
        add_overlays(build, self.places(now))
        fanfare = None if scene.quiet else now.fanfare
        sweep = Piece("sweep", panels.sweep(), 0, self.screen.y, Layer.SWEEP, hidden=not self.has_set)
        return Shot(
            scene.name, list(build.pieces.values()), fanfare, hold=scene.hold, bed=bed_for(now.view), sweep=sweep
        )


def was_held(before: State, view: State) -> bool:
    """Whether `view` is the very pick that `before` was one card away for."""
    bonus, now = (each["round"] and each["round"].get("bonus") for each in (before, view))
    if not (bonus and now and before["output"]["mode"] == "live"):
        return False
    return any(card["amount"] for card in bonus.get("one_away", [])) and now["picks_used"] == bonus["picks_used"] + 1


def add_flights(build: Builder) -> None:
    if build.scene.flights:
        build.scene.flights(build)


def mark(build: Builder, right: float, y: float) -> None:
    """Says that this is a rehearsal, if it is."""
    if build.now.rehearsal:
        art = panels.tag(build.now.word("rehearsal").upper(), 21, MARK_WIDTH, "stop")
        build.add(Piece("rehearsal", art, right - MARK_WIDTH / 2, y, Layer.MARK, "cut", hidden=build.hidden))


def confetti(build: Builder, box: Box, count: int = 64) -> None:
    """It falls through the box, when a win has just happened."""
    if not (build.scene.confetti and (build.now.cues or "poster" in build.now.view["output"])):
        return
    chance, colours = Random(5), ("gold", "text", *map(seat_colour, build.scene.lit[:1]), "gold")
    for number in range(count):
        art = panels.confetto(colours[number % len(colours)], number % 3 * 50)
        x, delay = chance.uniform(box.left + 40, box.right - 40), chance.uniform(0.9, 2.6)
        build.enter("flutter", delay)
        build.put(f"confetti/{number}", art, x, box.foot + 40, Layer.AIR, start=(x, box.top - 30))


def header(build: Builder, box: Box, rim: float = 1, corner: float = 0) -> None:
    """The show, the caption and the round, and a rehearsal's mark. A high box has the caption on a line of its own.

    So much of the top right `corner` is left clear.
    """
    now, build = build.now, build.grouped("header")
    view = now.view
    current = None if now.cover or view["stage"] in ("winner", "closing") else view["round"]
    two_lines = box.height > 100
    top, foot = box.rows(68, REST, gap=10) if two_lines else (box, box)
    top = Box.between(top.left, top.top, top.right - corner, top.foot)
    mark(build, top.right, top.y)
    if now.rehearsal:
        top, _ = top.columns(REST, MARK_WIDTH, gap=14)
    title = current["title"] if current else ""
    if current and current["name"] not in ("", title, view["show"]["title"]):
        title += f" · {current['name']}"
    # The caption takes its direction from the show's language, not from the name that starts it.
    caption = direction_of(now.word("meet")) + view["caption"] if view["caption"] and not now.cover else ""
    if build.scene.name in ("meet", "recap") and build.over_camera:  # No headline says so.
        caption = now.word(build.scene.name)
    if not (title or caption or two_lines):  # A bar with nothing to say would look broken.
        return
    build.enter("drop" if box.y < 500 else "rise")
    build.panel("panel", top, rim=rim)
    side = min(390, (top.width - 90) / 2 if two_lines else top.width * 0.25)
    build.put("logo", wordmark(view["show"]["title"], side - 30, min(50, top.height - 12)), top.left + 26, top.y)
    roomy = top.height > 60
    words = label(title.upper(), 19 if roomy else 17, side, "gold", "right", tracking=40, wrap=14 if roomy else 0)
    build.put("round", words, top.right - 32, top.y)
    if two_lines:
        build.panel("caption/panel", foot, "gold")
        build.put("caption", label(caption, 36, foot.width - 80, wrap=22), foot.x, foot.y)
    else:
        words = label(caption, 27 if roomy else 23, top.width - 2 * side - 130, wrap=16 if roomy else 0)
        build.put("caption", words, top.x, top.y)
