"""Fills a data folder with valid records, quickly.

python -m bench.records DIR [--episodes 10000] [--contestants 10000]

A few dozen episodes are played through the rules. The rest repeat their moves with other players, chained afresh.
"""

import argparse
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, Table

from games.engine.computer import advise
from games.engine.entries import move_entry
from games.engine.episode import advance, begin, start_entry
from games.engine.game import Game
from games.results.champions import Run
from games.results.fame import feat_of
from games.shows.show import Show
from models.database import tables
from models.database.file import Database
from models.episodes.log import StoredEntry
from models.office.people import indexed
from models.shows.library import Shows

SHOW = "pay-cards"
A_DAY = 5
FIRST = ["Ada", "Zoë", "Kofi", "Ines", "Ravi", "Yuki", "Omar", "Lena", "Tomás", "Noor", "Grace", "Alan", "Hoa"]
LAST = ["Byron", "O'Neil", "Mensah", "Duarte", "Patel", "Sato", "Haddad", "Novak", "García", "Khan", "Nguyễn"]
TOWNS = ["Cork", "Leeds", "Accra", "Porto", "Pune", "Osaka", "Reno"]


class Played(NamedTuple):
    moves: list[str]
    game: Game


def person(number: int) -> dict[str, str]:
    name = f"{FIRST[number % len(FIRST)]} {LAST[number % len(LAST)]} {number}"
    return {"name": name, "hometown": TOWNS[number % len(TOWNS)]}


def _play(show: Show, rng: Random) -> Played:
    episode, moves = begin(start_entry(show, 2)), []
    while not episode.game.finished:
        episode = advance(episode, move_entry(advise(episode.game, rng)), rng)
        moves.append(orjson.dumps(episode.entry).decode())
    return Played(moves, episode.game)


def _chained(episode_id: int, bodies: list[str], seq: int, at: int) -> list[StoredEntry]:
    lines, previous = [], ""
    for number, body in enumerate(bodies):
        place = episode_id, number, seq + number + 1, at + 9000 * number, "operator", body
        previous = StoredEntry(*place, "").hash_after(previous)
        lines.append(StoredEntry(*place, previous))
    return lines


def _insert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    if rows:
        connection.execute(table.insert(), rows)


def fill(data: Path, episodes: int, contestants: int | None = None) -> None:
    """Five episodes a day up to yesterday, the champion carried over, and all but the last hundred paid."""
    contestants = max(contestants or episodes, 2)
    show, rng = Shows(data).load(SHOW), Random(1)
    games = [_play(show, rng) for _ in range(min(episodes, 48))]
    start = start_entry(show, 2) | {"show_name": SHOW}
    people = [indexed(person(number)) for number in range(1, contestants + 1)]
    rows: dict[Table, list[dict[str, Any]]] = {
        table: [] for table in (tables.bookings, tables.challengers, tables.episodes, tables.seats, tables.payments)
    }
    champion, run, seq = 1, None, 0
    with closing(Database(data)) as database, database.write() as connection:
        # The logs go in as they are made, ahead of the episodes that they belong to.
        connection.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
        _insert(connection, tables.contestants, people)
        for number in range(1, episodes + 1):
            moves, game = rng.choice(games)
            challenger = number % contestants + 1
            seated = [champion, challenger if challenger != champion else challenger % contestants + 1]
            taped = date.today() - timedelta(days=(episodes - number) // A_DAY + 1)
            at = (taped - date(1970, 1, 1)).days * 86_400_000 + number % A_DAY * 3_600_000
            opening = orjson.dumps(start | {"contestants": seated, "run": run and list(run)}).decode()
            lines = _chained(number, [opening, *moves], seq, at)
            rows_of_log = list(map(tuple, lines))
            connection.exec_driver_sql("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows_of_log)
            billed = {"id": number, "show": SHOW, "number": str(number), "exhibition": False, "tape_date": str(taped)}
            billed["air_date"] = str(taped + timedelta(days=30))
            rows[tables.bookings].append({**billed, "place": number})
            rows[tables.challengers].append({"booking_id": number, "contestant_id": seated[1]})
            rows[tables.episodes].append(billed | _result(game, number, lines))
            for seat, (who, won) in enumerate(zip(seated, game.winnings, strict=True)):
                place, paid = {"episode_id": number, "seat": seat}, won * (number <= episodes - 100)
                rows[tables.seats].append({**place, **person(who), "contestant_id": who, "winnings": won, "paid": paid})
                if paid:
                    rows[tables.payments].append({**place, "amount": paid, "paid_on": str(taped), "reference": ""})
            winner = game.winner or 0
            run = (run if run and winner == 0 else Run(0, 0)).after_winning(game.winnings[winner])
            champion, seq = seated[winner], lines[-1].seq
        for table, made in rows.items():
            _insert(connection, table, made)


def _result(game: Game, number: int, lines: list[StoredEntry]) -> dict[str, Any]:
    return {
        "title": game.show.title,
        "rehearsal": False,
        "currency": game.show.money.currency,
        "win_limit": game.show.win_limit,
        "started_at": lines[0].at,
        "status": "finished",
        "winner": game.winner,
        "booking_id": number,
        "paid_out": sum(game.winnings),
        **feat_of(game),
        "sealed": lines[-1].hash,
        "position": number,
        "follows": number - 1 or None,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Fill a new data folder with valid records.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--episodes", type=int, default=10_000)
    parser.add_argument("--contestants", type=int)
    options = parser.parse_args()
    if options.data.exists():
        parser.error(f"{options.data} exists. Name a new folder.")
    fill(options.data, options.episodes, options.contestants)


if __name__ == "__main__":
    main()
