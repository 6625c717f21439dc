"""Setting up and testing the cues that go to lighting and sound desks."""

from typing import Any

from typing_extensions import TypedDict

from console.live.beat import Beat
from console.live.bodies import Body
from console.live.show import Studio
from console.studio.osc import ALL_CUES, Cue, Osc, OscSettings, Sent
from console.web.routing import Routes, caller, studio
from games.refusal import Refusal

routes = Routes()


@routes.on_start
def send_cues(starting: Studio) -> None:
    osc = starting.service(Osc)
    starting.listeners.append(osc.follow)
    starting.service(Beat).warnings.append(osc.warnings)


class OscStatus(TypedDict):
    receivers: list[dict[str, Any]]  # as they were set
    faults: list[str]
    cues: dict[str, str]  # each name, and when it is sent


@routes.api("GET", "/api/osc")
def osc_status() -> OscStatus:
    """Where cues are sent by OSC, and which cues there are."""
    osc = studio().service(Osc)
    return {"receivers": [each.model_dump() for each in osc.receivers], "faults": osc.warnings(), "cues": ALL_CUES}


@routes.api("PUT", "/api/osc")
def set_receivers(body: OscSettings) -> OscStatus:
    """Set where cues are sent. An empty list turns them off."""
    studio().service(Osc).configure(body, caller().by)
    return osc_status()


class TrialCue(Body):
    cue: Cue = "test"


@routes.api("POST", "/api/osc/test")
def send_cue(body: TrialCue) -> list[Sent]:
    """Send one cue now, without touching the game."""
    sent = studio().service(Osc).send(body.cue)
    if not sent:
        raise Refusal("osc_off", "No desk is set to receive cues. Add one first.")
    return sent
