"""Past episodes, their paperwork, and the audit."""

from apiflask import APIBlueprint
from pydantic import Field

from console.office import revisions
from console.office.pages import Number, Search, office_page
from console.reader.records import records
from console.services import services
from console.web.bodies import Body, Day
from console.web.once import check_revision
from console.web.routing import caller
from exports.spreadsheets.as_run import as_run_sheet
from games.refusal import Refusal
from games.shows.settings import Slug
from games.views.layouts import LAYOUTS
from jobs import office
from jobs.runner import JobStatus
from models.episodes.champions import champion
from models.office import history
from models.office.account import account_of, disclosed
from models.office.dates import set_dates
from models.office.fame import names_of

routes = APIBlueprint("episodes", __name__)


class OfShow(Search):
    show: Slug | None = None


@routes.get("/episodes")
@routes.input(OfShow, "query", arg_name="query")
def episodes_page(query: OfShow) -> str:
    shows = services.shows.playable()
    with services.database.read() as connection:
        listed = history.past_episodes(connection, query.q, query.show, query.page)
        reigns = {name: reign for name, show in shows.items() if (reign := champion(connection, name, show.win_limit))}
        return office_page(
            "episodes",
            query=query,
            shows=shows,
            episodes=listed,
            seated=history.seats_of(connection, (episode.id for episode in listed.rows)),
            reigns=reigns,
            names=names_of(connection, (reign.contestant for reign in reigns.values())),
        )


@routes.get("/episodes/<int:episode>")
def episode_page(episode: int) -> str:
    with services.database.read() as connection:
        recording = records.recordings.read(connection, episode)
        account, result = account_of(connection, episode, recording.steps), revisions.of_result(connection, episode)
        as_run = as_run_sheet(recording, recording.timeline())
        return office_page(
            "episode", account=account, as_run=as_run, episode_id=episode, layouts=LAYOUTS, result_revision=result
        )


class Dates(Body):
    number: Number = Field("", description="Without it, the episode keeps its number.")
    tape_date: Day
    air_date: Day | None = None


@routes.put("/api/episodes/<int:episode>/dates")
@routes.input(Dates, arg_name="body")
def change_dates(episode: int, body: Dates) -> None:
    """Set a played episode's number, tape date and air date."""
    with services.database.write() as connection:
        present = revisions.of_dates(history.find_episode(connection, episode))
        check_revision(present, "Its number or dates have been changed since this page was opened. Reload it.")
        set_dates(connection, episode, body.number, body.tape_date, body.air_date, caller().by)


@routes.post("/api/episodes/<int:episode>/disclose")
def disclose(episode: int) -> None:
    """Reveal a finished episode's cards and salts. After this, an undo cannot lead back to play on those cards."""
    with services.database.read() as connection:
        history.find_episode(connection, episode)
    log = services.on_air.current()
    if log.id != episode:
        return
    if log.episode.game.continued:
        raise Refusal("episode_continued", "The cards stay secret until the match has ended.")
    if not log.episode.game.finished:
        raise Refusal("episode_unfinished", "The cards stay secret until the episode is finished.")
    if not disclosed(log.episode):
        services.live.enter({"kind": "disclosure", "text": "The cards and salts were revealed"}, caller().by)


@routes.post("/api/episodes/<int:episode>/report")
def make_report(episode: int) -> JobStatus:
    """Reveal a finished episode's cards and salts, and make its report as a PDF."""
    with services.database.read() as connection:
        continued = history.find_episode(connection, episode).status == "continued"
    if not continued:  # Its report keeps the cards secret.
        disclose(episode)
    return services.jobs.files.start(office.report, services.data, episode).status


class Whose(Body):
    seat: int | None = Field(None, ge=0, le=100, description="Without it, every player's, each on its own pages.")


@routes.post("/api/episodes/<int:episode>/statements")
@routes.input(Whose, arg_name="body")
def make_statements(episode: int, body: Whose) -> JobStatus:
    """Make itemised winnings statements to sign, as a PDF."""
    return services.jobs.files.start(office.statements, services.data, episode, body.seat).status


@routes.post("/api/verify")
def verify() -> JobStatus:
    """Recheck every episode's deals, moves and money."""
    return services.jobs.files.start(office.verify, services.data).status
