"""What a judge reads."""

from apiflask import APIBlueprint
from flask import render_template
from typing_extensions import TypedDict

from console.services import services
from console.web.routing import allow
from models.episodes.story import Told
from models.office.account import Dealt, account_of
from models.office.history import latest_episode

routes = APIBlueprint("judge", __name__)


class Evidence(TypedDict):
    deals: list[Dealt]
    log: list[Told]
    last_hash: str | None


@routes.get("/judge")
@allow("operator", "judge")
def judge_page() -> str:
    return render_template("judge/judge.html")


@routes.get("/api/judge")
@allow("operator", "judge")
def evidence() -> Evidence:
    """The log and the fingerprints of the episode on air. It names no card that is still face down."""
    with services.database.read() as connection:
        on_air = latest_episode(connection)
        if on_air is None:
            return {"deals": [], "log": [], "last_hash": None}
        account = account_of(connection, on_air.id)
        # A continued match is played on the deals of its earlier programmes too.
        programmes = [account]
        while earlier := programmes[0].earlier:
            programmes.insert(0, account_of(connection, earlier.id))
    deals = [dealt for programme in programmes for dealt in programme.deals]
    return {"deals": deals, "log": account.log, "last_hash": account.last_hash}
