"""Where a command is told to write."""

import os
from pathlib import Path
from typing import Any

import click

from games.refusal import NotFound


class Destination(click.Path):
    """Refuses a missing folder, even one written “usb/”. `Path` drops that slash, and would take it for a file."""

    def __init__(self, *, dir_okay: bool = False) -> None:
        super().__init__(dir_okay=dir_okay, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if str(value).replace(os.sep, "/").endswith(("/", "/.")) and not Path(value).is_dir():
            raise NotFound("no_such_folder", f"There is no folder {value}")
        if not (folder := Path(value).parent).is_dir():
            raise NotFound("no_such_folder", f"There is no folder {folder}.")
        return super().convert(value, param, ctx)
