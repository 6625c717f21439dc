"""The Graphics page, and the requests that prepare and fire graphics."""

from typing import Any

from apiflask import APIBlueprint
from flask import render_template
from typing_extensions import TypedDict

from console.services import services
from console.web.bodies import Query
from console.web.once import check_revision, revision
from console.web.routing import caller, from_memory
from games.graphics.types import TITLES, WHOLE_EPISODE, GraphicView, name_of
from games.refusal import BadInput, Refusal
from games.shows.settings import Slug
from games.views.layouts import LAYOUTS, LayoutName
from jobs import shows as tasks
from models.shows.graphics import MOST_GRAPHICS, Design, Graphic, Planned, new_graphic_id, save_graphics

routes = APIBlueprint("graphics", __name__)


class Which(Query):
    show: Slug | None = None


class Listed(TypedDict):
    graphic: dict[str, Any]  # as it was saved, with its `id`
    name: str
    lasts: int  # seconds, or 0
    revision: str


class GraphicsList(TypedDict):
    show: str
    graphics: list[Listed]
    on_air: list[GraphicView]


class OnAir(TypedDict):
    on_air: list[GraphicView]


class Saved(TypedDict):
    id: int


def _on_air() -> OnAir:
    return {"on_air": list(services.live.graphics)}


@routes.get("/graphics")
def graphics_page() -> str:
    shows = {
        name: {"title": show.title, "segments": [(WHOLE_EPISODE, "The whole episode"), *show.segments().items()]}
        for name, show in services.shows.playable().items()
    }
    layouts = [(name, layout.title) for name, layout in LAYOUTS.items()]
    return render_template("graphics/graphics.html", shows=shows, types=list(TITLES.items()), layouts=layouts)


@routes.get("/api/graphics")
@from_memory
@routes.input(Which, "query", arg_name="query")
def list_graphics(query: Which) -> GraphicsList:
    """The prepared graphics of a show, or of the one on air, and those that are on the board."""
    show = query.show or services.graphics.show_on_air
    listed: list[Listed] = [
        {
            "graphic": each.model_dump(),
            "name": name_of(content := each.content()),
            "lasts": content["seconds"],
            "revision": revision(each),
        }
        for each in services.graphics.of_show(show)
    ]
    return {"show": show, "graphics": listed, **_on_air()}


def _check_picture(design: Design) -> None:
    if design.picture:
        services.shows.logo_file(design.picture)


def _check_tie(planned: Planned) -> None:
    segments = [WHOLE_EPISODE, *services.reader.call(services.shows.load, planned.show).segments()]
    if planned.segment not in ("", *segments):
        raise BadInput("no_such_segment", f"That show has no such segment. It has {', '.join(segments)}.")


def _save(planned: Planned, graphic_id: int | None) -> Saved:
    _check_picture(planned)
    others = [each for each in services.graphics.of_show(planned.show) if each.id != graphic_id]
    if len(others) >= MOST_GRAPHICS:
        raise Refusal("too_many_graphics", f"A show can have {MOST_GRAPHICS} graphics. Remove one first.")
    if holder := next((each for each in others if planned.key and each.key == planned.key), None):
        raise Refusal("key_taken", f"Key {planned.key} is taken by “{name_of(holder.content())}”. Choose another.")
    with services.database.write() as connection:
        graphic = Graphic(**planned.model_dump(), id=graphic_id or new_graphic_id(connection))
        save_graphics(
            connection, ({each.id: each for each in services.graphics.listed} | {graphic.id: graphic}).values()
        )
    _changed()
    return {"id": graphic.id}


def _changed() -> None:
    services.graphics.reread()
    services.beat.send()


def _check_seen(graphic_id: int) -> None:
    check_revision(revision(services.graphics.find(graphic_id)), "That graphic has been changed since you opened it.")


@routes.post("/api/graphics")
@routes.input(Planned, arg_name="body")
def add_graphic(body: Planned) -> Saved:
    """Add a graphic to a show's list."""
    _check_tie(body)
    return _save(body, None)


@routes.put("/api/graphics/<int:graphic>")
@routes.input(Planned, arg_name="body")
def change_graphic(graphic: int, body: Planned) -> Saved:
    """Replace a prepared graphic. If it is on the board, the change shows when it is next put up."""
    _check_tie(body)
    _check_seen(graphic)
    return _save(body, graphic)


@routes.delete("/api/graphics/<int:graphic>")
def remove_graphic(graphic: int) -> None:
    """Remove a graphic from its list. Episodes that showed it keep it."""
    _check_seen(graphic)
    take_down(graphic)
    with services.database.write() as connection:
        save_graphics(connection, [each for each in services.graphics.listed if each.id != graphic])
    _changed()


@routes.post("/api/graphics/<int:graphic>/on")
def put_up(graphic: int) -> OnAir:
    """Put a prepared graphic on the board."""
    services.graphics.put_up(services.graphics.find(graphic).content(graphic), caller().by)
    return _on_air()


@routes.post("/api/graphics/<int:graphic>/off")
def take_down(graphic: int) -> OnAir:
    """Take a graphic down, if it is up."""
    for up in services.live.graphics:
        if up["id"] == graphic:
            services.graphics.take_down(up["type"], caller().by)
    return _on_air()


@routes.post("/api/graphics/on")
@routes.input(Design, arg_name="body")
def put_up_unlisted(body: Design) -> OnAir:
    """Put up a graphic that is in no list, such as a lower third with a running total. Its id is 0."""
    _check_picture(body)
    services.graphics.put_up(body.content(), caller().by)
    return _on_air()


@routes.post("/api/graphics/off")
def take_all_down() -> OnAir:
    """Take every graphic down."""
    for up in services.live.graphics:
        services.graphics.take_down(up["type"], caller().by)
    return _on_air()


class Preview(Design):
    show: Slug = "pay-cards"
    layout: LayoutName = "full"


@routes.post("/api/graphics/preview")
@routes.input(Preview, arg_name="body")
def preview_graphic(body: Preview) -> dict[str, Any]:
    """Draw a graphic over a made-up game, and answer with the `picture` as a data URL. Nothing goes on the board."""
    _check_picture(body)
    show = services.reader.call(services.shows.load, body.show)
    return services.jobs.drafts.start(tasks.preview_graphic, show, body.content(), body.layout, services.data).wait()
