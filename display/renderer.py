"""The board as a function of views and a time. The window, screenshots and video all draw through this class."""

import math
from operator import attrgetter
from typing import Any, cast

import pygame

from display.art.kit import Art, Kit
from display.art.panels import sweep
from display.art.store import PictureStore
from display.audio.music import Play
from display.compositor import Compositor
from display.layouts import layout_for
from display.motion.drift import Drift
from display.motion.effects import Sprite
from display.motion.timeline import Timeline
from display.pieces import Shot, Sound
from display.scenes.scene import Situation
from display.themes import LoadLook, Look, Read, look_named, no_files, shipped
from games.engine.suspense import FLIP
from games.graphics.showing import cover_among
from games.graphics.types import GraphicView
from games.views.layouts import LAYOUTS, LayoutName
from games.views.roles import as_shown
from games.views.types import ChangeView, State
from games.wording.board_words import BOARD_WORDS

# Any move changes one of these. A corrected name or a press of Hold changes none, so it fires no cue again.
_GAME = ("stage", "round", "turn", "board", "change")
_FADERS = dict.fromkeys(("volume", "muted", "music", "effects"))


class Renderer:
    """Times are seconds on any clock that only goes forward.

    `backdrop` is "stage" (which on the full board gives way to the console's key colour), a colour such as
    "#00b140", or "transparent", which draws straight alpha. Without it, the layout has its own. `seat` is a podium's,
    counted from 0. `pictures` reads those that a view names, by paths such as "logos/acme.png".
    """

    def __init__(
        self,
        size: tuple[int, int],
        load_look: LoadLook,
        backdrop: str | None = None,
        test_card: bool = False,
        layout: LayoutName = "full",
        seat: int = 0,
        pictures: Read = no_files,
    ) -> None:
        backdrop = backdrop or LAYOUTS[layout].backdrop
        self.size, self.layout, self.seat = size, layout, seat
        self.look = shipped()
        self._load_look, self._asked_backdrop, self._test_card = load_look, backdrop, test_card
        self._backdrop, self._pictures = backdrop, pictures
        self._still_at = math.inf
        self._view: State | None = None
        self._before_held: State | None = None
        self._reveals_at = -math.inf  # When a held pick begins to turn.
        self._timeline = Timeline()
        self._layout = layout_for(layout, size, seat)
        self._use_look(self.look, self._is_flat(backdrop))
        self._timeline.settle(self._layout.shots(Situation(_before_any_view(test_card)))[-1])
        self._to_order: list[Art] = []
        self._last_live: list[Sprite] = []

    def show(self, view: State, at: float, settled: bool = False) -> None:
        """A view arrived at time `at`. The first one, and any that is `settled`, shows at rest and in silence."""
        before, view = self._view, as_shown(view)
        if self._test_card or (before and _picture_of(before) == _picture_of(view) and self._has_look_of(view)):
            self._view = view
            if before and not self._test_card and _overlay_of(before) != _overlay_of(view):
                amend = self._timeline.amend if _graphics_of(before) == _graphics_of(view) else self._timeline.rearrange
                self._to_order += amend(self._layout.shots(Situation(view))[-1], at)
            return
        # Back from a replay, the live game's last move is not animated again.
        settled = settled or bool(before and before["output"]["replay"] and not view["output"]["replay"])
        moved = before is not None and (_episode_of(before) != _episode_of(view) or _game_of(before) != _game_of(view))
        change, mode = view["change"], view["output"]["mode"]
        audible = moved and mode == "live" and change is not None and _is_performed(change)
        same = before is not None and _episode_of(before) == _episode_of(view)
        cues = change["cues"] if change and audible and not settled else ()
        cover = _cover_of(view)
        if before and cover and cover != _cover_of(before):
            audible, cues = True, ["cover"]
        earlier = before if same else None
        if before and same and _is_revealed_early(before, view):
            if at >= self._reveals_at:  # The press came as the card was turning anyway.
                self._view = view
                return
            earlier = self._before_held
        elif change and "held" in change and cues:
            self._before_held, self._reveals_at = earlier, at + (change["held"] - FLIP) / 1000
        else:
            self._reveals_at = -math.inf
        shots = self._layout.shots(Situation(view, earlier, cues))
        self._view = view
        self._set_stage(view)
        cut = mode in ("blackout", "test_card") or (before and before["output"]["mode"] == "test_card")
        self._still_at = math.inf
        if settled or before is None or cut:
            self._settle(shots, at)
            return
        if at > self._timeline.settles_at:  # Whatever no frame has asked for by now will never be seen.
            self._to_order = []
        if not same:
            self._timeline.clear()  # Not even a fade may show the last episode's names or money.
            self._last_live = []
        self._to_order += self._timeline.play(shots, at, rewind=not audible)

    def _settle(self, shots: list[Shot], at: float) -> None:
        """Credits are never at rest, so they are taken up where they have got to."""
        assert self._view
        cover = cover_among(self._view.get("graphics", ()))
        if cover and cover["type"] == "credits":
            self._timeline.clear()
            self._to_order = self._timeline.play(shots, at - cover.get("age", 0) / 1000, rewind=True)
            self._still_at = at
        else:
            self._to_order = self._timeline.settle(shots[-1])
            self._timeline.music.call_off(at)
            self._timeline.music.change(shots[-1].bed, at)

    def draw(self, surface: pygame.Surface, t: float) -> None:
        """Draws the whole of frame `t`."""
        self._paint(surface, self._frame(t), whole=True)

    def update(self, surface: pygame.Surface, t: float, live: bool = False) -> list[pygame.Rect]:
        """Brings the surface last drawn on up to frame `t`. Returns the areas that changed: none for a still frame.

        While things move, a `live` frame waits for no painting. A piece whose art is not ready stays as it was.
        """
        return self._paint(surface, self._frame(t, live), whole=False)

    def sprites(self, t: float) -> list[Sprite]:
        """Frame `t` as pictures to lay over the backdrop, from the back to the front."""
        return self._timeline.sprites(t)

    def changed(self, t: float) -> bool:
        """Whether frame `t` differs from the one last drawn."""
        return not self._compositor.shows(self._frame(t), self._backdrop)

    @property
    def settles_at(self) -> float:
        """From this time nothing moves until another view comes, but for the stage's own `drift`."""
        return self._timeline.settles_at

    def take_sounds(self, until: float = math.inf) -> list[Sound]:
        """The sounds that start by `until`, each given once. A later view may call off those that are not yet due."""
        return self._timeline.take_sounds(until)

    @property
    def sounds_to_come(self) -> list[Sound]:
        """Those that have not been taken yet."""
        return self._timeline.sounds

    def music(self, since: float) -> list[Play]:
        """The beds that play from then on, as far as is known."""
        return self._timeline.music.plays(since, self._timeline.sounds) if self.look.theme.style.music else []

    @property
    def drift(self) -> Drift | None:
        """The stage's own movement, if it has any. It is not among the `sprites`, and never settles."""
        seen = self._backdrop == "stage" and self.layout != "camera" and self._timeline.scene != "test_card"
        return self._drift if seen and self.look.theme.style.movement else None

    @property
    def kit(self) -> Kit:
        """What the sprites' art is painted with. A view can change it."""
        return self._store.kit

    @property
    def backdrop(self) -> str:
        """What is behind the sprites now: "stage", a colour or "transparent"."""
        return self._backdrop

    def surface(self) -> pygame.Surface:
        """A new surface of the right size and kind to draw on."""
        return pygame.Surface(self.size, pygame.SRCALPHA if self._asked_backdrop == "transparent" else 0, 32)

    def still(self) -> pygame.Surface:
        """The settled picture."""
        surface = self.surface()
        self.draw(surface, self._still_at)
        return surface

    def _frame(self, t: float, live: bool = False) -> list[Sprite]:
        """A still picture is taken at no time at all, and so has none of the stage's movement."""
        sprites, drift = self._timeline.sprites(t), self.drift
        if live:
            self._last_live = sprites = self._ready(sprites) if t < self.settles_at else sprites
        return drift.among(sprites, t) if drift and t < math.inf else sprites

    def _ready(self, sprites: list[Sprite]) -> list[Sprite]:
        late = {sprite.id: sprite.art for sprite in sprites if not self._store.is_ready(sprite.art)}
        if not late:
            return sprites
        self._to_order += late.values()
        as_they_were = [sprite for sprite in self._last_live if sprite.id in late]
        return sorted(
            [*as_they_were, *(each for each in sprites if each.id not in late)], key=attrgetter("layer", "id")
        )

    def _paint(self, surface: pygame.Surface, frame: list[Sprite], whole: bool) -> list[pygame.Rect]:
        areas = self._compositor.paint(surface, frame, self._backdrop, whole)
        # Painting starts after the frame is drawn, so that it cannot delay a move's first frame.
        if self._to_order:
            self._store.picture(sweep())  # Any view may need it in its first frame.
            self._store.order(self._to_order)
            self._to_order = []
        return areas

    def _has_look_of(self, view: State) -> bool:
        return self._load_look(*look_named(view["show"])) == self.look

    def _set_stage(self, view: State) -> None:
        backdrop, output = self._asked_backdrop, view["output"]
        if backdrop == "stage" and self.layout == "full":
            backdrop = output["key_colour"] or backdrop
        look, flat = self._load_look(*look_named(view["show"])), self._is_flat(backdrop)
        if look != self.look or flat != self._store.kit.flat:
            self._store.cancel()
            self._use_look(look, flat)
        # On a keyed output, a blackout takes the graphics away and leaves the camera's picture.
        if output["mode"] == "blackout" and backdrop == "stage":
            backdrop = "#000000"
        self._backdrop = backdrop

    def _is_flat(self, backdrop: str) -> bool:
        """Whether soft light would fall on a key colour. The camera layout has a solid stage of its own."""
        return backdrop.startswith("#") and self.layout != "camera"

    def _use_look(self, look: Look, flat: bool) -> None:
        self.look = look
        self._store = PictureStore(Kit(look, self.size, flat, self._layout.stage, self._pictures))
        self._compositor, self._drift = Compositor(self._store), Drift(self._store.kit)


def _before_any_view(test_card: bool) -> State:
    """As much of a view as standby and the test card need."""
    show = {"title": "Pay Cards", "words": {"standby": BOARD_WORDS["board_standby"]}}
    output = {"mode": "test_card" if test_card else "standby"}
    return cast(State, {"show": show, "output": output, "stage": "standby", "episode": None, "players": []})


def _is_performed(change: ChangeView) -> bool:
    """Most rulings are quiet corrections, but Time and To be continued are moments of the programme."""
    return change["kind"] in ("start", "move", "redo") or bool(change["cues"])


def _episode_of(view: State) -> object:
    episode = view["episode"]
    return episode and (episode["id"], episode["rehearsal"], len(view["players"]), view["output"]["replay"])


def _is_revealed_early(before: State, view: State) -> bool:
    was, change = before["change"], view["change"]
    return bool(was and change and "held" in was and "held" not in change and {**change, "held": was["held"]} == was)


def _game_of(view: State) -> list[object]:
    return [cast(dict[str, Any], view)[key] for key in _GAME]


def _picture_of(view: State) -> object:
    """All that a scene depends on. The graphics that go over it, and a countdown, change without disturbing it."""
    output = {**view["output"], **_FADERS}
    return {**view, "seq": 0, "graphics": _cover_of(view), "countdown": "countdown" in view, "output": output}


def _overlay_of(view: State) -> object:
    return _graphics_of(view), view.get("countdown")


def _graphics_of(view: State) -> list[GraphicView]:
    return [{**graphic, "age": 0} for graphic in view.get("graphics", ())]


def _cover_of(view: State) -> GraphicView | None:
    return cover_among(_graphics_of(view))
