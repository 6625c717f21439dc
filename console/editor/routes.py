"""The list of shows, the editor and the rulebook.

The editor's draft is the file's text, which the page holds and sends along. Nothing is kept here until it is saved.
"""

import base64
from pathlib import Path
from typing import Annotated, Any, Final, Literal

import gevent
from flask import render_template, request
from pydantic import Field
from typing_extensions import TypedDict

from console.live.bodies import Body
from console.web.routing import Routes, studio
from games.odds.planning import MATCHES, MEASURES, MOST_MATCHES, MOST_SEASON, MOST_SPEND, SEASON, Measure
from games.shows.problems import key_text
from games.shows.rulebook import rulebook
from games.shows.settings import Label
from games.views.sample import scenes
from jobs.runner import Jobs, JobStatus
from models.shows import saving
from models.shows.library import MOST_BYTES, NAME, Unreadable, parse

routes = Routes()

_LIMIT: Final = 4 * MOST_BYTES


class Copy(Body):
    copy_of: str = Field(max_length=100)
    title: Label


class Text(Body):
    text: str = Field(description="The whole show file.")


class Save(Text):
    version: str = Field(description="As given when the file was opened. A file changed since then is not overwritten.")


class Edit(Body):
    action: Literal["set", "add", "remove", "up", "down"]
    key: list[Annotated[int, Field(ge=0)] | str] = Field(min_length=1, max_length=5)
    value: Annotated[str, Field(max_length=1000)] | bool = ""


class Draft(Text):
    edits: list[Edit] = Field([], max_length=120)


class Seated(Text):
    players: int | None = Field(None, description="Without it, the fewest that the show takes.")


class Preview(Seated):
    scene: str = Field("title", max_length=60)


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


@routes.api("GET", "/api/shows")
def list_shows() -> list[Listed]:
    """Every show, with whatever is wrong with its file."""
    shows = studio().shows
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


@routes.page("/shows")
def shows_page() -> str:
    shows = studio().shows
    listed = [(entry, None if entry["problems"] else shows.load(entry["name"])) for entry in list_shows()]
    return render_template("editor/list.html", listed=listed, well_named=NAME.fullmatch, folder=shows.folder)


@routes.page("/shows/<name>")
def editor_page(name: str) -> str:
    shows = studio().shows
    report = shows.report(name)
    limits = {"season": SEASON, "most_season": MOST_SEASON, "most_spend": MOST_SPEND, "measures": MEASURES}
    unreadable = [] if saving.source(shows, name) and NAME.fullmatch(name) else report.problems
    return render_template(
        "editor/editor.html", name=name, own=shows.is_own(name), report=report, unreadable=unreadable, **limits
    )


@routes.page("/shows/<name>/rulebook")
def rulebook_page(name: str) -> str:
    shows = studio().shows
    show = shows.load(name)
    edition = saving.version(show.model_dump_json())[:8]
    return render_template("editor/rulebook.html", name=name, show=show, chapters=rulebook(show), edition=edition)


@routes.api("POST", "/api/shows")
def copy_show(body: Copy) -> dict[str, str]:
    """Copy a show into the data folder under a new title, and answer with its `name`."""
    return {"name": saving.copy(studio().shows, body.copy_of, body.title)}


@routes.api("GET", "/api/shows/<name>")
def open_show(name: str) -> Source:
    """A show file's text."""
    text = saving.source(studio().shows, name)
    return {"text": text, "version": saving.version(text)}


@routes.api("PUT", "/api/shows/<name>", limit=_LIMIT)
def save_show(name: str, body: Save) -> Source:
    """Save a show that passes its checks. Episodes already started keep their own copy."""
    saving.save(studio().shows, name, body.text, body.version)
    _refresh_standby()
    return open_show(name)


@routes.api("DELETE", "/api/shows/<name>")
def remove_show(name: str) -> None:
    """Move a show's file to shows/removed. A shipped show goes back to how it was shipped."""
    saving.remove(studio().shows, name)
    _refresh_standby()


def _refresh_standby() -> None:
    if studio().on_air.log is None:
        studio().publish()


@routes.api("POST", "/api/drafts", limit=_LIMIT)
def edit_draft(body: Draft) -> dict[str, Any]:
    """Make edits to a show's text, and answer with the new `text`, its `problems` and its form. Nothing is saved."""
    from console.editor.form import Form  # These load tomlkit and lists of currencies, which starting up does not need.
    from models.shows import edits

    text, shows = body.text, studio().shows
    for edit in body.edits:
        text = edits.edited(text, edits.Edit(edit.action, tuple(edit.key), edit.value))
        gevent.idle()  # A move never waits for a whole list of edits.
    _, show, problems = shows.report_text(Path(), text)
    try:
        tabs = Form(parse(text), problems, shows.themes()).tabs()
    except Unreadable:
        tabs = {}
    passed = None if problems else show
    return {
        "text": text,
        "problems": [
            {"key": each.key, "where": key_text(each.key), "text": f"{each.fault} {each.fix}"} for each in problems[:50]
        ],
        "tabs": tabs,
        "show": {"title": passed.title, "players": list(passed.seats), "scenes": list(scenes(passed).items())}
        if passed
        else None,
    }


def _start(target: str, body: Seated, **more: Any) -> JobStatus:
    show = studio().shows.report_text(Path("The draft"), body.text).passed()
    players = show.seats[0] if body.players is None else body.players
    arguments = body.model_dump(exclude={"text"})
    arguments |= {"settings": show.model_dump(mode="json"), "players": players}
    return studio().service(Jobs).start(target, **arguments, **more).status


@routes.api("POST", "/api/drafts/odds", limit=_LIMIT)
def draft_odds(body: Odds) -> JobStatus:
    """Start working out a draft's odds and cost. Early estimates appear in `result` while it runs."""
    return _start("jobs.shows:odds", body)


@routes.api("POST", "/api/drafts/fit", limit=_LIMIT)
def draft_fit(body: Fit) -> JobStatus:
    """Start finding round-number prizes for a spend."""
    return _start("jobs.shows:fit", body)


@routes.api("POST", "/api/drafts/preview", limit=_LIMIT)
def draft_preview(body: Preview) -> JobStatus:
    """Start drawing a draft's board."""
    return _start("cli.preview:picture", body, data=studio().data)


@routes.api("POST", "/api/logos", limit=saving.MOST_LOGO_BYTES)
def upload_logo() -> dict[str, Any]:
    """Keep the PNG, JPEG or WebP picture that is the body, and answer with the `logo` to put in a show."""
    picture = base64.b64encode(request.get_data()).decode()
    return studio().service(Jobs).start("jobs.shows:logo", data=studio().data, picture=picture).wait()
