"""`paycards render`: video, or a still, of an episode's board."""

from pathlib import Path
from typing import Any

import click

from cli.markers import delivering, episode_argument, fps_option, start_option, stored_recording
from cli.shared.destination import Destination
from cli.shared.options import data_option, layout_option, seat_option
from cli.shared.progress import progress_bar
from games.refusal import BadInput


@click.command()
@episode_argument
@click.option(
    "--output",
    required=True,
    type=Destination(),
    metavar="FILE",
    help=".mp4 for H.264, .mov for ProRes 4444, or .png for a still.",
)
@click.option("--tight", is_flag=True, help="Leave out waits, stop-downs and undone moves. [default: true time]")
@click.option("--from", "--at", "begin", metavar="TIME", help="Where to begin, or the still’s moment.")
@click.option("--to", "end", metavar="TIME", help="Where to end.")
@layout_option
@seat_option
@click.option("--size", metavar="WxH", help="[default: 1920x1080, or 1080x1920 for portrait]")
@click.option(
    "--backdrop",
    type=click.Choice(["stage", "transparent"]),
    help="[default: transparent for .mov, or else the layout’s own]",
)
@click.option(
    "--sound",
    type=click.Choice(["mix", "music", "effects", "separate"]),
    default="mix",
    show_default=True,
    help="Separate gives three tracks: the mix, the music and the effects.",
)
@click.option(
    "--loudness",
    type=click.Choice(["board", "broadcast", "streaming"]),
    default="board",
    show_default=True,
    help="As the board plays it, -23 LUFS or -16 LUFS.",
)
@fps_option
@start_option
@data_option
def render(episode: str, output: Path, data: Path, **choices: Any) -> None:
    """Make video, or a still, of an episode's board. EPISODE is the record number on its page.

    A TIME is a timecode, or time since the episode went on air, such as 2:30. Ctrl+C cancels and leaves no file.
    """
    from jobs.filming import film
    from jobs.priority import set_priority
    from models.recordings.orders import Order

    kind = choices["format"] = output.suffix.lower().removeprefix(".")
    if kind not in ("mp4", "mov", "png"):
        raise BadInput("bad_format", f"{output.name} should end in .mp4, .mov or .png, which picks the format.")
    order, recording = Order.model_construct(**choices), stored_recording(data, episode)
    set_priority("tasks")  # A show may be on air on this computer.
    with progress_bar("Rendering") as progress, delivering(output) as draft:
        film(recording, order, data, draft, progress)
        progress(1)  # the last chance to cancel before the old file is replaced
    click.echo(f"Wrote {output}")
