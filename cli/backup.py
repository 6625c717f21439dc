"""`backup`, `restore` and `recover`. A server that is running on the folder does the work, as its one writer."""

import shutil
from contextlib import closing
from pathlib import Path
from typing import Final

import click

from cli.shared.destination import Destination
from cli.shared.options import data_option
from games.refusal import BadInput, NotFound

_BY: Final = "command line"


@click.command()
@click.argument("file", required=False, type=Destination(dir_okay=True))
@data_option
def backup(file: Path | None, data: Path) -> None:
    """Save records, shows, themes and settings as one file.

    It is kept in the data folder. Name a FILE or a folder, such as a USB stick, for a copy there too.
    """
    from models.backups.archive import DATABASE
    from models.backups.kept import folder_of
    from models.files import replacing

    if not (data / DATABASE).is_file():
        raise NotFound("no_records", f"There are no records in {data} to back up.")
    if file and not file.is_dir():
        _check_destination(file)
    made = folder_of(data) / _back_up(data)
    if file:
        file = file / made.name if file.is_dir() else file
        with replacing(file) as draft:
            shutil.copyfile(made, draft)
    click.echo(f"Backed up to {file or made}")


def _check_destination(file: Path) -> None:
    from models.backups.archive import made_at

    try:
        if file.exists() and file.stat().st_size:
            made_at(file)
    except BadInput:
        raise BadInput("file_exists", f"{file} is there already, and is not a backup. Choose another name.") from None


def _back_up(data: Path) -> str:
    from cli.local import ask_server
    from models.folder import claimed, server_url

    if server_url(data):
        return str(ask_server(data, "/api/backups")["name"])

    from models.backups.kept import keep
    from models.backups.restore import TAKEN, put_on_record, would_restore
    from models.database.file import Database
    from models.episodes.on_air import OnAir

    with claimed(data), closing(Database(data)) as database:
        on_air = OnAir(database)
        made = keep(data, "manual", would_restore)
        put_on_record(on_air, _BY, TAKEN)
        return made["name"]


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Go ahead even though the running server has a real episode on air.")
@data_option
def restore(file: Path, force: bool, data: Path) -> None:
    """Replace records, shows, themes and settings with a backup's.

    What is there now is backed up first. Keys stay as they are.
    """
    from cli.local import ask_server
    from models.backups.archive import made_at
    from models.backups.kept import folder_of
    from models.folder import claimed, server_url

    made_at(file)
    before: Path | None
    if server_url(data):
        before = folder_of(data) / ask_server(data, f"/api/restore?force={force}", file.read_bytes())["before"]["name"]
    else:
        from models.backups.restore import restore_at_rest

        with claimed(data):
            before = restore_at_rest(data, file, _BY)
    click.echo(f"Restored {file}." + (f" What was there before is in {before}" if before else ""))


@click.command()
@data_option
def recover(data: Path) -> None:
    """Cut a damaged last episode back to its last sound entry, when there is no backup to restore.

    The records as they are now are kept first.
    """
    from models.backups.archive import DATABASE
    from models.backups.kept import folder_of, keep
    from models.database.file import Database
    from models.episodes.recovery import cut_back
    from models.folder import claimed

    if not (data / DATABASE).is_file():
        raise NotFound("no_records", f"There are no records in {data}.")
    with claimed(data), closing(Database(data)) as database, database.write() as connection:
        done = cut_back(connection, _BY)
        before = folder_of(data) / keep(data, "restore")["name"]  # It does not see what is not yet committed.
    click.echo(f"{done}. The damaged records are kept in {before}")
