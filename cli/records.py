"""Exporting and verifying the records."""

import sys
from datetime import datetime
from pathlib import Path

import click

from cli.shared.destination import Destination
from cli.shared.options import data_option
from cli.shared.progress import progress_bar
from games.refusal import BadInput
from games.wording.prose import counted


@click.command()
@click.argument("kind", type=click.Choice(["contestants", "episodes", "winnings", "payments", "totals"]))
@click.option("--output", type=Destination(), help="A .csv or .xlsx file to write.")
@click.option(
    "--aired-by",
    type=click.DateTime(["%Y-%m-%d"]),
    help="For publication: only episodes aired by this date, and no private details.",
)
@click.option("--year", type=click.IntRange(1900, 2999), help="Only what was taped, or paid, in this year.")
@click.option("--season", default="", metavar="SHOW:N", help="Only one season of one show, such as pay-cards:2.")
@data_option
def export(
    kind: str, output: Path | None, aired_by: datetime | None, year: int | None, season: str, data: Path
) -> None:
    """Write records as CSV on standard output, or to a CSV or XLSX file."""
    from exports.spreadsheets import writing
    from exports.spreadsheets.records import EXPORTS, Scope
    from models.database.file import existing
    from models.seasons.spans import season_named

    if output and output.suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput("bad_format", f"{output.name} must end in .csv or .xlsx.")
    with existing(data) as database, database.read() as connection:
        scope = Scope(aired_by.date() if aired_by else None, year, season_named(connection, season))
        sheet = EXPORTS[kind](connection, scope)
    if output is None:
        sys.stdout.reconfigure(newline="")  # type: ignore[union-attr]
        writing.write_csv(sheet, sys.stdout)
        return
    with progress_bar("Writing") as progress:
        writing.save(sheet, output, progress)
    click.echo(f"Wrote {counted(len(sheet.rows), 'row')} to {output}.", err=True)


@click.command()
@click.option("--hash", "printed", metavar="HASH", help="Also check that a report's last hash is still in the log.")
@data_option
def verify(printed: str | None, data: Path) -> None:
    """Recheck every episode's deals, moves and money, and name the first entry that is off."""
    from models.database.file import existing
    from models.office.verify import verify_records, what_is_sealed

    with existing(data) as database, progress_bar("Verifying") as progress:
        checked = verify_records(database, progress)
        sealed = what_is_sealed(database, printed) if printed else ""
    click.echo(f"Verified {counted(checked, 'episode')}: every deal, move and amount holds.")
    if sealed:
        click.echo(sealed)
