"""What a main server answers about its spare. Only the spare itself calls the routes under /spare/."""

import socket

from apiflask import APIBlueprint
from flask import Response, after_this_request, request, send_file
from pydantic import Field
from typing_extensions import TypedDict

from console.services import services
from console.spare import pairing, wire
from console.spare.spare import SpareStatus
from console.spare.standby import DESK, DESK_KEY
from console.threads import in_thread
from console.web.access import Forbidden, SignInNeeded
from console.web.bodies import Body
from console.web.connections import CONNECTION, shared_addresses, trust
from console.web.once import check_revision, revision
from console.web.routes.signin import remembering
from console.web.routing import ANYONE, allow, caller, from_memory
from games.refusal import NotFound, Refusal
from models.keys import FILE_NAME as KEYS
from models.spare.files import is_copied
from models.spare.handover import had_alone, report_on
from models.spare.notes import Marks, proof_of

routes = APIBlueprint("spare", __name__)


class Paired(TypedDict):
    spare: SpareStatus | None


@routes.get("/api/spare")
@from_memory
def spare_status() -> Paired:
    """Whether a spare is paired, and in step."""
    return {"spare": services.spare.status()}


class Code(TypedDict):
    code: str
    addresses: list[str]  # where another computer can reach this one; none without --lan


@routes.post("/api/spare/code")
def pairing_code() -> Code:
    """A code that pairs one spare, good for ten minutes."""
    addresses = [
        f"{address}:{request.environ['SERVER_PORT']}" for address in shared_addresses() if services.network.lan
    ]
    return {"code": services.spare.new_code(), "addresses": addresses}


@routes.delete("/api/spare")
def revoke_spare() -> None:
    """Revoke the spare. It gets nothing more, and no screen will move over to it."""
    check_revision(spare_revision(), "The spare has changed since this page was opened. Reload it.")
    services.spare.revoke(caller().by)


def spare_revision() -> str:
    return revision(services.spare.notes.spare and services.spare.notes.spare.key)


class TakenOver(TypedDict):
    warnings: list[str]  # that the main server was still answering, or that the spare was not in step


@routes.post("/api/takeover")
def take_over_again() -> TakenOver:
    """On a spare, make it the main server. Sent again, it changes nothing."""
    if services.spare.notes.spare or not services.spare.notes.took_over_from:
        raise Refusal("not_a_spare", "This is the main server. Take over on the spare.")
    return {"warnings": []}


class Following(Body):
    address: str = Field(max_length=300, description="The main server's.")
    code: str = Field("", max_length=300, description="From its Studio page.")


@routes.post("/api/standby")
@routes.input(Following, arg_name="body")
def become_spare(body: Following) -> None:
    """Make this computer another's spare. What is here is backed up, and then replaced."""
    services.on_air.check_free()
    url, port = pairing.address_in(body.address), int(request.environ["SERVER_PORT"])
    services.spare.stand_by(in_thread(pairing.pair, services.data, url, body.code, port))

    @after_this_request
    def keep_the_desk(response: Response) -> Response:
        return remembering(response, DESK, DESK_KEY)


def _key() -> str:
    if request.remote_addr == services.network.public_host:
        raise Forbidden("forbidden", "A spare cannot follow through the public address.")
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _spares_urls() -> list[str]:
    body = request.get_json(force=True)
    # Another release's body may differ in anything else.
    if (theirs := body.get("release") if isinstance(body, dict) else None) != wire.release():
        both = f"The main server has Pay Cards {wire.release()}, and the spare has {str(theirs)[:100]}."
        raise Refusal("different_release", f"{both} Install the same release on both.")
    hello, spare = pairing.Hello.model_validate(body), services.spare.notes.spare
    if hello.process == wire.PROCESS:
        raise Refusal("own_spare", "That is this computer’s own address. Type the code on the second computer.")
    if spare and proof_of(spare.key) in hello.takeovers:
        raise Refusal("replaced", "This computer took over from that one, so it has the later records.")
    addresses = dict.fromkeys([request.remote_addr, *map(str, hello.addresses)])
    return [f"http://{address}:{hello.port}" for address in addresses]


@routes.post("/spare/pair")
@allow(ANYONE)
def pair() -> dict[str, str]:
    services.spare.check_code(_key())
    return {"key": services.spare.pair(_spares_urls())}


@routes.post("/spare/known")
@allow(ANYONE)
def known() -> None:
    services.spare.check_key(_key())
    _spares_urls()


@routes.post("/spare/link")
@allow(ANYONE)
def link() -> None:
    paired, urls = services.spare.check_key(_key()), _spares_urls()
    trust(request.environ)
    line = socket.fromfd(request.environ[CONNECTION].socket.fileno(), socket.AF_INET, socket.SOCK_STREAM)
    services.spare.serve(paired, urls, line)


class Wanted(Body):
    name: str


@routes.post("/spare/file")
@allow(ANYONE)
def file() -> Response:
    services.spare.check_key(_key())
    name = Wanted.model_validate(request.get_json(force=True)).name
    if name == KEYS:
        return Response(services.access.keys.in_use(), mimetype="application/json")
    if not (is_copied(name) and (services.data / name).is_file()):
        raise NotFound("no_such_file", f"The main server no longer has {name}.")
    return send_file((services.data / name).resolve(), "application/octet-stream")


class Report(Body):
    marks: Marks
    backup: str = Field(max_length=100)


@routes.post("/spare/report")
@allow(ANYONE)
def report() -> dict[str, str]:
    """The server that this one replaced says how far it had got."""
    if not (taken_over := services.spare.notes.takeovers.get(proof_of(_key()))):
        raise SignInNeeded("not_replaced", "The main server did not take over from this computer.")
    body = Report.model_validate(request.get_json(force=True))
    text = report_on(alone := had_alone(body.marks, taken_over), body.backup)
    services.spare.hear_report(text, f"the computer at {request.remote_addr}", warn=bool(alone))
    return {"report": text}
