"""A move from a person, by HTTP or by socket."""

from typing import cast

from console.live.bodies import AnyMove
from console.live.show import LiveShow
from console.web.access import Caller, Forbidden
from games.engine.entries import Entry
from games.graphics.showing import cover_among
from games.refusal import Refusal


def make_move(live: LiveShow, caller: Caller, body: AnyMove) -> None:
    if caller.role not in ("operator", "seat"):
        raise Forbidden("forbidden", f"The {caller.role}’s key cannot make moves.")
    if caller.role == "seat" and body.move in ("next", "undo", "redo"):
        raise Forbidden("forbidden", "Only the operator can do that.")
    game = live.on_air.current().episode.game
    live.check(body.at)
    if caller.role == "seat" and live.output["mode"] != "live":
        raise Refusal("on_hold", "The show is on hold.")
    if caller.role == "seat" and cover_among(live.graphics):
        raise Refusal("on_hold", "The game is not on the board just now. Wait until it is back.")
    if caller.role == "seat" and game.turn != caller.seat:
        raise Refusal("out_of_turn", "It is not your turn.")
    fields = body.model_dump(exclude={"at"}, exclude_none=True)
    kind = fields.pop("move") if body.move in ("undo", "redo") else "move"
    live.enter(cast(Entry, {"kind": kind, **fields}), caller.by)
