"""A contestant's story: their runs, opponents, best hands, bonus rounds and tournaments."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from sqlalchemy import Connection, Row, func, select

from games.refusal import Refusal
from games.results.champions import Reign
from games.results.highlights import BestHand, BonusPlayed, best_hands, bonus_played, has_highlights
from models.database.tables import contestants, entrants, episodes, seats, tournaments
from models.episodes.log import load
from models.office.fame import first_and_last, line_of_champions
from models.office.history import COUNTS, show_as_played
from models.office.people import ON_AIR_NAME
from models.office.roster import appearances

READ_BACK: Final = 25  # episodes whose logs are read for hands and bonus rounds
_HANDS: Final = 3
_OPPONENTS: Final = 12


class PastRun(NamedTuple):
    reign: Reign
    ends: list[Any]
    title: str


class LifeStory(NamedTuple):
    runs: list[PastRun]
    opponents: list[Row[Any]]  # those met most often, with how often each side `won`
    hands: list[tuple[BestHand, Row[Any]]]
    bonuses: list[tuple[BonusPlayed, Row[Any]]]
    tournaments: list[Row[Any]]
    read_all: bool


def life_story(connection: Connection, contestant: int, win_limit_of: Callable[[str], int]) -> LifeStory:
    played = connection.execute(appearances(contestant).where(COUNTS)).all()
    titles = {each.show: each.title for each in reversed(played) if each.winner == each.seat and not each.exhibition}
    runs = [
        PastRun(reign, first_and_last(connection, reign), title)
        for show, title in titles.items()
        for reign in reversed(line_of_champions(connection, show, win_limit_of(show), None))
        if reign.contestant == contestant
    ]
    hands, bonuses = [], []
    for episode in played[:READ_BACK]:
        try:
            if not has_highlights(show_as_played(connection, episode.id)):
                continue
            log = load(connection, episode.id)
        except (Refusal, ValueError, TypeError):
            continue  # It is damaged or needs a plug-in, which its own page says.
        game, voice = log.episode.game, log.info.voice
        hands += [(hand, episode) for hand in best_hands(game, episode.seat, voice)]
        bonuses += [(bonus, episode)] if (bonus := bonus_played(game, episode.seat, voice)) else []
    best = sorted(hands, key=lambda pair: pair[0].strength, reverse=True)[:_HANDS]
    entered = _tournaments(connection, contestant)
    return LifeStory(runs, _opponents(connection, contestant), best, bonuses, entered, len(played) <= READ_BACK)


def _opponents(connection: Connection, contestant: int) -> list[Row[Any]]:
    theirs = seats.alias()
    won = func.count().filter(episodes.c.winner == seats.c.seat).label("won")
    lost = func.count().filter(episodes.c.winner == theirs.c.seat).label("lost")
    met = (
        select(contestants.c.id, ON_AIR_NAME.label("name"), func.count().label("met"), won, lost)
        .select_from(seats.join(episodes))
        .join(theirs, (theirs.c.episode_id == episodes.c.id) & (theirs.c.seat != seats.c.seat))
        .join(contestants, contestants.c.id == theirs.c.contestant_id)
        .where(seats.c.contestant_id == contestant, COUNTS)
        .group_by(contestants.c.id)
    )
    return list(connection.execute(met.order_by(func.count().desc(), func.max(episodes.c.id).desc()).limit(_OPPONENTS)))


def _tournaments(connection: Connection, contestant: int) -> list[Row[Any]]:
    own = seats.c.contestant_id == contestant, episodes.c.tournament_id == tournaments.c.id
    place = select(func.min(seats.c.place)).join(episodes).where(*own).scalar_subquery().label("place")
    entered = tournaments.c.id.in_(select(entrants.c.tournament_id).where(entrants.c.contestant_id == contestant))
    return list(connection.execute(select(tournaments, place).where(entered).order_by(tournaments.c.id.desc())))
