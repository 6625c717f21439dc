"""The results that are kept beside each log, written in the same transaction as the entry that changes them."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from games.engine.game import Game
from games.results.fame import feat_of
from models.database.tables import entries, episodes, seats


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
    for seat, amount in enumerate(winnings):
        here = (seats.c.episode_id == episode_id) & (seats.c.seat == seat)
        connection.execute(seats.update().where(here).values(winnings=amount))
    people = (seats.c.episode_id == episode_id) & seats.c.contestant_id.is_not(None)
    last = select(entries.c.hash).where(entries.c.episode_id == episode_id).order_by(entries.c.number.desc()).limit(1)
    connection.execute(
        episodes.update()
        .where(episodes.c.id == episode_id)
        .values(
            status=status,
            winner=winner,
            **feat_of(game),
            paid_out=select(func.coalesce(func.sum(seats.c.winnings), 0)).where(people).scalar_subquery(),
            sealed=last.scalar_subquery(),
        )
    )
