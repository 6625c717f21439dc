"""Who has done best in a show, by season or for all time."""

from typing import Any, Literal

from sqlalchemy import Connection, Select, case, func, select, true

from games.results.champions import Reign
from games.shows.show import Show
from games.tournaments.posters import leaderboard, record_text, row
from games.views.posters import Poster
from models.database.tables import contestants, episodes, seats
from models.office.fame import CutOff, line_of_champions, runs_in
from models.office.history import COUNTS
from models.office.people import ON_AIR_NAME, erased_people
from models.seasons.spans import Season, within

Measure = Literal["runs", "money"]


def standings(name: str, currency: str, season: Season | None, cut_off: CutOff | None) -> Select[*tuple[Any, ...]]:
    """By wins, and then by winnings in that currency. Equal records share a place. Nobody erased is listed."""
    wins = func.count().filter(episodes.c.winner == seats.c.seat).label("wins")
    won = func.sum(case((episodes.c.currency == currency, seats.c.winnings), else_=0)).label("won")
    place = func.rank().over(order_by=(wins.desc(), won.desc())).label("place")
    return (
        select(contestants.c.id, ON_AIR_NAME.label("name"), func.count().label("played"), wins, won, place)
        .select_from(seats.join(episodes).join(contestants))
        .where(episodes.c.show == name, COUNTS, within(season), cut_off.aired if cut_off else true())
        .where(~contestants.c.erased)
        .group_by(contestants.c.id)
        .order_by(place, contestants.c.id)
    )


def standings_poster(
    connection: Connection, name: str, show: Show, season: Season | None, cut_off: CutOff | None, page: int
) -> Poster:
    voice, leaders = show.voice(), connection.execute(standings(name, show.money.currency, season, cut_off))
    rows = [row(each.name, each.place, record_text(each.wins, each.won, voice), each.place == 1) for each in leaders]
    title = voice.say("fame_season", title=show.title, season=season.number) if season else show.title
    return leaderboard(title, rows, page, voice)


def qualifiers(
    connection: Connection, name: str, show: Show, season: Season | None, by: Measure, count: int
) -> list[int]:
    """The contestants with the longest runs, or the most money, the best first."""
    currency = show.money.currency
    listed = {each.id: each.won for each in connection.execute(standings(name, currency, season, None))}
    if by == "money":
        return sorted(filter(listed.get, listed), key=lambda person: -listed[person])[:count]

    def length(reign: Reign) -> tuple[int, int]:
        return -reign.wins, -reign.totals.get(currency, 0)

    line = runs_in(connection, line_of_champions(connection, name, show.win_limit, None), season)
    erased = erased_people(connection)
    holders = (run.contestant for run in sorted(line, key=length) if run.contestant not in erased)
    return list(dict.fromkeys(holders))[:count]
