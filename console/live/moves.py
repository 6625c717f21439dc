"""A move from a person, by HTTP or by socket."""

from typing import Final

from console.live.bodies import AnyMove
from console.live.show import Studio
from console.web.access import Caller, Forbidden
from games.refusal import Refusal
from models.clock import steady_time

# A page warns once it has heard nothing for this long. A press that took longer to arrive was made on a dead link.
LONGEST_SILENCE: Final = 2200


def check_heard(pulse: object) -> None:
    """The product's pages send the last pulse that they heard with every press."""
    if pulse is not None and not (
        str(pulse).isdecimal() and 0 <= steady_time() - int(str(pulse)[:20]) <= LONGEST_SILENCE
    ):
        raise Refusal("late", "That press was held up by a lost link, so it was ignored.")


def make_move(studio: Studio, caller: Caller, body: AnyMove) -> None:
    if caller.role not in ("operator", "seat"):
        raise Forbidden("forbidden", f"The {caller.role}’s key cannot make moves.")
    if caller.role == "seat" and body.move in ("next", "undo", "redo"):
        raise Forbidden("forbidden", "Only the operator can do that.")
    game = studio.on_air.current().episode.game
    studio.check(body.at)
    if caller.role == "seat" and studio.output["mode"] != "live":
        raise Refusal("on_hold", "The show is on hold.")
    if caller.role == "seat" and game.turn != caller.seat:
        raise Refusal("out_of_turn", "It is not your turn.")
    fields = body.model_dump(exclude={"at"}, exclude_none=True)
    studio.enter({"kind": fields.pop("move") if body.move in ("undo", "redo") else "move", **fields}, caller.by)
