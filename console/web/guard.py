"""Keeping other web sites out, before a request reaches Flask or Socket.IO."""

import ipaddress
import socket
from collections.abc import Iterable
from functools import lru_cache
from typing import Final
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from werkzeug import Response

from console.web.access import Forbidden
from console.web.errors import refused
from console.web.network import Network

_FROM_A_PROXY: Final = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_HOST", "HTTP_X_FORWARDED_PROTO")


@lru_cache(maxsize=64)
def _is_ours(host: str, lan: bool) -> bool:
    """Another site can point its own name at this computer, so only this computer's own names are accepted."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        machine = socket.gethostname().lower().removesuffix(".local")
        if name == "localhost" or (lan and name in (machine, f"{machine}.local")):
            return True
        return ipaddress.ip_address(name).is_loopback or lan
    except ValueError:
        return False


def _is_public(environ: WSGIEnvironment, network: Network) -> bool:
    """Some proxies pass the public name on, and some put this computer's in its place. Any sign of one counts."""
    if not network.public_url:
        return False
    host = environ.get("HTTP_HOST", "").lower()
    named = host.removesuffix(":443") in (network.public_host, network.public_host.partition(":")[0])
    passed_on = environ.get("HTTP_ORIGIN") == network.public_url or any(map(environ.__contains__, _FROM_A_PROXY))
    return named or (passed_on and _is_ours(host, network.lan))


def guarded(app: WSGIApplication, network: Network) -> WSGIApplication:
    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if public := _is_public(environ, network):
            for header in _FROM_A_PROXY:  # The sender may have written these.
                environ.pop(header, None)
            environ["HTTP_HOST"] = environ["REMOTE_ADDR"] = network.public_host
            environ["wsgi.url_scheme"] = "https"
        host = environ.get("HTTP_HOST", "")
        origin = network.public_url if public else f"http://{host}"
        if not (public or _is_ours(host, network.lan)):
            refusal = Forbidden("bad_host", "Use this computer’s address, as the Screens page gives it.")
        elif environ.get("HTTP_ORIGIN", origin) != origin:
            refusal = Forbidden("cross_site", "This request came from another web site.")
        else:
            # Compressing each message for each screen would double the time that a broadcast takes.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            return app(environ, start_response)
        return Response(orjson.dumps(refused(refusal)), 403, mimetype="application/json")(environ, start_response)

    return guard
