"""Exports, paperwork, photos and the audit."""

from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Any, Final

from games.refusal import Refusal
from jobs.worker import Task
from models.database.file import Database
from models.office.history import aired, file_stem
from models.photos import Crop, cropped
from models.seasons.spans import season_named

PHOTO: Final = "photo.jpg"


def export(
    task: Task, data: Path, kind: str, suffix: str, aired_by: date | None, year: int | None, season: str
) -> dict[str, Any]:
    from exports.spreadsheets.records import EXPORTS, Scope
    from exports.spreadsheets.writing import save

    with closing(Database(data)) as database, database.read() as connection:
        sheet = EXPORTS[kind](connection, Scope(aired_by, year, season_named(connection, season)))
    of_season = f"-{season.replace(':', '-season-')}" if season else ""
    of_year = f"-of-{year}" if year else ""
    name = f"{kind}{of_season}{of_year}-{f'aired-by-{aired_by}' if aired_by else date.today()}.{suffix}"
    save(sheet, task.folder / name, task.progress)
    return {"file": name}


def verify(task: Task, data: Path) -> dict[str, Any]:
    from models.office.verify import verify_records

    with closing(Database(data)) as database:
        return {"episodes": verify_records(database, task.progress)}


def erase_from_backups(task: Task, data: Path) -> dict[str, Any]:
    from models.backups.erasing import erase_from_kept

    with closing(Database(data)) as database:
        erase_from_kept(database, task.progress)
    return {}


def report(task: Task, data: Path, episode: int) -> dict[str, Any]:
    from exports.pdf.episode_report import episode_report
    from models.office.account import account_of

    with closing(Database(data)) as database, database.read() as connection:
        account = account_of(connection, episode)
    name = f"{file_stem(account.episode)}-report.pdf"
    episode_report(account).output(str(task.folder / name))
    return {"file": name}


def statements(task: Task, data: Path, episode: int, seat: int | None) -> dict[str, Any]:
    from exports.pdf.statements import statements_of
    from models.office.account import account_of

    with closing(Database(data)) as database, database.read() as connection:
        account = account_of(connection, episode)
    if account.episode.rehearsal or account.episode.status != "finished":
        raise Refusal("nothing_won", "Only a real episode that is finished, and not voided, has statements.")
    players = [player for player in account.players if player.contestant and seat in (None, player.seat)]
    if not players:
        raise Refusal("nothing_won", "No contestant sat there.")
    name = f"{file_stem(account.episode)}-statement{'s' if seat is None else f'-{seat + 1}'}.pdf"
    statements_of(account, players).output(str(task.folder / name))
    return {"file": name}


def bracket(task: Task, data: Path, tournament: int, aired_by: date | None) -> dict[str, Any]:
    from exports.pdf.bracket import bracket_paper
    from models.shows.library import Shows
    from models.tournaments.stored import as_aired, coverage_of

    with closing(Database(data)) as database, database.read() as connection:
        coverage = coverage_of(connection, Shows(data), as_aired(connection, tournament, aired(aired_by)))
    name = f"tournament-{tournament}-bracket{f'-aired-by-{aired_by}' if aired_by else ''}.pdf"
    bracket_paper(coverage, aired_by).output(str(task.folder / name))
    return {"file": name}


def crop_photo(task: Task, upload: Path, crop: Crop) -> dict[str, Any]:
    (task.folder / PHOTO).write_bytes(cropped(upload.read_bytes(), crop))
    return {}
