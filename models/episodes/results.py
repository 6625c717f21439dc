"""The results that are kept beside each log, written in the same transaction as the entry that changes them."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from games.engine.game import Game
from games.results.fame import feat_of
from models.database.tables import PAID_OUT, entries, episodes, seats
from models.tournaments.settling import settle


class Result(NamedTuple):
    status: str
    winner: int | None
    winnings: tuple[int, ...]


def result_of(game: Game) -> Result:
    if game.continued:
        return Result("continued", None, game.winnings)
    if game.finished and not game.struck:
        return Result("finished", game.winner, game.winnings)
    return Result(game.struck or "unfinished", None, (0,) * game.seats)


def save_result(connection: Connection, episode_id: int, game: Game) -> None:
    status, winner, winnings = result_of(game)
    for seat, (amount, score) in enumerate(zip(winnings, game.match_scores, strict=True)):
        here = (seats.c.episode_id == episode_id) & (seats.c.seat == seat)
        connection.execute(seats.update().where(here).values(winnings=amount + seats.c.prize, score=score))
    last = select(entries.c.hash).where(entries.c.episode_id == episode_id).order_by(entries.c.number.desc()).limit(1)
    result = {"status": status, "winner": winner, "paid_out": PAID_OUT, "sealed": last.scalar_subquery()}
    connection.execute(episodes.update().filter_by(id=episode_id).values(result | feat_of(game)))
    if tournament := connection.scalar(select(episodes.c.tournament_id).where(episodes.c.id == episode_id)):
        settle(connection, tournament)
