"""paycards check"""

from pathlib import Path

import click

from cli.shared.options import data_option


@click.command()
@click.argument("show")
@data_option
def check(show: str, data: Path) -> None:
    """Check a show, given by name or path."""
    from games.wording.prose import listed
    from models.shows.library import Shows

    passed = Shows(data).named_or_at(show).passed()
    rounds = listed(rules.title for _, rules in passed.parts())
    click.echo(f"{passed.title} is ready to play, with {passed.rounds[0].players()} players: {rounds}.")
