"""`paycards markers`, and what it shares with `paycards render`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Final

import click

from cli.shared.destination import Destination
from cli.shared.options import data_option
from games.refusal import NotFound, NotSaved

if TYPE_CHECKING:
    from models.recordings.recording import Recording

_SET_ASIDE: Final = ("abandoned", "voided")

episode_argument = click.argument("episode")
fps_option = click.option(
    "--fps", metavar="RATE", help="Such as 25, 29.97 or 29.97df (drop-frame). [default: as the console had it]"
)
start_option = click.option(
    "--start", metavar="TIMECODE", help="The timecode at which the episode went on air. [default: the console’s]"
)


def stored_recording(data: Path, episode: str) -> "Recording":
    """EPISODE is a record's id. Someone who means the production's own number is told which record has it."""
    from sqlalchemy import select

    from models.database.file import existing
    from models.database.tables import episodes
    from models.recordings.recording import recording_of

    wanted = int(episode) if episode.isdecimal() and len(episode) <= 15 else 0
    with existing(data) as database, database.read() as connection:
        numbered = select(episodes).where(episodes.c.number == episode, episodes.c.id != wanted).order_by(episodes.c.id)
        others = " and ".join(
            f"record {other.id} ({other.status})" if other.status in _SET_ASIDE else f"record {other.id}"
            for other in connection.execute(numbered)
        )
        if connection.scalar(select(episodes.c.id).where(episodes.c.id == wanted)) is None:
            hint = f"Episode {episode} is {others}. Name it by its record."
            raise NotFound("no_such_episode", hint if others else f"There is no episode {episode}.")
        recording = recording_of(connection, wanted)
    if others:
        click.echo(f"Warning: Record {wanted} is {recording.heading}. Episode {episode} is {others}.", err=True)
    if recording.record.status in _SET_ASIDE:
        click.echo(f"Warning: Record {wanted}, {recording.heading}, was {recording.record.status}.", err=True)
    return recording


@contextmanager
def delivering(output: Path) -> Iterator[Path]:
    """A draft that becomes `output` only once it is whole, and that the rest of an edit suite can read."""
    from models.files import replacing

    try:
        with replacing(output) as draft:
            os.umask(umask := os.umask(0o077))
            draft.chmod(0o666 & ~umask)
            yield draft
    except OSError as error:
        raise NotSaved("not_saved", f"{output} could not be written: {error.strerror}.") from error


@click.command()
@episode_argument
@click.option(
    "--format", "name", metavar="edl|xml|avid|csv|chapters", help="[default: as the file’s name ends, or edl]"
)
@fps_option
@start_option
@click.option("--tight", is_flag=True, help="Time them for the video that “render --tight” makes.")
@click.option("--output", type=Destination(), metavar="FILE", help="Write to a file.")
@data_option
def markers(
    episode: str, name: str | None, fps: str | None, start: str | None, tight: bool, output: Path | None, data: Path
) -> None:
    """Print an episode's edit markers. EPISODE is the record number on its page.

    edl is for DaVinci Resolve, xml for Premiere Pro, avid for Media Composer and chapters for YouTube.
    """
    from exports.markers.chapters import FEWEST, SHORTEST, chapters
    from exports.markers.formats import format_for, format_named
    from exports.markers.marking import sheet_of

    chosen = format_named(name) if name else format_for(output.name if output else "")
    recording = stored_recording(data, episode)
    moments = None
    if tight:
        from jobs.filming import tightened

        moments = tightened(recording, data)
    sheet = sheet_of(recording, recording.timeline(fps, start), moments)
    if output:
        with delivering(output) as draft:
            draft.write_bytes(chosen.file(sheet))
    else:
        # As bytes, so that Windows leaves the format's own line ends alone.
        click.echo(chosen.write(sheet).encode(), nl=False)
    if chosen.write is chapters and chapters(sheet).count("\n") < FEWEST:
        click.echo(f"YouTube shows chapters only if there are {FEWEST} of at least {SHORTEST} seconds.", err=True)
