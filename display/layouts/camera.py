"""The game under three clear windows, through which a mixer shows the players' and the host's cameras."""

from dataclasses import replace

from display.art import windows
from display.art.kit import Art
from display.art.line_up import colour_bars
from display.graphics.overlays import Places, bug_at, make_room, room_for_bug
from display.layouts.full import whole_scene
from display.layouts.layout import Layout, add_flights, confetti, header, mark
from display.pieces import Layer, Piece
from display.scenes.boxes import REST, Box
from display.scenes.builder import Builder
from display.scenes.scene import Situation, seat_colour
from display.scenes.seats import SLIM_HEIGHT, is_lit, line_height, seats
from games.views.layouts import CAMERA_WINDOWS

HEADER = Box.between(92, 44, 1828, 96)
UNDER_WINDOWS = Box.between(92, 455, 1828, 1034)
_BOXES = [Box.between(at.left, at.top, at.left + at.width, at.top + at.height) for at in CAMERA_WINDOWS]
_SEATS = (0, None, 1)  # Who is in each window, when two play.


def _is_covered(now: Situation) -> bool:
    """What covers the game covers the cameras too."""
    return now.view["output"]["mode"] != "live" or now.view["stage"] == "break"


class Camera(Layout):
    def arrange(self, build: Builder) -> None:
        scene, places = build.scene, self.places(build.now)
        self._set(build)
        if _is_covered(build.now):
            for number, hole in enumerate(self._holes):
                build.add(self._on_set(f"set/{number}", windows.cover(hole)))
            whole_scene(build, self.safe, places)
            return
        self._frames(build)
        header(build, HEADER, 0.6, room_for_bug(build.now))  # A full shadow would fall on the windows.
        build.area = Box.between(0, UNDER_WINDOWS.top - 10, *self.stage)
        if scene.game:
            line, rest = UNDER_WINDOWS.rows(line_height(build), REST, gap=12)
            scene.game(*make_room(build, rest, places, (1420, 380)))
            (scene.line or seats)(replace(build, hidden=bool(build.now.graphic("lower_third"))), line)
        else:
            box = Box.between(96, 464, 1824, 1026)
            scene.whole(*make_room(build, box, places, (1600, box.height)))
        add_flights(build)
        confetti(build, self.screen)

    def places(self, now: Situation) -> Places:
        """A lower third takes the place of the scores, right under the faces."""
        if _is_covered(now):
            return super().places(now)
        third, _, rest = UNDER_WINDOWS.rows(SLIM_HEIGHT, 50, REST, gap=0)
        return Places(bug_at(HEADER.right, HEADER.y - 6, HEADER.height + 4), third, rest.columns(REST, 292)[1])

    def blackout(self) -> list[Piece]:
        return [self._on_set("black", windows.black())]

    def test_card(self, build: Builder, box: Box) -> None:
        """Each window, with its place and size written under it."""
        self._set(build)
        self._frames(build)
        names, bars = UNDER_WINDOWS.rows(120, REST)
        for number, (window, place) in enumerate(zip(CAMERA_WINDOWS, names.columns(REST, REST, REST), strict=True)):
            where = f"x {window.left}, y {window.top}, {window.width} × {window.height}"
            build.panel(f"{number}/panel", place)
            build.caps(f"{number}/title", window.title, place.x, place.y - 22, 26, 480, "gold")
            build.caps(f"{number}/place", where, place.x, place.y + 24, 22, 480, "text")
        build.put("bars", colour_bars(bars.width, bars.height), bars.x, bars.y, Layer.PANEL)
        mark(build, HEADER.right, HEADER.y)

    @property
    def _holes(self) -> tuple[windows.Hole, ...]:
        return tuple((box.x - self.screen.x, box.y - self.screen.y, box.width, box.height) for box in _BOXES)

    def _on_set(self, name: str, art: Art) -> Piece:
        return Piece(name, art, self.screen.x, self.screen.y, Layer.SET, "cut")

    def _set(self, build: Builder) -> None:
        build.add(self._on_set("set", windows.stage_with_holes(self._holes)))

    def _frames(self, build: Builder) -> None:
        two = len(build.now.players) == 2
        for number, (box, seat) in enumerate(zip(_BOXES, _SEATS, strict=True)):
            colour, lit = "gold" if seat is None else "light", False
            if two and seat is not None:
                colour, lit = seat_colour(seat), is_lit(build, seat)
            art = windows.window_frame(box.width, box.height, colour, lit)
            build.add(Piece(f"window/{number}", art, box.x, box.y, Layer.PANEL, "cut"))
