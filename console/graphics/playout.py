"""Puts graphics up and takes them down: when the operator says, and when their segment or their time comes."""

from contextlib import suppress
from typing import Final, NamedTuple

from typing_extensions import TypedDict

from console.live.show import DEFAULT_SHOW, LiveShow
from games.engine.entries import Entry
from games.engine.episode import GAME_KINDS, Episode
from games.graphics.showing import Showing, graphic_entry, place_of
from games.graphics.ties import Due, in_turn, lasts_the_segment
from games.graphics.types import WHOLE_EPISODE, Content, GraphicType, name_of
from games.refusal import NotFound, NotSaved, Refusal
from models.episodes.log import Log, history, lines_of
from models.shows.graphics import Graphic, stored_graphics

BY_ITSELF: Final = "the graphics list"
_MISSED: Final = 2000  # One that was this late, with nothing in its way, was tied only afterwards.
_STALE: Final = 10 * 60_000  # Nothing is added to a closed episode that has been left this long.
_HIDING: Final = {"blackout": "The board is blacked out", "test_card": "The test card is on the board"}


class Button(TypedDict):
    id: int
    key: int | None
    name: str


class _Waiting(NamedTuple):
    at: int
    graphic_id: int


class Playout:
    def __init__(self, live: LiveShow) -> None:
        self._live = live
        self.reload()

    def reload(self) -> None:
        self.reread()
        self._segment: str | None = None
        self._before: Showing = ()
        self._waiting: list[_Waiting] = []
        self._looked = 0
        if log := self._live.on_air.log:
            self._recall(log)

    def _recall(self, log: Log) -> None:
        """What was waiting when the server stopped follows from the log. Time has run on since, except on hold."""
        if any(each.segment for each in self.of_show(self.show_on_air)):
            with self._live.database.read() as connection:
                lines = lines_of(connection, log.id)
            mode: str = log.episode.start.get("output", "live")
            for line, episode in history(lines):
                entry = episode.entry
                self._pass_time(line.at, covered=mode != "live")
                if entry["kind"] == "graphic" and entry["segment"]:
                    self._waiting = [each for each in self._waiting if each.graphic_id != entry["id"]]
                elif line.by != BY_ITSELF and not any(up["seconds"] for up in self._before):
                    self._waiting = [each for each in self._waiting if each.at > line.at - _MISSED]
                mode = entry["mode"] if entry["kind"] == "output" else mode
                self._schedule(entry, episode, line.at)
        self._segment, self._before = log.episode.game.segment, log.episode.graphics
        self._pass_time(self._live.on_air.clock.now(), covered=self._live.output["mode"] != "live")
        if log.episode.game.finished and self._looked - log.last.at > _STALE:
            self._waiting = []

    def reread(self) -> None:
        with self._live.database.read() as connection:
            self.listed = stored_graphics(connection)

    def find(self, graphic_id: int) -> Graphic:
        for graphic in self.listed:
            if graphic.id == graphic_id:
                return graphic
        raise NotFound("no_such_graphic", "There is no such graphic. It may have been removed.")

    @property
    def show_on_air(self) -> str:
        log = self._live.on_air.log
        return log.info.show_name if log else DEFAULT_SHOW

    def of_show(self, show: str) -> list[Graphic]:
        return [graphic for graphic in self.listed if graphic.show == show]

    def buttons(self) -> list[Button]:
        """The console's buttons for the show on air, in the order of their keys."""
        graphics = sorted(self.of_show(self.show_on_air), key=lambda graphic: graphic.key or 99)
        return [{"id": each.id, "key": each.key, "name": name_of(each.content())} for each in graphics]

    def put_up(self, graphic: Content, by: str) -> None:
        """One that is up already stays as it is, so a second press does not start the credits again."""
        live = self._live
        live.check(None)
        if hidden := _HIDING.get(live.output["mode"]):
            raise Refusal("graphic_hidden", f"{hidden}, so nobody would see that graphic.")
        if not any({**up, **graphic, "segment": up["segment"]} == up for up in live.graphics):
            live.enter_graphic(graphic_entry(graphic, live.on_air.clock.now()), by)

    def take_down(self, kind: GraphicType, by: str) -> None:
        if any(up["type"] == kind for up in self._live.graphics):
            self._live.enter_graphic({"kind": "graphic_off", "type": kind}, by)

    def follow(self, entry: Entry, episode: Episode) -> None:
        if self._schedule(entry, episode, self._live.on_air.clock.now()):
            with suppress(NotSaved):  # The next beat tries again, and warns.
                self.keep_time()

    def _schedule(self, entry: Entry, episode: Episode, now: int) -> bool:
        """Returns whether the entry began a segment."""
        before, self._before = self._before, episode.graphics
        kind, game = entry["kind"], episode.game
        if kind not in GAME_KINDS or (kind != "start" and game.segment == self._segment and not game.struck):
            return False
        self._segment = game.segment
        listed = [] if game.struck else self.of_show(self.show_on_air)
        # A segment's own graphic may have borrowed the place of one that lasts the whole episode.
        vacated = {up["type"] for up in before if up["segment"]} - {up["type"] for up in episode.graphics}
        due = [
            Due(each.after if kind == "start" else 0, each.content(each.id))
            for each in listed
            if each.segment == WHOLE_EPISODE
            and (kind == "start" or (each.type in vacated and lasts_the_segment(each.content())))
        ]
        tied = [Due(each.after, each.content(each.id)) for each in listed if each.segment == game.segment]
        due += [Due(0, each.graphic) for each in tied if lasts_the_segment(each.graphic)] if kind == "undo" else tied
        self._looked = now
        whole = {each.id for each in listed if each.segment == WHOLE_EPISODE and kind != "start"}
        self._waiting = [waiting for waiting in self._waiting if waiting.graphic_id in whole]
        self._waiting += [_Waiting(now + after * 1000, graphic["id"]) for after, graphic in in_turn(due)]
        return True

    def _pass_time(self, now: int, covered: bool) -> None:
        if covered:
            self._waiting = [each._replace(at=each.at + now - self._looked) for each in self._waiting]
        self._looked = now

    def keep_time(self) -> None:
        """Call this often. While the game is covered or a replay is on, what is due waits."""
        live = self._live
        now, covered = live.on_air.clock.now(), live.output["mode"] != "live" or bool(live.replay)
        self._pass_time(now, covered)
        if not covered:
            for waiting in sorted(self._waiting, key=lambda each: each.at):
                if waiting.at <= now:
                    self._bring_up(waiting, now)
        for up in live.graphics:
            if up["seconds"] and _ends(up["began"], up["seconds"]) <= now:
                self.take_down(up["type"], BY_ITSELF)

    def _bring_up(self, waiting: _Waiting, now: int) -> None:
        for graphic in (each for each in self.listed if each.id == waiting.graphic_id and each.segment):
            in_its_place = (up for up in self._live.graphics if place_of(up["type"]) == place_of(graphic.type))
            if any(_ends(up["began"], up["seconds"]) > now for up in in_its_place):
                return  # That one is given its full time.
            self.put_up(graphic.content(graphic.id, graphic.segment), BY_ITSELF)
        self._waiting.remove(waiting)


def _ends(began: int, seconds: int) -> int:
    return began + seconds * 1000
