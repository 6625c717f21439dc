"""The Screens page: a link and a code for each role, and what is connected."""

from ipaddress import IPv4Address
from typing import Literal

from flask import Response, render_template, request
from markupsafe import Markup
from typing_extensions import TypedDict

from console.live.beat import Beat
from console.live.bodies import Body, Query
from console.live.screens import ScreenStatus
from console.live.show import Studio
from console.web.dispatch import as_json
from console.web.routes.signin import remembering
from console.web.routing import Routes, caller, studio
from games.refusal import BadInput
from models.database.settings import note_in_journal
from models.keys import CREW_KEYS, SEAT_KEYS

routes = Routes()

_MOST_LISTED = 60


@routes.on_start
def add_to_beat(starting: Studio) -> None:
    def most_troubled() -> list[ScreenStatus]:
        return sorted(starting.screens.status(), key=lambda s: (s["keeping_up"], s["sound"] is None))[:_MOST_LISTED]

    def lagging() -> list[str]:
        slow = [screen for screen in starting.screens.status() if not screen["keeping_up"]]
        more = f" and {len(slow) - 1} more" * (len(slow) > 1)
        return [f"Not keeping up: {screen['name']} at {screen['address']}{more}." for screen in slow[:1]]

    beat = starting.service(Beat)
    beat.for_operator["screens"] = most_troubled
    beat.for_operator["connected"] = lambda: len(starting.screens.connected)
    beat.warnings.append(lagging)


class Address(Query):
    address: str | None = None


class Link(TypedDict):
    key_name: str
    role: str
    player: str | None
    key: str
    url: str


class Connections(TypedDict):
    address: str
    addresses: dict[str, str]  # with each one's adapter
    links: list[Link]
    connected: list[ScreenStatus]


def _addresses() -> dict[str, str]:
    import ifaddr

    found = {
        ip.ip: adapter.nice_name for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    }
    shared = sorted(
        (ip for ip in found if not IPv4Address(ip).is_loopback), key=lambda ip: IPv4Address(ip).is_link_local
    )
    return {**{ip: found[ip] for ip in shared if studio().lan}, "127.0.0.1": "this computer only"}


@routes.api("GET", "/api/screens")
def connections(query: Address) -> Connections:
    """Each role's key and link, and what is connected."""
    addresses = _addresses()
    address = query.address or next(iter(addresses))
    if address not in addresses:
        raise BadInput("no_such_address", f"The server is not at that address. It is at {', '.join(addresses)}.")
    log = studio().on_air.log
    links: list[Link] = [
        {
            "key_name": holder.key_name,
            "role": holder.role,
            "player": log.info.people[holder.seat].name if log and holder.seat is not None else None,
            "key": key,
            "url": f"http://{address}:{request.environ['SERVER_PORT']}/signin?key={key}",
        }
        for key, holder in studio().access.current_keys()
        if not (log and holder.seat in log.episode.computers)
    ]
    return {"address": address, "addresses": addresses, "links": links, "connected": studio().screens.status()}


def _qr_code(url: str) -> Markup:
    import segno

    # Trying all eight masks for the neatest code would hold up the show's one thread for each link. Any mask scans.
    return Markup(segno.make_qr(url, error="m", mask=2).svg_inline(omitsize=True, light="#fff", title="QR code"))


@routes.page("/screens")
def screens_page(query: Address) -> str:
    return render_template("live/screens.html", **connections(query), lan=studio().lan, qr_code=_qr_code)


class SourceFile(Address):
    layout: Literal["strip", "grid"] = "strip"


@routes.api("GET", "/api/screens/source-file")
def source_file(query: SourceFile) -> Response:
    """A browser source as a local file, which waits for the server if OBS starts first."""
    url = next(link["url"] for link in connections(query)["links"] if link["role"] == "screen")
    page = render_template("live/source_file.html", link=f"{url}&layout={query.layout}")
    return Response(page, headers={"Content-Disposition": f"attachment; filename=paycards-{query.layout}.html"})


class Revoke(Body):
    key_name: Literal[*CREW_KEYS, *SEAT_KEYS]  # type: ignore[valid-type]


@routes.api("POST", "/api/keys/revoke")
def revoke_key(body: Revoke) -> Response:
    """Replace a key, and drop whatever is connected with it. Answers with the new key, if it is the operator's."""
    access = studio().access
    access.revoke(body.key_name)
    studio().screens.drop(lambda holder: holder.key_name == body.key_name)
    with studio().database.write() as connection:
        note_in_journal(connection, caller().by, f"Revoked the {body.key_name} key")
    if body.key_name != "operator":
        return as_json({})
    # Whoever revokes the operator's key keeps the desk.
    key = access.keys.crew("operator")
    return remembering(as_json({"key": key}), "operator", key)
