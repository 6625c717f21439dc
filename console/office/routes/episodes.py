"""Past episodes, their paperwork, and the audit."""

from pydantic import Field

from console.live.bodies import Body
from console.office.pages import Day, Number, Search, office_page, playable_shows
from console.web.routing import Routes, caller, studio
from games.refusal import Refusal
from games.shows.settings import Slug
from jobs.runner import Jobs, JobStatus
from models.episodes.champions import champion
from models.office import history
from models.office.account import account_of, disclosed
from models.office.fame import names_of
from models.office.tape_day import check_dates

routes = Routes()


class OfShow(Search):
    show: Slug | None = None


@routes.page("/episodes")
def episodes_page(query: OfShow) -> str:
    shows = playable_shows()
    with studio().database.read() as connection:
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


@routes.page("/episodes/<int:episode>")
def episode_page(episode: int) -> str:
    with studio().database.read() as connection:
        return office_page("episode", account=account_of(connection, episode), episode_id=episode)


class Dates(Body):
    number: Number
    tape_date: Day
    air_date: Day | None = None


@routes.api("PUT", "/api/episodes/<int:episode>/dates")
def set_dates(episode: int, body: Dates) -> None:
    """Set a played episode's number, tape date and air date."""
    check_dates(body.tape_date, body.air_date)
    with studio().database.write() as connection:
        history.set_dates(connection, episode, body.number, body.tape_date, body.air_date, caller().by)


@routes.api("POST", "/api/episodes/<int:episode>/disclose")
def disclose(episode: int) -> None:
    """Reveal a finished episode's cards and salts. After this, an undo cannot lead back to play on those cards."""
    with studio().database.read() as connection:
        history.find_episode(connection, episode)
    log = studio().on_air.current()
    if log.id != episode:
        return
    if not log.episode.game.finished:
        raise Refusal("episode_unfinished", "The cards stay secret until the episode is finished.")
    if not disclosed(log.episode):
        studio().enter({"kind": "disclosure", "text": "The cards and salts were revealed"}, caller().by)


@routes.api("POST", "/api/episodes/<int:episode>/report")
def make_report(episode: int) -> JobStatus:
    """Reveal a finished episode's cards and salts, and make its report as a PDF."""
    disclose(episode)
    return studio().service(Jobs).start("jobs.office:report", data=studio().data, episode=episode).status


class Whose(Body):
    seat: int | None = Field(None, ge=0, le=100, description="Without it, every player's, each on its own pages.")


@routes.api("POST", "/api/episodes/<int:episode>/statements")
def make_statements(episode: int, body: Whose) -> JobStatus:
    """Make itemised winnings statements to sign, as a PDF."""
    jobs = studio().service(Jobs)
    return jobs.start("jobs.office:statements", data=studio().data, episode=episode, seat=body.seat).status


@routes.api("POST", "/api/verify")
def verify() -> JobStatus:
    """Recheck every episode's deals, moves and money."""
    return studio().service(Jobs).start("jobs.office:verify", data=studio().data).status
