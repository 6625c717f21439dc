"""Socket.IO: signing in, and the `move` event."""

import logging
from typing import Any

from pydantic import ValidationError
from socketio.exceptions import ConnectionRefusedError
from werkzeug.wrappers import Request

from console.live.beat import Beat
from console.live.bodies import AnyMove
from console.live.moves import check_heard, make_move
from console.live.screens import Screen
from console.live.show import Studio
from console.web.access import ROLES, Caller, Forbidden
from console.web.errors import FAULT, malformed, refused
from console.web.routing import adapter
from games.refusal import Refusal
from models.clock import wall_time


class Sockets:
    """Handlers go straight on the Socket.IO server: a Flask request context would add a tenth to every move."""

    def __init__(self, server: Any, studio: Studio) -> None:
        self._server = server
        self._studio = studio
        self._moves = adapter(AnyMove)
        for event in (self.connect, self.disconnect, self.move):
            server.on(event.__name__, event)

    def connect(self, sid: str, environ: Any = None, auth: object = None, *_: object) -> None:
        # Socket.IO also brings here an event that a client has named "connect", with a made-up address.
        if environ is not self._server.get_environ(sid):
            return
        auth = auth if isinstance(auth, dict) else {}
        try:
            caller = self._identify(Request(environ), auth)
        except Refusal as refusal:
            raise ConnectionRefusedError(refusal.message, refused(refusal)) from None
        name, sound = auth.get("name"), auth.get("sound")
        screen = Screen(
            caller,
            name[:40] if isinstance(name, str) else caller.role.capitalize(),
            auth.get("beats") is True,
            sound if isinstance(sound, bool) else None,
            wall_time(),
        )
        screens = self._studio.screens
        screens.join(sid, screen)
        if screen.beats:
            screens.send("beat", self._studio.service(Beat).status(caller), sid)
        screens.send("state", self._studio.state(caller), sid)

    def _identify(self, request: Request, auth: dict[str, Any]) -> Caller:
        access, key, role = self._studio.access, auth.get("key"), auth.get("role")
        if isinstance(key, str):
            offered = [key]
        else:
            # A page asks for its role. The operator's cookie will do for the host's page or a screen's.
            offered = access.from_cookies(
                request, tuple(r for r in ROLES[::-1] if role in (r, None) or r == "operator")
            )
        caller = access.identify(offered, request.remote_addr or "")
        if role == "screen" or (role == "host" and caller.role == "operator"):
            return caller._replace(role=role, seat=None)
        if role not in (None, caller.role):
            raise Forbidden("forbidden", "This key does not have that role.")
        return caller

    def disconnect(self, sid: str, *_: object) -> None:
        # One that only said "disconnect" would go on listening, unlisted and out of reach of a revoked key.
        if not self._server.manager.is_connected(sid, "/"):
            self._studio.screens.leave(sid)

    def move(self, sid: str, body: object = None, heard: object = None, *_: object) -> object:
        try:
            screen = self._studio.screens.connected.get(sid)
            if screen is None:
                raise Forbidden("forbidden", "This connection is not signed in.")
            check_heard(heard)
            make_move(self._studio, screen.caller, self._moves.validate_python(body))
        except ValidationError as error:
            return refused(malformed(error))
        except Refusal as refusal:
            return refused(refusal)
        except Exception:
            logging.getLogger(__name__).exception("A move failed")
            return refused(FAULT)
        return {"seq": self._studio.on_air.seq}
