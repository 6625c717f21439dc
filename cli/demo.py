"""`paycards demo`: a rehearsal that plays itself on the board."""

import shutil
import tempfile
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Final

import click

from cli.shared.options import data_option

if TYPE_CHECKING:
    from console.live.show import LiveShow

NAMES: Final = ("Ada", "Grace", "Kofi", "Inés", "Ravi", "Yuki", "Omar", "Lena", "Tomás", "Noor", "Alan", "Mei")
_PAUSES: Final = {"play": 1.2, "over": 3.0, "closing": 6.0}


@click.command()
@click.option("--show", "show_name", default="pay-cards", show_default=True, help="Which show, such as play-or-pay.")
@click.option("--players", type=click.IntRange(2, len(NAMES)), help="How many play, where the show allows a choice.")
@click.option("--speed", type=click.FloatRange(0.1, 1000), default=1.0, help="2 is twice as fast.")
@click.option("--loop", is_flag=True, help="Go on until the board is closed.")
@click.option("--monitor", type=click.IntRange(0, 63), metavar="N", help="The board's monitor, counting from 0.")
@click.option("--windowed", is_flag=True, help="Put the board in a window.")
@data_option
def demo(
    show_name: str, players: int | None, speed: float, loop: bool, monitor: int | None, windowed: bool, data: Path
) -> None:
    """Watch a rehearsal play itself on the board. It touches no record."""
    import gevent

    from cli import stage
    from console.computer.board import has_screen
    from console.server import serving
    from models.computer import Place
    from models.episodes.on_air import NewEpisode
    from models.episodes.seating import Player
    from models.shows.library import Shows

    show = Shows(data).load(show_name)
    seats = players or min(show.seats[-1], max(show.seats[0], 4))
    new = NewEpisode(show_name, show, [Player(name=name) for name in NAMES[:seats]], rehearsal=True)
    with tempfile.TemporaryDirectory(prefix="paycards-demo-", ignore_cleanup_errors=True) as scratch:
        for folder in filter(Path.is_dir, (data / "themes", data / "logos")):
            shutil.copytree(folder, Path(scratch, folder.name))
        with serving(Path(scratch), 0, stage.chosen_key()) as server:
            live, board = server.services.live, server.services.board
            if has_screen():
                board.open(Place(monitor=monitor or 0, windowed=windowed))
            live.start(new, "demo")
            click.echo(f"The demo’s console is at {server.link()}")

            def perform() -> None:
                while has_screen() and not live.screens.connected:
                    gevent.sleep(0.1)
                _play(live, speed)
                while loop:
                    live.start(new, "demo")
                    _play(live, speed)

            performance = gevent.spawn(perform)
            performance.link(lambda _: board.closed.set())
            stage.until_stopped(board.closed)
            performance.kill()
            if not performance.successful():
                raise click.ClickException(f"The demo stopped: {performance.exception}")


def _play(live: "LiveShow", speed: float) -> None:
    import gevent

    from games.engine.computer import advise, forced
    from games.engine.entries import move_entry
    from games.wording.narration import tell_change

    while True:
        log = live.on_air.current()
        click.echo(tell_change(log.episode.change, log.info.voice))
        gevent.sleep((0.6 if forced(log.episode.game) else _PAUSES.get(log.episode.game.stage, 4.0)) / speed)
        game = live.on_air.current().episode.game
        if game.finished:
            return
        live.enter(move_entry(advise(game, Random())), "demo")
