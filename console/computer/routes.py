"""Opening and moving the board, and letting phones and remote players in."""

from typing import Annotated

from apiflask import APIBlueprint
from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from console.computer.board import has_screen
from console.services import services
from console.web.bodies import Body
from console.web.network import public_origin
from console.web.routing import caller, from_memory
from games.refusal import Refusal
from jobs.monitors import monitors, sound_outputs
from models.computer import Place, choices, remember
from models.database.settings import note_in_journal
from models.text import one_line

routes = APIBlueprint("computer", __name__)


class Monitor(TypedDict):
    width: int
    height: int


class Monitors(TypedDict):
    monitors: list[Monitor]


@routes.get("/api/monitors")
@from_memory
def list_monitors() -> Monitors:
    """The monitors of the server's computer, in the order in which they are numbered from 0."""
    return {"monitors": services.jobs.urgent.start(monitors).wait()["monitors"] if has_screen() else []}


class Placing(Body, Place):
    """With neither, the board fills the second monitor if there is one."""


@routes.put("/api/board")
@routes.input(Placing, arg_name="body")
def open_board(body: Placing) -> None:
    """Open the board on the server's computer, or move it. It opens there at the next start too."""
    if not has_screen():
        raise Refusal("no_screen", "The computer that runs Pay Cards has no screen to open the board on.")
    place = Place(**body.model_dump())
    remember(services.data, board=place)
    services.board.open(place)
    services.beat.send()


@routes.delete("/api/board")
def close_board() -> None:
    """Close the board on the server's computer."""
    services.board.close()
    services.beat.send()


class SoundDevices(TypedDict):
    devices: list[str]
    chosen: str


@routes.get("/api/sound-devices")
@from_memory
def list_sound_devices() -> SoundDevices:
    """The sound outputs of the server's computer, and the one that its board plays on."""
    devices = services.jobs.urgent.start(sound_outputs).wait()["devices"]
    return {"devices": devices, "chosen": choices(services.data).sound_device}


class SoundDevice(Body):
    device: Annotated[str, AfterValidator(one_line)] = Field(max_length=300, description="Empty is the usual one.")


@routes.put("/api/board/sound")
@routes.input(SoundDevice, arg_name="body")
def choose_sound_device(body: SoundDevice) -> None:
    """Choose where the board on the server's computer plays its sound. If it is open, it is off for a moment."""
    if body.device != choices(services.data).sound_device:
        remember(services.data, sound_device=body.device)
        services.board.reopen()


class Reach(Body):
    """Whatever is left out stays as it is."""

    phones: bool = Field(False, description="Whether tablets, phones and computers on the network can connect.")
    public_url: str = Field("", max_length=300, description="The address of your HTTPS tunnel or proxy, or nothing.")


@routes.post("/api/network")
@routes.input(Reach, arg_name="body")
def set_reach(body: Reach) -> None:
    """Let others connect, or shut them out. It takes effect at once, and is remembered on this computer."""
    network, changes = services.network, body.model_dump(exclude_unset=True)
    if "public_url" in changes:
        changes["public_url"] = public_origin(body.public_url)
    lan, public_url = changes.get("phones", network.lan), changes.get("public_url", network.public_url)
    done = []
    if lan != network.lan:
        network.listen(lan)
        network.lan = lan
        done.append("Allowed tablets and phones" if lan else "Stopped allowing tablets and phones")
    if public_url != network.public_url:
        was, network.public_url = network.public_host, public_url
        services.screens.drop(lambda holder: bool(was) and holder.address == was)
        done.append(f"Opened the public address {public_url}" if public_url else "Closed the public address")
    remember(services.data, **changes)
    with services.database.write() as connection:
        for what in done:
            note_in_journal(connection, caller().by, what)
