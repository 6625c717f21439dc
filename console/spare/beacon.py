"""Where the main server is. Either computer tells anyone, so that a page from the other can ask too."""

from contextlib import suppress
from pathlib import Path
from typing import Final

import orjson
from gevent.pool import Group
from werkzeug import Response

from console.spare.wire import ask
from console.threads import in_thread
from games.refusal import Refusal
from games.views.directions import BEACON, Beacon
from models.spare.notes import MainNotes, Pairing, proof_of

_PATIENCE: Final = 1


def beacon_of(data: Path, main: str | None) -> Response:
    beacon = Beacon(takeovers=list(MainNotes.of(data).takeovers), main=main)
    headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
    return Response(orjson.dumps(beacon), headers=headers, mimetype="application/json")


def beacon_at(url: str) -> Beacon | None:
    """Blocks for up to a second."""
    with suppress(Refusal, LookupError, TypeError):
        answer = ask(url, BEACON, patience=_PATIENCE)
        return Beacon(takeovers=list(answer["takeovers"]), main=answer["main"])
    return None


def look_for(spare: Pairing) -> tuple[bool, str | None]:
    """Whether the spare answers at any of its addresses, and where the main server is if it has taken over."""
    answers = False
    for url, beacon in Group().imap_unordered(lambda url: (url, in_thread(beacon_at, url)), spare.urls):
        if beacon and proof_of(spare.key) in beacon["takeovers"]:
            return True, beacon["main"] or url
        answers |= beacon is not None
    return answers, None
