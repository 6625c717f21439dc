"""All of the server's wiring: its routes, its parts, and what follows what."""

from functools import cache, partial
from pathlib import Path
from typing import Any, Final

import gevent

from console.computer import routes as computer
from console.computer.board import Board
from console.edit_suite.replay import Replay
from console.edit_suite.routes import markers, replay, timecode, video
from console.edit_suite.timecode import Timecode
from console.editor import look_routes
from console.editor import routes as editor
from console.graphics import routes as graphics_routes
from console.graphics.playout import Playout
from console.help import routes as manual
from console.judge import routes as judge
from console.live.auto_play import AutoPlay
from console.live.beat import Beat
from console.live.fame_board import FameBoard
from console.live.mutes import Mutes
from console.live.painter import Painter
from console.live.programme import Programme
from console.live.routes import controls, game, lineup, pages, screens
from console.live.routes import programme as programme_routes
from console.live.screens import PING_EVERY, Screens
from console.live.show import LiveShow
from console.live.sockets import Sockets, on_move
from console.live.talkback import Talkback
from console.live.walk_in import WalkIn
from console.office.champion_fact import ChampionFact
from console.office.erasing import Erasing
from console.office.routes import champions, contestants, day, episodes, ledger, photos, seasons, spelling
from console.office.routes import imports as import_routes
from console.reader.link import Reader
from console.reader.records import open_records
from console.services import Services
from console.spare.routes import main as spare_routes
from console.spare.routes import standby as standby_routes
from console.spare.spare import Spare
from console.spare.standby import Standby
from console.studio.backups import Backups
from console.studio.osc import Osc
from console.studio.preshow import disk_warnings
from console.studio.routes import backups, osc, preshow
from console.studio.second_folder import SecondFolder
from console.tournaments.routes import making, running
from console.tournaments.routes import pages as tournament_pages
from console.web.access import Access
from console.web.application import Application, open_sockets
from console.web.guard import guarded
from console.web.network import Network
from console.web.once import Once
from console.web.openapi import describe
from console.web.routes import assets, jobs, signin
from console.web.routing import admit
from jobs import imports
from jobs.runner import Jobs
from jobs.worker import Task
from models.database.guarded import GuardedDatabase
from models.episodes.on_air import OnAir
from models.keys import Keys
from models.office.people import half_imported
from models.shows.library import Shows

FEATURES: Final = {
    "web": [signin.routes, assets.routes, jobs.routes],
    "live": [pages.routes, lineup.routes, game.routes, programme_routes.routes, controls.routes, screens.routes],
    "office": [
        contestants.routes,
        photos.routes,
        import_routes.routes,
        spelling.routes,
        day.routes,
        episodes.routes,
        champions.routes,
        seasons.routes,
        ledger.routes,
    ],
    "editor": [editor.routes, look_routes.routes],
    "graphics": [graphics_routes.routes],
    "tournaments": [tournament_pages.routes, making.routes, running.routes],
    "computer": [computer.routes],
    "judge": [judge.routes],
    "help": [manual.routes],
    "studio": [preshow.routes, backups.routes, osc.routes],
    "spare": [spare_routes.routes],
    "edit_suite": [replay.routes, timecode.routes, markers.routes, video.routes],
}

# The live server builds these itself, so that a console or a screen can be reloaded whatever the reader is doing.
LIVE_TEMPLATES: Final = ("base.html", "live/console.html", "live/crew.html", "live/source.html", "refused.html")


def create_app(data: Path, operator_key: str | None = None, network: Network | None = None) -> Application:
    network = network or Network()
    app = Application(FEATURES)
    socketio = open_sockets(app, PING_EVERY)
    socketio.on_namespace(Sockets("/"))
    app.extensions["services"] = services = _services(
        data, operator_key, network, Screens(socketio, Painter(socketio, data))
    )
    app.wsgi_app = guarded(app.wsgi_app, network)  # type: ignore[method-assign,assignment]
    socketio.server.on("move", partial(on_move, services.live))
    app.before_request(partial(admit, services.access))
    app.before_request(services.reader.before_request)
    app.before_request(services.once.before_request)
    app.after_request(services.once.after_request)
    app.teardown_request(services.once.teardown_request)
    app.after_request(services.fame_board.after_request)
    app.after_request(services.walk_in.after_request)
    app.after_request(services.spare.after_request)
    for name in LIVE_TEMPLATES:  # Compiling one at its first use would delay a move.
        app.jinja_env.get_template(name)
    _start(services)
    return app


def create_reader_app(data: Path) -> Application:
    app = Application(FEATURES)
    open_records(app, data)
    return app


def create_standby_app(standby: Standby) -> Application:
    app = Application({"web": [assets.routes], "help": [manual.routes], "spare": [standby_routes.routes]})
    app.extensions["standby"] = standby
    app.wsgi_app = guarded(app.wsgi_app, standby.network)  # type: ignore[method-assign,assignment]
    app.before_request(standby_routes.before_request)
    return app


def _services(data: Path, operator_key: str | None, network: Network, screens: Screens) -> Services:
    database, shows, jobs = GuardedDatabase(data), Shows(data), Jobs(data)
    on_air, once, reader = OnAir(database), Once(database), Reader(database)
    live = LiveShow(on_air, database, shows, screens)
    access, second_folder = Access(Keys(data, operator_key), on_air, network), SecondFolder(database)
    spare = Spare(live, access)  # It may set the clock, so it comes before whatever reads that.
    screens.greeters.append(spare.direct)
    auto_play, talkback, timecode = AutoPlay(live), Talkback(database), Timecode(live)
    fame_board, replay = FameBoard(live, reader), Replay(live, reader)
    osc, backups = Osc(database), Backups(live, jobs)
    erasing, mutes = Erasing(database, jobs), Mutes(database, screens)
    graphics = Playout(live)

    programme = Programme(live)

    live.listeners += [
        osc.follow,
        auto_play.follow,
        timecode.stamp,
        fame_board.follow,
        backups.follow,
        programme.follow,
    ]
    backups.after_restore += [auto_play.stop, osc.reload, talkback.reload, mutes.reload, erasing.resume]
    board, walk_in = Board(data, screens), WalkIn(live)
    live.with_walk_in = walk_in.add_to
    live.listeners.append(graphics.follow)  # Last, since it may add entries of its own.
    backups.after_restore.append(graphics.reload)
    beat = Beat(
        screens,
        for_crew={
            "programme": programme.view,
            "message": lambda: talkback.message,
            "replay": replay.words,
            "fact": ChampionFact(on_air, reader).fact,
        },
        for_operator={
            "auto_play": auto_play.status,
            "graphics": graphics.buttons,
            "screens": screens.most_troubled,
            "board": board.status,
            "connected": lambda: len(screens.connected),
            "timecode": timecode.running,
            "dismissible": lambda: bool(screens.lost or spare.report) or database.rescued,
            "spare": spare.standing,
            "now": lambda: on_air.clock.now(),
            "writes": lambda: once.writes,
        },
        warnings=[
            spare.warnings,
            backups.warnings,
            second_folder.warnings,
            lambda: auto_play.trouble,
            osc.warnings,
            partial(disk_warnings, data),
            screens.warnings,
            screens.painter.warnings,
            database.warnings,
        ],
        chores=[database.check_files, live.save_output, graphics.keep_time],
    )
    return Services(
        data=data,
        network=network,
        board=board,
        walk_in=walk_in,
        database=database,
        shows=shows,
        on_air=on_air,
        access=access,
        spare=spare,
        second_folder=second_folder,
        screens=screens,
        mutes=mutes,
        live=live,
        jobs=jobs,
        once=once,
        beat=beat,
        auto_play=auto_play,
        talkback=talkback,
        programme=programme,
        fame_board=fame_board,
        graphics=graphics,
        timecode=timecode,
        reader=reader,
        replay=replay,
        backups=backups,
        erasing=erasing,
        osc=osc,
        describe_api=cache(lambda: jobs.files.start(_describe_api).wait()),
    )


def _start(services: Services) -> None:
    services.fame_board.refresh()
    with services.database.read() as connection:
        if half_imported(connection):
            services.jobs.upkeep.start(imports.tidy, services.data)
    services.erasing.resume()
    gevent.spawn(services.beat.keep_time)
    gevent.spawn(services.spare.watch)
    gevent.spawn(services.second_folder.keep_up)


def _describe_api(_: Task) -> dict[str, Any]:
    """A job, since building every schema would hold up the screens."""
    return describe(Application(FEATURES))
