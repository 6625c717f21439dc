"""Backups. They hold face-down cards, so nothing here gives one out by GET, or without a line in the journal."""

from pathlib import Path

from flask import Response, send_file
from pydantic import Field

from console.live.beat import Beat
from console.live.bodies import Query
from console.live.show import Studio
from console.studio.backups import Backups, Restored
from console.web.routing import Routes, caller, studio
from models.backups.archive import LARGEST
from models.backups.kept import Backup, kept, kept_file

routes = Routes()


@routes.on_start
def back_up_after_each_episode(starting: Studio) -> None:
    backups = starting.service(Backups)
    starting.listeners.append(backups.follow)
    starting.service(Beat).warnings.append(backups.warnings)


@routes.api("GET", "/api/backups")
def list_backups() -> list[Backup]:
    """The backups kept in the data folder, newest first."""
    return kept(studio().data)


@routes.api("POST", "/api/backups")
def take_backup() -> Backup:
    """Back up records, shows, themes, logos and settings."""
    return studio().service(Backups).take(caller().by)


@routes.api("POST", "/api/backups/<name>/file")
def download_backup(name: str) -> Response:
    """Download a kept backup."""
    file = studio().service(Backups).hand_out(name, caller().by)
    response = send_file(file.resolve(), "application/octet-stream", as_attachment=True, conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


class Restoring(Query):
    force: bool = Field(False, description="Go ahead even though a real episode is on air.")


@routes.api("POST", "/api/backups/<name>/restore")
def restore_kept(name: str, query: Restoring) -> Restored:
    """Replace everything with a kept backup. What is there now is backed up first."""
    return studio().service(Backups).restore(kept_file(studio().data, name), caller().by, query.force)


@routes.api("POST", "/api/restore", limit=LARGEST)
def restore_upload(upload: Path, query: Restoring) -> Restored:
    """Replace everything with the backup sent as the body. What is there now is backed up first."""
    return studio().service(Backups).restore(upload, caller().by, query.force)
