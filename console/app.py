"""The server's wiring: its routes, and which of its parts follows which."""

from functools import cache, partial
from pathlib import Path
from typing import Any, Final

import gevent

from console.computer import routes as computer
from console.edit_suite.routes import markers, replay, timecode, video
from console.editor import routes as editor
from console.graphics import routes as graphics_routes
from console.help import routes as manual
from console.judge import routes as judge
from console.live.beat import Beat
from console.live.painter import Painter
from console.live.routes import controls, game, lineup, pages, screens
from console.live.routes import programme as programme_routes
from console.live.screens import PING_EVERY, Screens
from console.live.sockets import Sockets, on_move
from console.office.champion_fact import ChampionFact
from console.office.routes import champions, contestants, day, episodes, ledger, photos, spelling
from console.office.routes import imports as import_routes
from console.reader.records import open_records
from console.services import Services
from console.spare.routes import main as spare_routes
from console.spare.routes import standby as standby_routes
from console.spare.standby import Standby
from console.studio.preshow import disk_warnings
from console.studio.routes import backups, osc, preshow
from console.tournaments.routes import making, running
from console.tournaments.routes import pages as tournament_pages
from console.web.application import Application, open_sockets
from console.web.guard import guarded
from console.web.network import Network
from console.web.openapi import describe
from console.web.routes import assets, jobs, signin
from console.web.routing import admit
from jobs import imports
from jobs.worker import Task
from models.office.people import half_imported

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
        ledger.routes,
    ],
    "editor": [editor.routes],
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
    services = Services(data, operator_key, network, Screens(socketio, Painter(socketio, data)))
    app.extensions["services"] = services
    _connect(services)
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


def _connect(services: Services) -> None:
    services.screens.greeters.append(services.spare.direct)
    services.live.with_walk_in = services.walk_in.add_to
    services.live.listeners += [
        services.osc.follow,
        services.auto_play.follow,
        services.timecode.stamp,
        services.fame_board.follow,
        services.backups.follow,
        services.programme.follow,
        services.graphics.follow,  # Last, since it may add entries of its own.
    ]
    services.backups.after_restore += [
        services.auto_play.stop,
        services.osc.reload,
        services.talkback.reload,
        services.mutes.reload,
        services.erasing.resume,
        services.graphics.reload,
    ]
    screens, spare, database = services.screens, services.spare, services.database
    services.beat = Beat(
        screens,
        for_crew={
            "programme": services.programme.view,
            "message": lambda: services.talkback.message,
            "replay": services.replay.words,
            "fact": ChampionFact(services.on_air, services.reader).fact,
        },
        for_operator={
            "auto_play": services.auto_play.status,
            "graphics": services.graphics.buttons,
            "screens": screens.most_troubled,
            "board": services.board.status,
            "connected": lambda: len(screens.connected),
            "timecode": services.timecode.running,
            "dismissible": lambda: bool(screens.lost or spare.report) or database.rescued,
            "spare": spare.standing,
            "now": lambda: services.on_air.clock.now(),
            "writes": lambda: services.once.writes,
        },
        warnings=[
            spare.warnings,
            services.backups.warnings,
            services.second_folder.warnings,
            lambda: services.auto_play.trouble,
            services.osc.warnings,
            partial(disk_warnings, services.data),
            screens.warnings,
            screens.painter.warnings,
            database.warnings,
        ],
        chores=[database.check_files, services.live.save_output, services.graphics.keep_time],
    )
    services.describe_api = cache(lambda: services.jobs.files.start(_describe_api).wait())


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
