"""Importing a sign-up list."""

import re
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

import click

from cli.shared.options import data_option
from cli.shared.progress import progress_bar
from games.refusal import BadInput
from games.wording.prose import counted

if TYPE_CHECKING:
    from models.imports.choices import Choices
    from models.imports.roster_file import Roster

_USES: Final = "name, first, last, on-air-name, pronunciation, hometown, region, introduction, notes, status or none"
# The option that settles each kind of refusal, and each subject of a remark.
_WAY_ON: Final = {
    "no_name_column": "Say which with an option such as --column A=name. If there are no headings, add --header 0.",
    "lost_letters": "Or type a name with --set LINE:name=TEXT, or keep it as it is with --take LINE.",
    "unclear_encoding": "Say which with --encoding and the word in brackets. If none is right, name the file’s own, "
    "such as cp1250 (Central Europe), cp1251 (Cyrillic), cp932 (Japan) or gb18030 (China).",
    "header": "If that line is a person, use --header 0.",
    "encoding": "If any is wrong, name the file’s encoding with --encoding.",
    "pointed_out": "To add one, use --take LINE.",
    "spelling": "Give it with --set LINE:on-air-name=TEXT, or later on the person’s page.",
}


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--preview", is_flag=True, help="Say what would be added, and add nobody.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="COLUMN=USE",
    help=f"What a column holds, such as C=name. COLUMN is its letter or heading. USE is {_USES}.",
)
@click.option("--encoding", metavar="NAME", help="A text file's encoding, such as utf-8, cp1252 or mac-roman.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--header", type=int, metavar="LINE", help="The line of the headings, or 0 if there are none.")
@click.option("--rows", multiple=True, metavar="LINES", help="Read only these lines, such as 2-40,45.")
@click.option("--skip", multiple=True, metavar="LINES", help="Leave these lines out.")
@click.option("--take", multiple=True, metavar="LINES", help="Take these lines, though they were pointed out.")
@click.option(
    "--set",
    "typed",
    multiple=True,
    metavar="LINE:FIELD=TEXT",
    help="Use this name, on-air-name or hometown for one line, such as 7:on-air-name=Selam.",
)
@data_option
def import_roster(file: Path, preview: bool, data: Path, **options: Any) -> None:
    """Add the people in a CSV or XLSX file, such as a form's or a ticket site's export."""
    from models.backups.archive import DATABASE
    from models.database.file import Database
    from models.imports import importing
    from models.imports.remarks import remarks

    roster = _read(file, _choices(**options))
    fresh = not (data / DATABASE).exists()
    if preview:
        with nullcontext() if fresh else closing(Database(data)) as existing:
            added = len(importing.newcomers(existing, roster.people))
    else:
        with closing(Database(data)) as database, progress_bar("Adding ") as progress:
            added = importing.add_all(database, roster.people, "the command line", progress)
    repeats = len(roster.repeats)
    known = f"{len(roster.people) - repeats - added:,} already listed"
    repeated = f"; {repeats:,} repeated in this file" if repeats else ""
    click.echo(f"{'Would add' if preview else 'Added'} {counted(added, 'contestant')}; {known}{repeated}.")
    for subject, remark in remarks(roster).items():
        click.echo(f"{remark} {_WAY_ON.get(subject, '')}".strip())
    if fresh:
        click.echo(f"There were no records in {data}, so this {'would start' if preview else 'started'} new ones.")


def _read(file: Path, choices: "Choices") -> "Roster":
    from models.imports.roster_file import examine_roster

    with progress_bar("Reading") as progress:
        roster = examine_roster(file, choices, progress)
        progress(1)  # a last chance to cancel before anyone is added
    if obstacle := roster.obstacle():
        way_on = _WAY_ON.get(obstacle.code, "")
        if obstacle.code == "unclear_columns":
            way_on = f"Say which with an option such as {_example(roster)}."
        raise BadInput(obstacle.code, " ".join(filter(None, [obstacle.message, way_on, "Nobody was added."])))
    return roster


def _example(roster: "Roster") -> str:
    from models.imports.headings import meaning
    from models.imports.table import column_letter

    column = roster.columns.doubtful[0]
    means = meaning(roster.table.headings[column])
    return f"--column {column_letter(column)}={'first' if means and means.use == 'first' else 'name'}"


def _choices(columns: tuple[str, ...], typed: tuple[str, ...], **options: Any) -> "Choices":
    from pydantic import ValidationError

    from models.imports.choices import Choices

    options |= {lines: ",".join(options[lines]) for lines in ("rows", "skip", "take")}
    try:
        return Choices(columns=dict(map(_column, columns)), typed=_typed(typed), **options)
    except ValidationError as error:
        fault = error.errors()[0]
        option = {"columns": "column", "typed": "set"}.get(str(fault["loc"][0]), fault["loc"][0])
        raise click.BadParameter(fault["msg"].removeprefix("Value error, "), param_hint=f"--{option}") from None


def _field(word: str) -> str:
    return re.sub("[- ]", "_", word.strip().lower())


def _column(option: str) -> tuple[str, Any]:
    from models.imports.choices import USES

    column, _, word = option.rpartition("=")
    if not column or _field(word) not in (*USES, "none"):
        raise click.BadParameter(f"write it as C=name. After the = comes {_USES}.", param_hint="--column")
    return column, "" if _field(word) == "none" else _field(word)


def _typed(options: tuple[str, ...]) -> dict[str, Any]:
    typed: dict[str, dict[str, str]] = {}
    for option in options:
        found = re.fullmatch(r"([0-9]+):([\w -]+)=(.*)", option)
        if not found:
            raise click.BadParameter("write it as 7:name=Paweł Nowak, in quotation marks.", param_hint="--set")
        typed.setdefault(found[1], {})[_field(found[2])] = found[3]
    return typed
