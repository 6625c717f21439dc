"""The server's long-lived parts, as the routes reach them. `console/app.py` connects them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

from flask import current_app
from werkzeug.local import LocalProxy

from console.computer.board import Board
from console.edit_suite.replay import Replay
from console.edit_suite.timecode import Timecode
from console.graphics.playout import Playout
from console.live.auto_play import AutoPlay
from console.live.beat import Beat
from console.live.fame_board import FameBoard
from console.live.mutes import Mutes
from console.live.programme import Programme
from console.live.screens import Screens
from console.live.show import LiveShow
from console.live.talkback import Talkback
from console.live.walk_in import WalkIn
from console.office.erasing import Erasing
from console.reader.link import Reader
from console.spare.spare import Spare
from console.studio.backups import Backups
from console.studio.osc import Osc
from console.studio.second_folder import SecondFolder
from console.web.access import Access
from console.web.network import Network
from console.web.once import Once
from jobs.runner import Job, Jobs
from models.database.guarded import GuardedDatabase
from models.episodes.on_air import OnAir
from models.keys import Keys
from models.shows.library import Shows


class Services:
    beat: Beat  # It reads nearly every other part, so it is added once they are connected.
    describe_api: Callable[[], dict[str, Any]]

    def __init__(self, data: Path, operator_key: str | None, network: Network, screens: Screens) -> None:
        self.data, self.network, self.screens = data, network, screens
        self.database = database = GuardedDatabase(data)
        self.shows = Shows(data)
        self.jobs = Jobs(data)
        self.on_air = OnAir(database)
        self.once = Once(database)
        self.reader = Reader(database)
        self.live = live = LiveShow(self.on_air, database, self.shows, screens)
        self.access = Access(Keys(data, operator_key), self.on_air, network)
        self.second_folder = SecondFolder(database)
        self.spare = Spare(live, self.access)  # It may set the clock, so it comes before whatever reads that.
        self.auto_play = AutoPlay(live)
        self.talkback = Talkback(database)
        self.timecode = Timecode(live)
        self.fame_board = FameBoard(live, self.reader)
        self.replay = Replay(live, self.reader)
        self.osc = Osc(database)
        self.backups = Backups(live, self.jobs)
        self.erasing = Erasing(database, self.jobs)
        self.mutes = Mutes(database, screens)
        self.graphics = Playout(live)
        self.programme = Programme(live)
        self.board = Board(data, screens)
        self.walk_in = WalkIn(live)
        self.renders: list[tuple[int, str, Job]] = []  # each video's episode, file name and job


services = cast(Services, LocalProxy(lambda: current_app.extensions["services"]))
