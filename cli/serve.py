"""Starting the show: `run`, `serve`, `spare` and `open`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli.shared.options import data_option
from games.views.directions import DEFAULT_PORT
from jobs.priority import starting_up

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
    with starting_up():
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


def _board_options(command: Callable[..., Any]) -> Callable[..., Any]:
    monitor = click.option(
        "--monitor", type=click.IntRange(0, 63), metavar="N", help="Fill this monitor; the first is 0."
    )
    windowed = click.option("--windowed", is_flag=True, help="Put the board in a window.")
    no_board = click.option("--no-board", is_flag=True, help="Leave the board to another computer.")
    return monitor(windowed(no_board(command)))


def _attend(server: "Serving", monitor: int | None, windowed: bool, no_board: bool) -> None:
    from cli import stage
    from console.computer.board import has_screen
    from models.computer import Place, choices

    click.echo("Leave this window open. Press Enter here to open the console again, or Ctrl+C to stop.")
    stage.open_console_now_and_on_enter(server)
    if has_screen() and not no_board:
        placed = windowed or monitor is not None
        server.keep_board(Place(monitor=monitor, windowed=windowed) if placed else choices(server.data).board)
    stage.until_stopped()


@click.command()
@_server_options
@_board_options
def run(data: Path, monitor: int | None, windowed: bool, no_board: bool, **options: Any) -> None:
    """Start the server, and open the console and the board.

    The board goes where the Screens page last put it. At first it fills the second monitor, or opens in a window if
    there is only one.
    """
    from models.folder import server_url

    if server_url(data):  # A second double click.
        click.echo(f"Pay Cards is already running on {data}.")
        click.get_current_context().invoke(open_console, data=data)
        return
    with _serving(data, **options) as server:
        click.echo(f"Pay Cards is running. Its console is at {server.link()}")
        _attend(server, monitor, windowed, no_board)


@click.command()
@click.option("--follow", metavar="URL", help="The main server’s address. It is remembered.")
@click.option("--code", default="", help="From its Studio page. Or put its operator’s key in PAYCARDS_KEY.")
@_server_options
@_board_options
def spare(follow: str | None, code: str, monitor: int | None, windowed: bool, no_board: bool, **options: Any) -> None:
    """Follow another computer’s show, ready to take over.

    What is in the data folder is backed up, and then replaced. The board opens when this computer takes over.
    """
    from cli.stage import chosen_key
    from console.spare.pairing import pair_at_start

    def pair(server: "Serving") -> None:
        pair_at_start(server.data, follow, code or chosen_key() or "", server.port)

    with _serving(**options, first=pair) as server:
        role = "is standing by" if server.standby else "has taken over, and is the main server"
        click.echo(f"This computer {role}. Its page is at {server.link()}")
        _attend(server, monitor, windowed, no_board)


@click.command("open")
@data_option
def open_console(data: Path) -> None:
    """Open the running console, signed in."""
    from cli.local import ask_server
    from cli.stage import open_in_browser

    link = ask_server(data, "/api/signin-link")["link"]
    click.echo(f"The console is at {link}")
    open_in_browser(link)
