"""Setting up and testing the cues that go to lighting and sound desks."""

from typing import Any

from apiflask import APIBlueprint
from typing_extensions import TypedDict

from console.services import services
from console.studio.osc import ALL_CUES, Cue, OscSettings, Sent
from console.web.bodies import Body
from console.web.routing import caller
from games.refusal import Refusal

routes = APIBlueprint("osc", __name__)


class OscStatus(TypedDict):
    receivers: list[dict[str, Any]]  # as they were set
    faults: list[str]
    cues: dict[str, str]  # each name, and when it is sent


@routes.get("/api/osc")
def osc_status() -> OscStatus:
    """Where cues are sent by OSC, and which cues there are."""
    osc = services.osc
    return {"receivers": [each.model_dump() for each in osc.receivers], "faults": osc.warnings(), "cues": ALL_CUES}


@routes.put("/api/osc")
@routes.input(OscSettings, arg_name="body")
def set_receivers(body: OscSettings) -> OscStatus:
    """Set where cues are sent. An empty list turns them off."""
    services.osc.configure(body, caller().by)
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
