"""Socket.IO: signing in, and the `move` event."""

from typing import Any

from flask import request
from flask_socketio import ConnectionRefusedError, Namespace

from console.live.bodies import MoveBody
from console.live.moves import make_move
from console.live.screens import Screen
from console.services import services
from console.web.access import ROLES, Caller, Forbidden
from console.web.connections import trust
from console.web.errors import refusal_for, refused
from console.web.routing import check_heard
from games.refusal import Refusal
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
        )
        screens.join(sid, screen)
        if screen.beats:
            screens.send("beat", services.beat.status(caller), sid)
        screens.send("state", services.live.state(caller), sid)

    def on_disconnect(self, *_: object) -> None:
        # A client can send an event named "disconnect" and stay. It must stay listed, so that it can be revoked.
        if not self.server.manager.is_connected(_sid(), "/"):
            services.screens.leave(_sid())

    def on_move(self, body: object = None, heard: object = None, *_: object) -> object:
        try:
            screen = services.screens.connected.get(_sid())
            if screen is None:
                raise Forbidden("forbidden", "This connection is not signed in.")
            check_heard(heard)
            make_move(services.live, screen.caller, MoveBody.model_validate(body).root)
        except Exception as error:
            return refused(refusal_for(error)[0])
        return {"seq": services.on_air.seq}


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]


def _identify(auth: dict[str, Any]) -> Caller:
    key, role = auth.get("key"), auth.get("role")
    # A page asks for its role. The operator's cookie will do for the host's page or a screen's.
    roles = tuple(each for each in ROLES[::-1] if role in (each, None) or each == "operator")
    offered = [key] if isinstance(key, str) else services.access.from_cookies(request, roles)
    caller = services.access.identify(offered, request.remote_addr or "")
    if role == "screen" or (role == "host" and caller.role == "operator"):
        return caller._replace(role=role, seat=None)
    if role not in (None, caller.role):
        raise Forbidden("forbidden", "This key does not have that role.")
    return caller
