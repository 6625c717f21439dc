"""The server's long-lived parts, as the routes reach them. `console/app.py` builds and connects them."""

from collections.abc import Callable
from dataclasses import dataclass, field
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
from models.shows.library import Shows


@dataclass(frozen=True, kw_only=True)
class Services:
    data: Path
    network: Network
    board: Board
    walk_in: WalkIn
    database: GuardedDatabase
    shows: Shows
    on_air: OnAir
    access: Access
    screens: Screens
    mutes: Mutes
    live: LiveShow
    jobs: Jobs
    once: Once
    beat: Beat
    auto_play: AutoPlay
    talkback: Talkback
    programme: Programme
    fame_board: FameBoard
    graphics: Playout
    timecode: Timecode
    reader: Reader
    replay: Replay
    backups: Backups
    second_folder: SecondFolder
    spare: Spare
    erasing: Erasing
    osc: Osc
    describe_api: Callable[[], dict[str, Any]]
    renders: list[tuple[int, str, Job]] = field(default_factory=list)  # each video's episode, file name and job


services = cast(Services, LocalProxy(lambda: current_app.extensions["services"]))
