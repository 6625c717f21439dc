"""Starting the show: `run`, `serve` and `open`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.options import DEFAULT_PORT, data_option

if TYPE_CHECKING:
    from console.server import Serving


def _server_options(command: Callable[..., Any]) -> Callable[..., Any]:
    port = click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, metavar="N")
    lan = click.option("--lan", is_flag=True, help="Let tablets, phones and other computers on the network connect.")
    public_url = click.option(
        "--public-url", default="", metavar="URL", help="Let remote players in through your own HTTPS tunnel or proxy."
    )
    public_operator = click.option("--public-operator", is_flag=True, help="Let the operator in that way too.")
    return data_option(port(lan(public_url(public_operator(command)))))


def _serving(data: Path, port: int, **reach: Any) -> AbstractContextManager["Serving"]:
    from cli.stage import chosen_key
    from console.server import serving

    return serving(data, port, chosen_key(), **reach)


@click.command()
@_server_options
def serve(**options: Any) -> None:
    """Start the server alone."""
    from cli import stage

    with _serving(**options) as server:
        click.echo(f"Pay Cards is at {server.url}. To sign in within ten minutes, open {server.link()}")
        stage.until_stopped()


@click.command()
@_server_options
@click.option("--monitor", type=click.IntRange(0, 63), metavar="N", help="Fill this monitor; the first is 0.")
@click.option("--windowed", is_flag=True, help="Put the board in a window.")
@click.option("--no-board", is_flag=True, help="Leave the board to another computer.")
def run(data: Path, monitor: int | None, windowed: bool, no_board: bool, **options: Any) -> None:
    """Start the server, and open the console and the board.

    The board goes where the Screens page last put it. At first it fills the second monitor, or opens in a window if
    there is only one.
    """
    from cli import stage
    from console.computer.board import has_screen
    from models.computer import Place, choices
    from models.folder import server_url

    if server_url(data):  # A second double click.
        click.echo(f"Pay Cards is already running on {data}.")
        _open_console(data)
        return
    with _serving(data, **options) as server:
        click.echo(f"Pay Cards is running. Its console is at {server.link()}")
        click.echo("Leave this window open. Press Enter here to open the console again, or Ctrl+C to stop.")
        stage.open_console_now_and_on_enter(server)
        if has_screen() and not no_board:
            placed = windowed or monitor is not None
            server.services.board.start(Place(monitor=monitor, windowed=windowed) if placed else choices(data).board)
        stage.until_stopped()


@click.command("open")
@data_option
def open_console(data: Path) -> None:
    """Open the running console, signed in."""
    _open_console(data)


def _open_console(data: Path) -> None:
    from cli.local import ask_server
    from cli.stage import open_in_browser

    link = ask_server(data, "/api/signin-link")["link"]
    click.echo(f"The console is at {link}")
    open_in_browser(link)
