"""The path of every change: check, commit, and only then show.

The server is one thread, and nothing between a check and its broadcast yields, so changes never interleave.
"""

import logging
from collections.abc import Callable
from typing import Any, Final, cast

from sqlalchemy import Connection

from console.live.screens import Screens
from console.web.access import Caller
from games.engine.entries import Entry
from games.engine.episode import Episode
from games.refusal import Refusal
from games.shows.show import Show
from games.views.roles import LIVE, Views, standby
from games.views.types import OutputView, State
from models.database.settings import save_setting, setting
from models.episodes.on_air import ExtraWrite, NewEpisode, OnAir
from models.shows.library import Shows

Listener = Callable[[Entry, Episode], None]

DEFAULT_SHOW: Final = "pay-cards"


class LiveShow:
    def __init__(self, on_air: OnAir, shows: Shows, screens: Screens) -> None:
        self.on_air = on_air
        self.database = on_air.database
        self.shows = shows
        self.screens = screens
        self.listeners: list[Listener] = []  # told of each new entry on air, once it has been sent to the screens
        self.replay: State | None = None  # a past moment that the audience's screens show in place of the game
        self._views: Views | None = None
        self.reload()

    def reload(self) -> None:
        """Reads the output's settings from the disk, and sends every screen the episode on air."""
        with self.database.read() as connection:
            self.output: OutputView = LIVE | setting(connection, "output", {})
        self.replay = None
        self.screens.drop(lambda caller: caller.role == "seat")
        self.publish()

    # What each role sees

    def state(self, caller: Caller) -> State:
        seq, output = self.on_air.seq, self.output
        if self.replay and caller.role == "screen":
            # A pickup is usually shot during a hold, so only blackout covers a replay.
            shown = _in_mode(output, {"mode": "blackout" if output["mode"] == "blackout" else "live", "replay": True})
            return {**self.replay, "seq": seq, "output": shown}
        views = self._views
        if views is None:
            return standby(self._standby_show(), seq, output)
        if caller.seat is not None:
            state = views.seat(caller.seat)
        else:
            state = (
                views.public if caller.role == "screen" else views.host() if caller.role == "host" else views.operator()
            )
        return {**state, "legal": [], "output": {**output, "replay": True}} if self.replay else state

    def elapsed(self) -> int | None:
        """The episode clock, in milliseconds."""
        if not (log := self.on_air.log):
            return None
        return (log.last.at if log.episode.game.finished else self.on_air.clock.now()) - log.first.at

    def _standby_show(self) -> Show:
        try:
            return self.shows.load(DEFAULT_SHOW)
        except Refusal:
            return Show.model_construct(title="Pay Cards", rounds=())

    def publish(self) -> None:
        log = self.on_air.log
        self._views = Views(log.episode, log.info, self.on_air.seq, self.output) if log else None
        self.screens.broadcast("state", self.state)

    # Changes

    def check(self, at: int | None) -> None:
        """Whether the game may be changed by someone who last saw `at`."""
        if self.replay:
            raise Refusal("replay_on_air", "A replay is on the board. Return to live first.")
        if at is not None and at != self.on_air.seq:
            raise Refusal("stale", "The game had already moved on, so that press was ignored.")

    def start(self, new: NewEpisode, by: str, also: ExtraWrite | None = None) -> None:
        self.check(None)
        output = self.output if self.output["mode"] == "blackout" else _in_mode(self.output, {"mode": "live"})

        def save(connection: Connection, episode_id: int) -> None:
            save_setting(connection, "output", output)
            if also:
                also(connection, episode_id)

        self.on_air.start(new, by, save)
        self.output = output
        self.screens.drop(lambda caller: caller.role == "seat")
        self._announce(self.on_air.current().episode.start)

    def enter(self, entry: Entry, by: str, also: ExtraWrite | None = None) -> None:
        """Adds an entry to the log on air. One that is not part of the game carries its plain words in `text`."""
        self.on_air.enter(entry, by, also)
        self._announce(entry)

    def set_output(self, changes: dict[str, Any], by: str) -> None:
        output = _in_mode(self.output, changes)
        log = self.on_air.log
        entry: Entry = {"kind": "output", "mode": output["mode"]}
        switched = output["mode"] != self.output["mode"]
        if switched and log and not log.episode.game.finished:
            self.on_air.enter(entry, by, lambda connection, _: save_setting(connection, "output", output))
        else:
            with self.database.write() as connection:
                save_setting(connection, "output", output)
        self.output = output
        if switched and log:
            self._announce(entry)
        else:
            self.publish()

    def show_replay(self, view: State | None) -> None:
        self.replay = view
        self.publish()

    def refresh(self, by: str) -> None:
        """Call this after a change to the roster or the championship."""
        self.on_air.refresh(by)
        self.publish()

    def _announce(self, entry: Entry) -> None:
        self.publish()
        episode = self.on_air.current().episode
        for listener in self.listeners:
            try:
                listener(entry, episode)
            except Exception:
                # The move is saved and shown. Nothing that follows from it may turn it into a failure.
                logging.getLogger(__name__).exception("Something that follows a move failed")


def _in_mode(output: OutputView, changes: dict[str, Any]) -> OutputView:
    changed = cast(OutputView, {**output, **changes})
    if changed["mode"] != "hall_of_fame":
        changed.pop("fame", None)
    return changed
