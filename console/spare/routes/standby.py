"""All that a computer answers while it stands by."""

from typing import cast
from urllib.parse import urlencode

from apiflask import APIBlueprint
from flask import Response, current_app, jsonify, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.local import LocalProxy

from console.spare.pairing import address_in
from console.spare.routes.main import Following
from console.spare.standby import Standby
from console.web.access import Gate, same_key
from console.web.routes.signin import remembering
from console.web.routing import ANYONE, admit, allow, caller
from models.folder import standing_by

routes = APIBlueprint("standby", __name__)
standby = cast(Standby, LocalProxy(lambda: current_app.extensions["standby"]))


def before_request() -> ResponseReturnValue | None:
    if request.blueprint in (routes.name, "help") or (request.endpoint or "").endswith(("static", "assets.font")):
        admit(standby)
        return None
    if request.path.startswith(("/api/", "/spare/", "/socket.io")):
        raise standing_by()
    return redirect("/", 303)


@routes.get("/api/health")
@allow(ANYONE)
def health() -> dict[str, bool]:
    return {"ok": True}


@routes.get("/signin")
@allow(ANYONE)
def sign_in() -> ResponseReturnValue:
    """The operator's link opens this computer's page. Any other is passed on to the main server."""
    key = standby.redeem(request.args.get("key", ""))
    for known, holder in standby.current_keys():
        if same_key(key, known) and not request.args.get("layout"):
            return remembering(make_response(redirect("/", 303)), holder.key_name, key)
    if key != request.args.get("key", "") or not key:  # A ticket means nothing there.
        return redirect("/", 303)
    return _passed_on(key)


@routes.get("/<any(host, judge, seat, source):page>")
@allow(ANYONE)
def screen(page: str) -> ResponseReturnValue:
    keys = Gate.from_cookies(standby, request, ("screen" if page == "source" else page,))
    return _passed_on(keys[0]) if keys else redirect(f"{standby.follower.notes.main}{request.full_path}", 303)


def _passed_on(key: str) -> ResponseReturnValue:
    return redirect(f"{standby.follower.notes.main}/signin?{urlencode({**request.args.to_dict(), 'key': key})}", 303)


@routes.post("/api/signin-link")
def sign_in_link() -> dict[str, str]:
    return {"link": f"{request.host_url}signin?key={standby.ticket()}"}


def _signed_in(answer: object) -> Response:
    """With the operator's cookie, so that the console opens in this browser whoever takes over."""
    key = standby.operator_key()
    return remembering(jsonify(answer), "operator", key) if key else jsonify(answer)


@routes.get("/")
def page() -> str:
    return render_template("spare/standby.html", main=standby.follower.notes.main)


@routes.get("/api/standby")
def status() -> Response:
    return _signed_in(standby.status())


@routes.post("/api/standby")
@routes.input(Following, arg_name="body")
def follow(body: Following) -> None:
    standby.pair_with(address_in(body.address), body.code, int(request.environ["SERVER_PORT"]))


@routes.delete("/api/standby")
def leave() -> Response:
    standby.leave(caller().by)
    return _signed_in({})


@routes.post("/api/takeover")
def take_over() -> Response:
    return _signed_in({"warnings": standby.take_over(caller().by)})
