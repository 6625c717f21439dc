"""The path of every change: check, commit, and only then show.

The server is one thread, and nothing between a check and its broadcast yields, so changes never interleave.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from typing import Any, Final, cast

import gevent
from sqlalchemy import Connection

from console.live.screens import Screens
from console.web.access import Caller
from console.web.once import revision
from games.engine.entries import Entry
from games.engine.episode import Episode
from games.engine.suspense import HELD
from games.graphics.showing import Showing, after_entry, aged
from games.programme.timing import Timing
from games.refusal import NotSaved, Refusal
from games.shows.show import Show
from games.views.posters import POSTER_TITLES
from games.views.roles import LIVE, Views, standby
from games.views.types import OutputView, State
from models.database.guarded import GuardedDatabase
from models.database.settings import save_setting, setting
from models.episodes.on_air import ExtraWrite, NewEpisode, OnAir
from models.shows.library import Shows

Listener = Callable[[Entry, Episode], None]

DEFAULT_SHOW: Final = "pay-cards"


class LiveShow:
    def __init__(self, on_air: OnAir, database: GuardedDatabase, shows: Shows, screens: Screens) -> None:
        self.on_air = on_air
        self.database = database
        self.shows = shows
        self.screens = screens
        self.listeners: list[Listener] = []  # told of each new entry on air, once it has been sent to the screens
        self.replay: State | None = None  # a past moment that the audience's screens show in place of the game
        self.with_walk_in: Callable[[State], State] = lambda state: state
        self._replay_covered = False
        self._unsaved: list[tuple[Entry | None, str, int]] = []  # changes of output, by whom and when
        self._views: Views | None = None
        self._ticking = False
        self.reload()

    def reload(self) -> None:
        """Reads the output's settings from the disk, and sends every screen the episode on air."""
        with self.database.read() as connection:
            self.output: OutputView = LIVE | setting(connection, "output", {})
        self.replay, self._unsaved = None, []
        self._unlogged: Showing = ()  # graphics from before the first episode, when there is no log
        self.screens.drop(lambda caller: caller.role == "seat")
        self.publish()

    # What each role sees

    @property
    def graphics(self) -> Showing:
        log = self.on_air.log
        showing = log.episode.graphics if log else self._unlogged
        for entry, _, _ in self._unsaved:
            showing = after_entry(showing, entry) if entry else showing
        return showing

    def state(self, caller: Caller) -> State:
        state = self.with_walk_in(self._state(caller))
        if (self.replay and caller.role == "screen") or not (self._unlogged or "graphics" in state):
            return state
        return aged({**state, "graphics": list(self.graphics)}, self.on_air.clock.now())

    def _state(self, caller: Caller) -> State:
        seq, output, views = self.on_air.seq, self.output, self._views
        if self.replay:
            mode = output["mode"] if self._replay_covered or output["mode"] == "blackout" else "live"
            output = _in_mode(output, {"mode": mode, "replay": True})
            if caller.role == "screen":
                return {**self.replay, "seq": seq, "output": output}
        if views is None:
            return standby(
                Show.model_construct(title="Pay Cards", rounds=()), seq, output
            )  # until the walk-in is added
        if caller.seat is not None:
            state = views.seat(caller.seat)
        elif caller.role == "operator":
            state = {**views.operator(), "revision": self.revision()}
        else:
            state = views.host() if caller.role == "host" else views.public
        if state["stage"] == "break" and (timing := self.timing()):
            state = timing.counted_down(state)
        return {**state, "legal": [], "buttons": [], "output": output} if self.replay else state

    def revision(self) -> str:
        """Of what a ruling or a corrected name depends on. A player's move leaves it alone."""
        log = self.on_air.current()
        game = log.episode.game
        rounds = [(played.id, played.deal) for played in game.booked]
        return revision(log.first.hash, log.info.voice.names, rounds, game.adjustments, game.winner, game.finished)

    def timing(self) -> Timing | None:
        """The programme clock, as it stands now."""
        log = self.on_air.log
        return log.timing.until(self.on_air.clock.now()) if log else None

    def held_for(self) -> int:
        """How many milliseconds the audience has still to wait for a held pick's card."""
        log = self.on_air.log
        return max(0, log.played_at + HELD - self.on_air.clock.now()) if log and log.episode.change.held else 0

    def publish(self) -> None:
        log = self.on_air.log
        self._views = Views(log.episode, log.info, self.on_air.seq, self.output) if log else None
        self._count_down()  # First, or a second that ends during the broadcast would never be sent.
        self.screens.broadcast("state", self.state)

    def _count_down(self) -> None:
        """In a break, the state is sent again as each second passes."""
        timing = self.timing() if self._in_break and not self._ticking else None
        if timing and timing.next_tick:
            self._ticking = True
            gevent.spawn_later((timing.next_tick - timing.at + 1) / 1000, self._tick)

    def _tick(self) -> None:
        self._ticking = False
        if self._in_break:
            self.publish()

    @property
    def _in_break(self) -> bool:
        return self.on_air.log is not None and self.on_air.log.episode.game.stage == "break"

    # Changes

    def check(self, at: int | None) -> None:
        """Whether the game may be changed by someone who last saw `at`."""
        if self.replay:
            raise Refusal("replay_on_air", "A replay is on the board. Return to live first.")
        if at is not None and at != self.on_air.seq:
            raise Refusal("stale", "The game had already moved on, so that press was ignored.")

    def start(self, new: NewEpisode, by: str, also: ExtraWrite | None = None) -> None:
        """The game goes on the board, unless it is blacked out."""
        self.check(None)
        self.save_output()
        was = self.output["mode"]
        output = self.output if was == "blackout" else _in_mode(self.output, {"mode": "live"})

        def save(connection: Connection, episode_id: int) -> None:
            save_setting(connection, "output", output)
            if also:
                also(connection, episode_id)

        self.on_air.start(new._replace(output=output["mode"]), by, save)
        self.output, self._unlogged = output, ()
        self.screens.drop(lambda caller: caller.role == "seat")
        uncovered: list[Entry] = [_entry_for(output)] if output["mode"] != was else []
        self._announce(*uncovered, self.on_air.current().episode.start)

    def enter(self, entry: Entry, by: str, also: ExtraWrite | None = None) -> None:
        """Adds an entry to the log on air. One that is not part of the game carries its plain words in `text`."""
        self.save_output()
        self.on_air.enter(entry, by, also)
        self._announce(entry)

    def enter_graphic(self, entry: Entry, by: str) -> None:
        if self.on_air.log:
            self.enter(entry, by)
        else:
            self._unlogged = after_entry(self._unlogged, entry)
            self.publish()

    def set_output(self, changes: dict[str, Any], by: str) -> None:
        """Hold and Blackout must always work, so this one change is shown even if it cannot be saved yet."""
        before, self.output = self.output, _in_mode(self.output, changes)
        self._replay_covered |= "mode" in changes
        entry = _entry_for(self.output)
        changed = entry != _entry_for(before)
        logged = entry if self.on_air.log and changed else None
        if changed:
            self._unlogged = after_entry(self._unlogged, entry)
        self._unsaved.append((logged, by, self.on_air.clock.now()))
        with suppress(NotSaved), self.database.hurried():
            self.save_output()
        self._announce(*([logged] if logged else []))

    def save_output(self) -> None:
        """Saves the changes of output that are waiting, each at the time when it was shown."""
        while self._unsaved:
            entry, by, at = self._unsaved[0]
            if entry:
                self.on_air.enter(entry, by, lambda connection, _: save_setting(connection, "output", self.output), at)
            else:
                with self.database.write() as connection:
                    save_setting(connection, "output", self.output)
            del self._unsaved[0]

    def show_replay(self, view: State | None) -> None:
        """A pickup is usually shot during a hold, so a replay goes over the cover that was up before it began."""
        self._replay_covered &= self.replay is not None
        self.replay = view
        self.publish()

    def refresh(self, by: str) -> None:
        """Call this after a change to the roster or the championship."""
        self.on_air.refresh(by)
        self.publish()

    def _announce(self, *entries: Entry) -> None:
        self.publish()
        for entry, listener in product(entries, self.listeners):
            try:
                listener(entry, self.on_air.current().episode)
            except Exception:
                # The move is saved and shown. Nothing that follows from it may turn it into a failure.
                logging.getLogger(__name__).exception("Something that follows a move failed")


def _in_mode(output: OutputView, changes: dict[str, Any]) -> OutputView:
    changed = cast(OutputView, {**output, **changes})
    if changed["mode"] != "hall_of_fame":
        changed.pop("fame", None)
    if changed["mode"] not in POSTER_TITLES:
        changed.pop("poster", None)
    return changed


def _entry_for(output: OutputView) -> Entry:
    if "fame" in output:
        return {"kind": "output", "mode": output["mode"], "fame": output["fame"]}
    if "poster" in output:
        return {"kind": "output", "mode": output["mode"], "poster": output["poster"]}
    return {"kind": "output", "mode": output["mode"]}
