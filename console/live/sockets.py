"""Socket.IO: signing in, the `move` event, and what a page that shows the board asks for."""

from typing import Any, get_args

from flask import request
from flask_socketio import ConnectionRefusedError, Namespace

from console.live.bodies import MoveBody
from console.live.moves import make_move
from console.live.painter import Watches
from console.live.screens import AUDIENCE, Output, OutputKind, Screen, Screens
from console.live.show import LiveShow
from console.services import services
from console.web.access import ROLES, Caller, Forbidden
from console.web.connections import other_computer, trust
from console.web.errors import refusal_for, refused
from console.web.routing import check_heard
from games.refusal import Refusal
from games.views.layouts import LAYOUTS, SEATS
from models.clock import wall_time


class Sockets(Namespace):  # type: ignore[misc]
    def on_connect(self, auth: object = None) -> None:
        screens, sid = services.screens, _sid()
        if sid in screens.connected:  # It is only an event that a client has named "connect".
            return
        auth = auth if isinstance(auth, dict) else {}
        try:
            caller = _identify(auth)
        except Refusal as refusal:
            raise ConnectionRefusedError(refusal.message, refused(refusal)) from None
        trust(request.environ)
        name, sound = auth.get("name"), auth.get("sound")
        screen = Screen(
            caller,
            name[:40] if isinstance(name, str) else caller.role.capitalize(),
            auth.get("beats") is True,
            sound if isinstance(sound, bool) else None,
            wall_time(),
            _output(auth) if caller.role == "screen" else None,
            other_computer(request.environ),
        )
        screens.join(sid, screen)
        if screen.output:
            services.mutes.apply()
        for greet in screens.greeters:
            greet(sid, screen)
        if screen.beats:
            screens.send("beat", services.beat.status(caller), sid)
        screens.send("state", services.live.state(caller), sid)

    def on_disconnect(self, *_: object) -> None:
        # A client can send an event named "disconnect" and stay. It must stay listed, so that it can be revoked.
        if not self.server.manager.is_connected(_sid(), "/"):
            screen = services.screens.connected.get(_sid())
            services.screens.leave(_sid())
            if screen and screen.output:
                services.mutes.apply()

    def on_watch(self, body: object = None, *_: object) -> object:
        """Every canvas that the page wants the painter to draw for. Whatever the key, it is the public picture."""
        try:
            _signed_in(services.screens, _sid())
            services.screens.painter.watch(_sid(), Watches.model_validate(body).root, services.live.state(AUDIENCE))
        except Exception as error:
            return refused(refusal_for(error)[0])
        return {}

    def on_can_sound(self, *_: object) -> None:
        """A browser may let a page play sound only some time after it has joined."""
        connected = services.screens.connected
        if (screen := connected.get(_sid())) and screen.output and not screen.sound:
            connected[_sid()] = screen._replace(sound=True)
            services.mutes.apply()


def on_move(live: LiveShow, sid: str, body: object = None, heard: object = None, *_: object) -> object:
    """A plain Socket.IO handler. A move has no use for Flask's request, and making one would be a tenth of its time."""
    try:
        screen = _signed_in(live.screens, sid)
        check_heard(heard)
        make_move(live, screen.caller, MoveBody.model_validate(body).root)
    except Exception as error:
        return refused(refusal_for(error)[0])
    return {"seq": live.on_air.seq}


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _signed_in(screens: Screens, sid: str) -> Screen:
    screen = screens.connected.get(sid)
    if screen is None:
        raise Forbidden("forbidden", "This connection is not signed in.")
    return screen


def _output(auth: dict[str, Any]) -> Output | None:
    """Whatever says whether it can play sound is an output, and a full board's window unless it says more."""
    if not isinstance(auth.get("sound"), bool):
        return None
    allowed = {"kind": get_args(OutputKind), "layout": list(LAYOUTS), "seat": SEATS}
    return Output(**{name: auth[name] for name, values in allowed.items() if auth.get(name) in values})


def _identify(auth: dict[str, Any]) -> Caller:
    key, role = auth.get("key"), auth.get("role")
    # A page asks for its role. The operator's cookie will do for the host's or the judge's, and any for a screen's.
    roles = tuple(each for each in ROLES[::-1] if role in (each, None, "screen") or each == "operator")
    offered = [key] if isinstance(key, str) else services.access.from_cookies(request, roles)
    caller = services.access.identify(offered, request.remote_addr or "")
    if role == "screen" or (role in ("host", "judge") and caller.role == "operator"):
        return caller._replace(role=role, seat=None)
    if role not in (None, caller.role):
        raise Forbidden("forbidden", "This key does not have that role.")
    return caller
