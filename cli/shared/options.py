"""Options that several commands share."""

from pathlib import Path

import click

from games.views.layouts import LAYOUTS, SEATS


def _default_data() -> Path:
    from platformdirs import user_data_path

    return user_data_path("paycards", appauthor=False)


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=_default_data,
    metavar="DIR",
    help="The folder of records, keys and your own shows. [default: your user-data folder]",
)

layout_option = click.option(
    "--layout", type=click.Choice(list(LAYOUTS)), default="full", show_default=True, help="How the picture is laid out."
)
seat_option = click.option(
    "--seat", type=click.IntRange(0, SEATS[-1]), default=0, metavar="N", help="A podium’s seat; the first is 0."
)
