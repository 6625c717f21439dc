"""The Screens page: the outputs, a link for each source and role, and what is connected."""

from typing import Literal

from apiflask import APIBlueprint
from flask import Response, jsonify, render_template, request, url_for
from markupsafe import Markup
from pydantic import Field
from typing_extensions import TypedDict

from console.live.screens import ScreenStatus
from console.services import services
from console.web.bodies import Body, Query
from console.web.connections import shared_addresses
from console.web.once import check_revision, revision
from console.web.routes.signin import remembering
from console.web.routing import caller, from_memory
from games.refusal import BadInput
from games.views.layouts import CAMERA_WINDOWS, LAYOUTS, SEATS, LayoutName, title_of
from models.database.settings import note_in_journal
from models.keys import CREW_KEYS, SEAT_KEYS

routes = APIBlueprint("screens", __name__)


class Address(Query):
    address: str | None = None


class Link(TypedDict):
    key_name: str
    role: str
    player: str | None
    key: str
    url: str
    public_url: str | None  # through the user's own tunnel, if there is one and this key works there


class Source(TypedDict):
    layout: LayoutName
    seat: int
    title: str
    url: str
    file: str  # the route that gives it as a file


class Connections(TypedDict):
    address: str
    addresses: dict[str, str]  # with each one's adapter
    links: list[Link]
    sources: list[Source]
    connected: list[ScreenStatus]


def _addresses() -> dict[str, str]:
    return {**(shared_addresses() if services.network.lan else {}), "127.0.0.1": "this computer only"}


@routes.get("/api/screens")
@from_memory
@routes.input(Address, "query", arg_name="query")
def connections(query: Address) -> Connections:
    """Each role's key and link, each browser source's link, and what is connected."""
    return _connections(query)


def _connections(query: Address) -> Connections:
    addresses = _addresses()
    address = query.address or next(iter(addresses))
    if address not in addresses:
        raise BadInput("no_such_address", f"The server is not at that address. It is at {', '.join(addresses)}.")
    log, network = services.on_air.log, services.network
    links: list[Link] = [
        {
            "key_name": holder.key_name,
            "role": holder.role,
            "player": log.info.people[holder.seat].name if log and holder.seat is not None else None,
            "key": key,
            "url": f"http://{address}:{request.environ['SERVER_PORT']}/signin?key={key}",
            "public_url": (
                f"{network.public_url}/signin?key={key}"
                if network.public_url and (holder.role != "operator" or network.public_operator)
                else None
            ),
        }
        for key, holder in services.access.current_keys()
        if not (log and holder.seat in log.episode.computers)
    ]
    screens_link = next(link["url"] for link in links if link["role"] == "screen")
    return {
        "address": address,
        "addresses": addresses,
        "links": links,
        "sources": [
            _source(screens_link, address, layout, seat)
            for layout in LAYOUTS
            for seat in (SEATS if layout == "podium" else [0])
        ],
        "connected": services.screens.status(),
    }


def _source(screens_link: str, address: str, layout: LayoutName, seat: int) -> Source:
    which = f"layout={layout}&seat={seat}" if layout == "podium" else f"layout={layout}"
    return {
        "layout": layout,
        "seat": seat,
        "title": title_of(layout, seat),
        "url": f"{screens_link}&{which}",
        "file": f"{url_for('screens.source_file', address=address)}&{which}",
    }


def _qr_code(url: str) -> Markup:
    import segno

    # Trying all eight masks for the neatest code would hold up the show's one thread for each link. Any mask scans.
    return Markup(segno.make_qr(url, error="m", mask=2).svg_inline(omitsize=True, light="#fff", title="QR code"))


@routes.get("/screens")
@from_memory
@routes.input(Address, "query", arg_name="query")
def screens_page(query: Address) -> str:
    return services.reader.call(
        render_template,
        "live/screens.html",
        **_connections(query),
        lan=services.network.lan,
        public_url=services.network.public_url,
        port=request.environ["SERVER_PORT"],
        qr_code=_qr_code,
        layouts=LAYOUTS,
        camera_windows=CAMERA_WINDOWS,
    )


class SourceFile(Address):
    layout: LayoutName = "strip"
    seat: int = Field(0, ge=0, le=SEATS[-1], description="A podium's. The first is 0.")


@routes.get("/api/screens/source-file")
@from_memory
@routes.input(SourceFile, "query", arg_name="query")
def source_file(query: SourceFile) -> Response:
    """A browser source as a local file, which waits for the server if OBS starts first."""
    sources = [source for source in _connections(query)["sources"] if source["layout"] == query.layout]
    source, name = (sources[query.seat], f"podium-{query.seat + 1}") if len(sources) > 1 else (sources[0], query.layout)
    page = services.reader.call(render_template, "live/source_file.html", link=source["url"])
    return Response(page, headers={"Content-Disposition": f"attachment; filename=paycards-{name}.html"})


class Mute(Body):
    output: str = Field(max_length=100, description="Its `label` in `GET /api/screens`.")
    muted: bool


@routes.post("/api/screens/mute")
@routes.input(Mute, arg_name="body")
def mute_output(body: Mute) -> None:
    """Mute one output, or let it make sound. The choice is remembered by its name."""
    services.mutes.set(body.output, body.muted)
    services.beat.send()


class Revoke(Body):
    key_name: Literal[*CREW_KEYS, *SEAT_KEYS]  # type: ignore[valid-type]


@routes.post("/api/keys/revoke")
@routes.input(Revoke, arg_name="body")
def revoke_key(body: Revoke) -> Response:
    """Replace a key, and drop whatever is connected with it. Answers with the new key, if it is the operator's."""
    access = services.access
    key = next((key for key, holder in access.current_keys() if holder.key_name == body.key_name), None)
    check_revision(revision(key), "That link has been replaced since this page was opened. Reload it.")
    access.revoke(body.key_name)
    services.screens.drop(lambda holder: holder.key_name == body.key_name)
    services.spare.direct_all()
    with services.database.write() as connection:
        note_in_journal(connection, caller().by, f"Revoked the {body.key_name} key")
    if body.key_name != "operator":
        return jsonify({})
    # Whoever revokes the operator's key keeps the desk.
    key = access.keys.crew("operator")
    return remembering(jsonify({"key": key}), "operator", key)
