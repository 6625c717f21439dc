"""Backups. They hold face-down cards, so nothing here gives one out by GET, or without a line in the journal."""

from pathlib import Path

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field

from console.services import services
from console.studio.backups import Restored
from console.web.bodies import Body, Query
from console.web.once import check_revision, revision
from console.web.routing import caller, download, size_limit, uploaded
from models.backups.archive import LARGEST
from models.backups.kept import Backup, kept, kept_file

routes = APIBlueprint("backups", __name__)


@routes.get("/api/backups")
def list_backups() -> list[Backup]:
    """The backups kept in the data folder, newest first."""
    return kept(services.data)


@routes.post("/api/backups")
def take_backup() -> Backup:
    """Back up records, shows, themes, logos and settings."""
    return services.backups.take(caller().by)


class SecondFolder(Body):
    folder: str = Field(max_length=1000, description="Its full path on the server's computer. Empty turns it off.")


@routes.put("/api/backups/second-folder")
@routes.input(SecondFolder, arg_name="body")
def choose_second_folder(body: SecondFolder) -> dict[str, str]:
    """Have backups also go to a second folder, such as a USB stick."""
    services.second_folder.choose(body.folder, caller().by)
    return {"folder": services.second_folder.folder}


@routes.post("/api/backups/<name>/file")
def download_backup(name: str) -> Response:
    """Download a kept backup."""
    return download(services.backups.hand_out(name, caller().by).resolve(), name)


class Restoring(Query):
    force: bool = Field(False, description="Go ahead even though a real episode is on air.")


@routes.post("/api/backups/<name>/restore")
@routes.input(Restoring, "query", arg_name="query")
def restore_kept(name: str, query: Restoring) -> Restored:
    """Replace everything with a kept backup. What is there now is backed up first."""
    return _restore(kept_file(services.data, name), query)


@routes.post("/api/restore")
@size_limit(LARGEST)
@routes.input(Restoring, "query", arg_name="query")
def restore_upload(query: Restoring) -> Restored:
    """Replace everything with the backup sent as the body. What is there now is backed up first."""
    return _restore(uploaded(services.access, services.jobs.folder), query)


def _restore(file: Path, query: Restoring) -> Restored:
    check_revision(on_air_revision(), "Another episode has gone on air since this page was opened. Reload it.")
    return services.backups.restore(file, caller().by, query.force)


def on_air_revision() -> str:
    return revision(services.on_air.log and services.on_air.log.first.hash)
