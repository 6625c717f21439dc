"""Setting up and testing the cues that go to lighting and sound desks."""

from typing import Any

from apiflask import APIBlueprint
from typing_extensions import TypedDict

from console.services import services
from console.studio.osc import ALL_CUES, MOST_RECEIVERS, Cue, OscSettings, Receiver, Sent
from console.web.bodies import Body
from console.web.once import check_revision, revision
from console.web.routing import caller, from_memory
from games.refusal import NotFound, Refusal

routes = APIBlueprint("osc", __name__)


class OscStatus(TypedDict):
    receivers: list[dict[str, Any]]  # as they were set
    revision: str
    faults: list[str]
    cues: dict[str, str]  # each name, and when it is sent


@routes.get("/api/osc")
@from_memory
def osc_status() -> OscStatus:
    """Where cues are sent by OSC, and which cues there are."""
    osc = services.osc
    return {
        "receivers": [each.model_dump() for each in osc.receivers],
        "revision": revision(osc.receivers),
        "faults": osc.warnings(),
        "cues": ALL_CUES,
    }


@routes.put("/api/osc")
@routes.input(OscSettings, arg_name="body")
def set_receivers(body: OscSettings) -> OscStatus:
    """Set where cues are sent. An empty list turns them off."""
    check_revision(revision(services.osc.receivers), "The desks have been changed since you read them.")
    services.osc.configure(body.receivers, caller().by)
    return osc_status()


@routes.post("/api/osc/desks")
@routes.input(Receiver, arg_name="body")
def add_desk(body: Receiver) -> OscStatus:
    """Add one desk to those that get cues."""
    if len(services.osc.receivers) >= MOST_RECEIVERS:
        raise Refusal("too_many_desks", f"Cues can go to {MOST_RECEIVERS} desks at most. Remove one first.")
    return _change(len(services.osc.receivers), [body])


@routes.put("/api/osc/desks/<int:place>")
@routes.input(Receiver, arg_name="body")
def change_desk(place: int, body: Receiver) -> OscStatus:
    """Change one desk. The first is at place 0."""
    return _change(_checked(place), [body])


@routes.delete("/api/osc/desks/<int:place>")
def remove_desk(place: int) -> OscStatus:
    """Stop sending cues to one desk."""
    return _change(_checked(place), [])


def _checked(place: int) -> int:
    found = services.osc.receivers[place : place + 1]
    check_revision(revision(*found), "That desk has been changed or removed since this page was opened. Reload it.")
    if not found:
        raise NotFound("no_such_desk", "There is no such desk.")
    return place


def _change(place: int, desks: list[Receiver]) -> OscStatus:
    before = services.osc.receivers
    services.osc.configure([*before[:place], *desks, *before[place + 1 :]], caller().by)
    return osc_status()


class TrialCue(Body):
    cue: Cue = "test"


@routes.post("/api/osc/test")
@routes.input(TrialCue, arg_name="body")
def send_cue(body: TrialCue) -> list[Sent]:
    """Send one cue now, without touching the game."""
    sent = services.osc.send(body.cue)
    if not sent:
        raise Refusal("osc_off", "No desk is set to receive cues. Add one first.")
    return sent
