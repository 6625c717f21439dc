"""The office's long tasks. Each runs in a process of its own: see `jobs.runner`."""

from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any

from games.refusal import Refusal
from jobs.worker import Task
from models.database.file import Database


def _opened(data: str) -> "closing[Database]":
    return closing(Database(Path(data)))


def import_roster(task: Task, data: str, upload: str, by: str) -> dict[str, Any]:
    from models.imports.importing import add_all
    from models.imports.roster_file import read_roster

    roster = read_roster(Path(upload), lambda read: task.progress(read / 3))
    with _opened(data) as database:
        added = add_all(database, roster.people, by, lambda done: task.progress((1 + 2 * done) / 3))
    Path(upload).unlink(missing_ok=True)
    return {"added": added}


def tidy(_: Task, data: str) -> dict[str, Any]:
    from models.imports import importing

    with _opened(data) as database:
        importing.tidy(database)
    return {}


def export(task: Task, data: str, kind: str, suffix: str, aired_by: str | None) -> dict[str, Any]:
    from exports.spreadsheets.records import EXPORTS
    from exports.spreadsheets.writing import save

    with _opened(data) as database, database.read() as connection:
        sheet = EXPORTS[kind](connection, date.fromisoformat(aired_by) if aired_by else None)
    name = f"{kind}-{f'aired-by-{aired_by}' if aired_by else date.today()}.{suffix}"
    save(sheet, task.folder / name, task.progress)
    return {"file": name}


def verify(task: Task, data: str) -> dict[str, Any]:
    from models.office.verify import verify_records

    with _opened(data) as database:
        return {"episodes": verify_records(database, task.progress)}


def report(task: Task, data: str, episode: int) -> dict[str, Any]:
    from exports.pdf.episode_report import episode_report
    from models.office.account import account_of

    with _opened(data) as database, database.read() as connection:
        account = account_of(connection, episode)
    name = f"episode-{episode}-report.pdf"
    episode_report(account).output(str(task.folder / name))
    return {"file": name}


def statements(task: Task, data: str, episode: int, seat: int | None) -> dict[str, Any]:
    from exports.pdf.statements import statements_of
    from models.office.account import account_of

    with _opened(data) as database, database.read() as connection:
        account = account_of(connection, episode)
    if account.episode.rehearsal or account.episode.status != "finished":
        raise Refusal("nothing_won", "Only a real episode that is finished, and not voided, has statements.")
    players = [player for player in account.players if player.contestant and seat in (None, player.seat)]
    if not players:
        raise Refusal("nothing_won", "No contestant sat there.")
    name = f"episode-{episode}-statement{'s' if seat is None else f'-{seat + 1}'}.pdf"
    statements_of(account, players).output(str(task.folder / name))
    return {"file": name}
