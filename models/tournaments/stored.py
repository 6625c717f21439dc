"""Reading a tournament. Only its shape and its people are stored: the bracket comes from its episodes."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, Row, func, select

from games.engine.entries import TournamentPlace
from games.refusal import NotFound, Refusal
from games.shows.show import Money, Show
from games.tournaments.bracket import Bracket, Entrant, Played
from games.tournaments.posters import Coverage
from games.tournaments.shape import Match, Source
from games.views.posters import MatchViews
from games.wording.voice import Voice
from models.database.tables import contestants, entrants, episodes, seats, tournaments
from models.episodes.numbering import STANDS
from models.office.history import show_on_record
from models.office.people import ON_AIR_NAME
from models.shows.library import Shows


class Tournament(NamedTuple):
    row: Row[Any]
    bracket: Bracket
    people: Mapping[int, Row[Any]]  # by entrant, with their `contestant_id` and on-air `name`
    winnings: Mapping[int, int]  # by entrant, in the tournament's currency

    @property
    def id(self) -> int:
        return int(self.row.id)

    @property
    def stage_shows(self) -> list[str]:
        return list(orjson.loads(self.row.stage_shows))

    @property
    def prizes(self) -> dict[int, int]:
        return dict(orjson.loads(self.row.prizes))

    def coverage(self, voice: Voice) -> Coverage:
        names = {number: person.name for number, person in self.people.items()}
        return Coverage(self.id, self.row.name, self.bracket, names, self.winnings, voice)


def stored_shape(matches: tuple[Match, ...]) -> str:
    return orjson.dumps([[match.stage, list(map(list, match.sources))] for match in matches]).decode()


def _shape(stored: str) -> tuple[Match, ...]:
    listed = enumerate(orjson.loads(stored), 1)
    return tuple(Match(number, stage, tuple(map(Source._make, sources))) for number, (stage, sources) in listed)


def load_tournament(connection: Connection, tournament: int, up_to: int | None = None) -> Tournament:
    """With `up_to`, as it stood until the episode after that one began."""
    row = connection.execute(select(tournaments).where(tournaments.c.id == tournament)).first()
    if row is None:
        raise NotFound("no_such_tournament", f"There is no tournament {tournament}.")
    listed = select(entrants, ON_AIR_NAME.label("name"), contestants.c.erased).join(contestants)
    people = {person.number: person for person in connection.execute(listed.where(entrants.c.tournament_id == row.id))}

    def entrant(person: Row[Any]) -> Entrant:
        known = person.absent_from and (up_to is None or person.absent_after <= up_to)
        return Entrant(person.number, person.replaces, person.absent_from if known else None)

    seated = select(*episodes.c["id", "match", "winner", "currency"], *seats.c["entrant", "score", "winnings"])
    seated = seated.join(seats).where(episodes.c.tournament_id == row.id, STANDS).order_by(episodes.c.id, seats.c.seat)
    rows = connection.execute(seated if up_to is None else seated.where(episodes.c.id <= up_to)).all()
    results, winnings = [], Counter[int]()
    for (episode, match, winner, currency), group in groupby(rows, lambda seat: seat[:4]):
        numbers, scores, won = zip(*(seat[4:] for seat in group), strict=True)
        results.append(Played(episode, match, numbers, scores, winner))
        if currency == row.currency:
            winnings.update(dict(zip(numbers, won, strict=True)))
    return Tournament(row, Bracket(_shape(row.matches), map(entrant, people.values()), results), people, winnings)


def unfinished_tournaments(connection: Connection, contestant: int | None = None) -> list[Tournament]:
    """All of them, or those that one contestant has entered."""
    wanted = select(tournaments.c.id).where(~tournaments.c.finished, ~tournaments.c.cancelled)
    if contestant:
        wanted = wanted.join(entrants).where(entrants.c.contestant_id == contestant).distinct()
    return [load_tournament(connection, tournament) for tournament in connection.scalars(wanted).all()]


def as_aired(connection: Connection, tournament: int, aired: ColumnElement[bool]) -> Tournament:
    """It stops before the first match that has not aired, since any later one could give that one's result away."""
    unaired = episodes.c.tournament_id == tournament, STANDS, aired.is_not(True)
    first = connection.scalar(select(func.min(episodes.c.id)).where(*unaired))
    return load_tournament(connection, tournament, None if first is None else first - 1)


def coverage_of(connection: Connection, shows: Shows, tournament: Tournament) -> Coverage:
    """The tournament in its show's own words."""
    try:
        show = show_on_record(connection, shows, tournament.row.show)
    except Refusal:  # The standard words will do, so that its page can still be used to choose another show.
        show = Show.model_construct(title="", rounds=())
    if show.money.currency != tournament.row.currency:
        show = show.model_copy(update={"money": Money(currency=tournament.row.currency, locale=show.money.locale)})
    return tournament.coverage(show.voice())


def match_views(connection: Connection, episode_id: int, place: TournamentPlace, voice: Voice) -> MatchViews:
    """For an episode whose log begins with this `place` in a tournament. A replay says what was said at the time."""
    tournament = load_tournament(connection, place["id"], episode_id)
    bracket, players = tournament.bracket, tuple(place["entrants"])
    this = Played(episode_id, place["match"], players, (0,) * len(players), None)
    results = [*(played for played in bracket.results if played.match != this.match), this]
    playing = tournament._replace(bracket=Bracket(bracket.matches, bracket.entrants.values(), results))
    return playing.coverage(voice).views_of(this)


def current_tournament(connection: Connection) -> int | None:
    """The one whose match was played last, or else the newest that is unfinished."""
    open_ones = select(tournaments.c.id).where(~tournaments.c.cancelled)
    latest = select(episodes.c.tournament_id).order_by(episodes.c.id.desc()).limit(1).scalar_subquery()
    just_played = tournaments.c.id == latest
    wanted = open_ones.where(just_played | ~tournaments.c.finished)
    best = tournaments.c.finished, just_played.desc(), tournaments.c.id.desc()
    found: int | None = connection.scalar(wanted.order_by(*best).limit(1))
    return found
