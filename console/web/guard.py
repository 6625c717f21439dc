"""Keeping other web sites out, before a request reaches Flask or Socket.IO."""

import ipaddress
import socket
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from werkzeug import Response

from console.web.access import Forbidden
from console.web.errors import refused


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


def guarded(app: WSGIApplication, lan: bool) -> WSGIApplication:
    def guard(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        host = environ.get("HTTP_HOST", "")
        if not _is_ours(host, lan):
            refusal = Forbidden("bad_host", "Use this computer’s address, as the Screens page gives it.")
        elif environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            refusal = Forbidden("cross_site", "This request came from another web site.")
        else:
            # Compressing each message for each screen would double the time that a broadcast takes.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            return app(environ, start_response)
        return Response(orjson.dumps(refused(refusal)), 403, mimetype="application/json")(environ, start_response)

    return guard
