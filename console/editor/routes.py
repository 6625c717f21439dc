"""The list of shows, the editor and the rulebook.

The editor's draft is the file's text, which the page holds and sends along. Nothing is kept here until it is saved.
"""

from pathlib import Path
from typing import Annotated, Any, Final, Literal

from apiflask import APIBlueprint
from flask import render_template, request
from pydantic import Field
from typing_extensions import TypedDict

from console.editor.look import SOUND_NAMES, LookTab
from console.services import services
from console.web.bodies import Body, Query
from console.web.routing import reads_only, size_limit, uploaded
from games.odds.planning import MATCHES, MEASURES, MOST_MATCHES, MOST_SEASON, MOST_SPEND, SEASON, Measure
from games.shows.palette import palette
from games.shows.problems import key_text
from games.shows.rulebook import rulebook
from games.shows.settings import Label
from games.shows.show import Show
from games.shows.theme import MOST_SOUND_BYTES, Colour
from games.views.layouts import LAYOUTS, LayoutName
from games.views.sample import scenes
from jobs import look
from jobs import shows as tasks
from jobs.runner import JobStatus
from models.office.tape_day import check_not_queued
from models.shows import saving
from models.shows.library import MOST_BYTES, NAME, Unreadable, parse
from models.tournaments.making import check_not_needed

routes = APIBlueprint("editor", __name__)

DRAFT_LIMIT: Final = 4 * MOST_BYTES


class Copy(Body):
    copy_of: str = Field(max_length=100)
    title: Label


class Text(Body):
    text: str = Field(description="The whole show file.")


class Save(Text):
    version: str = Field(description="As given when the file was opened. A file changed since then is not overwritten.")


class Edit(Body):
    action: Literal["set", "add", "remove", "up", "down", "plan"]
    key: list[Annotated[int, Field(ge=0)] | str] = Field(min_length=1, max_length=5)
    value: Annotated[str, Field(max_length=1000)] | bool = ""


class Draft(Text):
    edits: list[Edit] = Field([], max_length=120)


class Seated(Text):
    players: int | None = Field(None, description="Without it, the fewest that the show takes.")


class Preview(Seated):
    scene: str = Field("title", max_length=60)
    layout: LayoutName = "full"


class Season(Seated):
    season: int = Field(SEASON, ge=1, le=MOST_SEASON, description="Episodes in a season.")


class Odds(Season):
    simulate: int = Field(MATCHES, ge=100, le=MOST_MATCHES)


class Fit(Season):
    spend: int = Field(ge=1, le=MOST_SPEND, description="For the whole season.")
    measure: Measure = "p95"


class Listed(TypedDict):
    name: str
    title: str
    file: str
    own: bool  # it is in the data folder
    shipped: bool
    problems: list[str]


class Source(TypedDict):
    text: str
    version: str


@routes.get("/api/shows")
def list_shows() -> list[Listed]:
    """Every show, with whatever is wrong with its file."""
    shows = services.shows
    reports = {name: shows.report(name) for name in shows.names()}
    return [
        {
            "name": name,
            "title": report.show.title if report.show else name,
            "file": str(report.file),
            "own": shows.is_own(name),
            "shipped": shows.is_shipped(name),
            "problems": [str(problem) for problem in report.problems],
        }
        for name, report in reports.items()
    ]


@routes.get("/shows")
def shows_page() -> str:
    shows = services.shows
    listed = [(entry, None if entry["problems"] else shows.load(entry["name"])) for entry in list_shows()]
    removed = list(saving.removed_files(shows))
    return render_template(
        "editor/list.html", listed=listed, removed=removed, well_named=NAME.fullmatch, folder=shows.folder
    )


@routes.get("/shows/<name>")
def editor_page(name: str) -> str:
    shows = services.shows
    report = shows.report(name)
    return render_template(
        "editor/editor.html",
        name=name,
        own=shows.is_own(name),
        report=report,
        unreadable=[] if saving.source(shows, name) and NAME.fullmatch(name) else report.problems,
        season=SEASON,
        most_season=MOST_SEASON,
        most_spend=MOST_SPEND,
        measures=MEASURES,
        layouts=LAYOUTS,
    )


@routes.get("/shows/<name>/rulebook")
def rulebook_page(name: str) -> str:
    shows = services.shows
    show = shows.load(name)
    edition = saving.version(show.model_dump_json())[:8]
    return render_template("editor/rulebook.html", name=name, show=show, chapters=rulebook(show), edition=edition)


@routes.post("/api/shows")
@routes.input(Copy, arg_name="body")
def copy_show(body: Copy) -> dict[str, str]:
    """Copy a show into the data folder under a new title, and answer with its `name`."""
    return {"name": saving.copy(services.shows, body.copy_of, body.title)}


@routes.get("/api/shows/<name>")
def open_show(name: str) -> Source:
    """A show file's text."""
    text = saving.source(services.shows, name)
    return {"text": text, "version": saving.version(text)}


@routes.put("/api/shows/<name>")
@size_limit(DRAFT_LIMIT)
@routes.input(Save, arg_name="body")
def save_show(name: str, body: Save) -> Source:
    """Save a show that passes its checks. Episodes already started keep their own copy."""
    saving.save(services.shows, name, body.text, body.version)
    _refresh_standby()
    return open_show(name)


@routes.delete("/api/shows/<name>")
def remove_show(name: str) -> None:
    """Move a show's file to shows/removed. A shipped show goes back to how it was shipped."""
    if not services.shows.is_shipped(name):
        with services.database.read() as connection:
            check_not_queued(connection, name)
            check_not_needed(connection, name)
    saving.remove(services.shows, name)
    _refresh_standby()


@routes.post("/api/shows/<name>/bring-back")
def bring_back_show(name: str) -> None:
    """Bring back a show that was removed or reset, as it last was."""
    saving.bring_back(services.shows, name)
    _refresh_standby()


def _refresh_standby() -> None:
    if services.on_air.log is None:
        services.live.publish()


@routes.post("/api/drafts")
@reads_only
@size_limit(DRAFT_LIMIT)
@routes.input(Draft, arg_name="body")
def edit_draft(body: Draft) -> dict[str, Any]:
    """Make edits to a show's text, and answer with the new `text`, its `problems` and its form. Nothing is saved."""
    from console.editor.form import Form  # These load tomlkit and lists of currencies, which starting up does not need.
    from models.shows import edits

    text, shows = body.text, services.shows
    for edit in body.edits:
        text = edits.edited(text, edits.Edit(edit.action, tuple(edit.key), edit.value))
    _, show, problems = shows.report_text(Path(), text)
    try:
        settings = parse(text)
        look_tab = LookTab(settings, problems, shows, show.seats[-1] if show and not problems else 2)
        tabs = look_tab.among(Form(settings, problems, shows.themes()).tabs())
    except Unreadable:
        tabs = {}
    passed = None if problems else show
    return {
        "text": text,
        "problems": [
            {"key": each.key, "where": key_text(each.key), "text": f"{each.fault} {each.fix}"} for each in problems[:50]
        ],
        "tabs": tabs,
        # The odds need working out again only when this changes.
        "rules": passed and saving.version(passed.model_dump_json(exclude={"theme", "logo", "look"})),
        "show": {"title": passed.title, "players": list(passed.seats), "scenes": list(scenes(passed).items())}
        if passed
        else None,
    }


def seated(body: Seated) -> tuple[Show, int]:
    """The draft's show, if it passes its checks, and how many play it."""
    show = services.reader.call(services.shows.report_text, Path("The draft"), body.text).passed()
    return show, show.seats[0] if body.players is None else body.players


@routes.post("/api/drafts/odds")
@size_limit(DRAFT_LIMIT)
@routes.input(Odds, arg_name="body")
def draft_odds(body: Odds) -> JobStatus:
    """Start working out a draft's odds and cost. Early estimates appear in `result` while it runs."""
    return services.jobs.drafts.start(tasks.odds, *seated(body), body.simulate, body.season).status


@routes.post("/api/drafts/fit")
@size_limit(DRAFT_LIMIT)
@routes.input(Fit, arg_name="body")
def draft_fit(body: Fit) -> JobStatus:
    """Start finding round-number prizes for a spend."""
    return services.jobs.drafts.start(tasks.fit, *seated(body), body.season, body.spend, body.measure).status


@routes.post("/api/drafts/preview")
@size_limit(DRAFT_LIMIT)
@routes.input(Preview, arg_name="body")
def draft_preview(body: Preview) -> JobStatus:
    """Start drawing a draft's board."""
    return services.jobs.drafts.start(tasks.preview, *seated(body), body.scene, services.data, body.layout).status


@routes.post("/api/logos")
@size_limit(saving.MOST_LOGO_BYTES)
def upload_logo() -> dict[str, Any]:
    """Keep the PNG, JPEG or WebP picture that is the body, and answer with the `logo` to put in a show."""
    return services.jobs.drafts.start(tasks.logo, services.data, request.get_data()).wait()


class TwoColours(Body):
    main: Colour
    second: Colour


@routes.post("/api/look/palette")
@reads_only
@routes.input(TwoColours, arg_name="body")
def colours_from(body: TwoColours) -> dict[str, str]:
    """A look's stage, panels and card backs, made from two colours. Nothing is saved."""
    return palette(body.main, body.second)


class Upload(Query):
    kind: look.Kind
    name: str = Field("", max_length=300, description="What the file was called.")


@routes.post("/api/look/files")
@size_limit(MOST_SOUND_BYTES)
@routes.input(Upload, "query", arg_name="query")
def upload_file(query: Upload) -> dict[str, str]:
    """Keep the picture, font or sound that is the body, and answer with the `name` to put in a look."""
    file = uploaded(services.access, services.jobs.folder)
    return services.jobs.drafts.start(look.upload, services.data, file, query.kind, query.name).wait()


class Hear(Seated):
    sound: Literal[*SOUND_NAMES]  # type: ignore[valid-type]


@routes.post("/api/drafts/sound")
@size_limit(DRAFT_LIMIT)
@routes.input(Hear, arg_name="body")
def draft_sound(body: Hear) -> JobStatus:
    """Start making one of a draft's sounds as a WAV file."""
    return services.jobs.drafts.start(look.hear, seated(body)[0], body.sound, services.data).status
