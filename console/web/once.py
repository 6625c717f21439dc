"""A write applies once, and only to what its sender saw."""

import hashlib
from dataclasses import dataclass, field
from typing import Final

from cachetools import LRUCache
from flask import Response, g, jsonify, request
from gevent.event import Event

from console.web.routing import caller, check_sender_waits
from games.refusal import BadInput, Refusal
from models.database import receipts
from models.database.guarded import GuardedDatabase

KEY_HEADER: Final = "Idempotency-Key"
REVISION_HEADER: Final = "X-Revision"
LONGEST_KEY: Final = 255
_BYTES_KEPT: Final = 16 * 2**20


def revision(*seen: object) -> str:
    """A short stand-in for whatever a page shows of the thing that it edits. Each value needs a steady `repr`."""
    return hashlib.blake2b(repr(seen).encode(errors="replace"), digest_size=8).hexdigest()


def check_revision(present: str, changed: str) -> None:
    """Refuses a write whose sender saw another revision. `changed` says what has changed. Scripts may send none."""
    if request.headers.get(REVISION_HEADER, present) != present:
        raise Refusal("stale", f"{changed} Nothing was saved.")


@dataclass
class _Write:
    receipt: receipts.Receipt
    ended: Event = field(default_factory=Event)


class Once:
    """Gives a write that is sent again its first answer. Answers are kept in memory, and receipts outlast a restart."""

    def __init__(self, database: GuardedDatabase) -> None:
        self._database = database
        self._under_way: dict[str, _Write] = {}
        self._answers: LRUCache[str, tuple[str, Response]] = LRUCache(_BYTES_KEPT, lambda kept: 500 + len(kept[1].data))
        self.writes = 0  # so that a page can tell when something may have changed

    def before_request(self) -> Response | None:
        if request.method in ("GET", "HEAD") or KEY_HEADER not in request.headers or "caller" not in g:
            return None
        if not 0 < len(key := request.headers[KEY_HEADER]) <= LONGEST_KEY:
            raise BadInput("malformed", f"An {KEY_HEADER} has 1 to {LONGEST_KEY} characters.")
        asked = revision(request.method, request.full_path, g.get("body", request.content_length))
        receipt = receipts.Receipt(hashlib.sha256(f"{caller().key_name} {key}".encode()).hexdigest(), asked)
        while first := self._under_way.get(receipt.key):
            first.ended.wait()
            check_sender_waits()
        if answered := self._answered(receipt.key):
            if answered[0] != asked:
                message = "This was sent before with other details, and that try was answered. Check what it did."
                raise BadInput("key_reused", message)
            return Response(answered[1].data, answered[1].status_code, mimetype="application/json")
        g.write = self._under_way[receipt.key] = _Write(receipt)
        receipts.DUE.set(receipt)
        return None

    def _answered(self, key: str) -> tuple[str, Response] | None:
        if key in self._answers:
            return self._answers[key]
        asked = self._database.receipt_for(key)
        return (asked, jsonify(repeated=True)) if asked else None

    def after_request(self, response: Response) -> Response:
        if request.method not in ("GET", "HEAD") and response.status_code == 200:
            self.writes += 1
        # A download is made again, and a sender who had gone was never answered.
        if "write" in g and response.is_json and not response.direct_passthrough and "sender_gone" not in g:
            self._answers[g.write.receipt.key] = g.write.receipt.asked, response
        return response

    def teardown_request(self, _: BaseException | None) -> None:
        if write := g.pop("write", None):
            receipts.DUE.set(None)
            del self._under_way[write.receipt.key]
            write.ended.set()
