"""`paycards display`: the audience board."""

import logging
import os
import re
from contextlib import suppress
from pathlib import Path

import click

from cli.options import data_option, layout_option, seat_option
from games.views.layouts import LAYOUTS, LayoutName, backdrop_for


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{3,4})[xX](\d{3,4})", text)
    if not match or not all(120 <= int(side) <= 7680 for side in match.groups()):
        raise click.ClickException("--size takes WIDTHxHEIGHT, each from 120 to 7680, such as 1920x1080.")
    return int(match[1]), int(match[2])


def _colour(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    digits = {"green": "00b140", "blue": "0047bb"}.get(text.lower(), text.removeprefix("#"))
    if not re.fullmatch(r"[0-9a-fA-F]{6}", digits):
        raise click.ClickException("--key-colour takes green, blue or six hex digits, such as 00b140.")
    return f"#{digits}"


def _server(_: click.Context, __: click.Parameter, text: str) -> str:
    if not re.fullmatch(r"https?://[^/\s?#]+/?", text):
        raise click.ClickException("--server takes an address such as http://127.0.0.1:8750.")
    return text


@click.command()
@click.option("--server", default="http://127.0.0.1:8750", show_default=True, callback=_server, metavar="URL")
@click.option("--monitor", type=click.IntRange(0), default=0, metavar="N", help="Which monitor; the first is 0.")
@click.option("--windowed", is_flag=True, help="Open in a window. F11 toggles fullscreen.")
@click.option("--beside-console", is_flag=True, help="Fill the second monitor, or open in a window if there is none.")
@click.option("--size", callback=_size, metavar="WxH", help="The size of the window or screenshot.")
@click.option("--screenshot", type=click.Path(path_type=Path), metavar="FILE", help="Save the picture and exit.")
@layout_option
@seat_option
@click.option(
    "--backdrop",
    type=click.Choice(["stage", "transparent"]),
    help="Only a PNG can be transparent; elsewhere that is green. [default: the layout’s own]",
)
@click.option("--key-colour", callback=_colour, metavar="COLOUR", help="A flat backdrop: green, blue or RRGGBB.")
@click.option("--test-card", is_flag=True, help="Show the test card, whatever is on air.")
@click.option("--volume", type=click.IntRange(0, 100), default=100, help="Percent of the volume set on the console.")
@click.option("--mute", is_flag=True, help="Play no sound on this board.")
@data_option
def display(
    server: str,
    monitor: int,
    windowed: bool,
    beside_console: bool,
    size: tuple[int, int] | None,
    screenshot: Path | None,
    layout: LayoutName,
    seat: int,
    backdrop: str | None,
    key_colour: str | None,
    test_card: bool,
    volume: int,
    mute: bool,
    data: Path,
) -> None:
    """Show the audience board. Ctrl+Q closes it."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    from display.outputs.feed import Feed, FeedError
    from display.outputs.window import Options, ScreenError, Window, start_video
    from display.renderer import Renderer
    from display.sound import Speaker

    def key() -> str | None:
        from models.keys import stored_key

        return os.environ.get("PAYCARDS_KEY") or stored_key(data, "screen")

    logging.basicConfig(format="%(message)s")
    if backdrop and key_colour:
        raise click.ClickException("Give --backdrop or --key-colour, not both.")
    is_png = screenshot is not None and screenshot.suffix.lower() == ".png"
    backdrop = backdrop_for(layout, key_colour or backdrop, can_be_clear=is_png)
    try:
        if screenshot:
            feed = Feed(server, key)
            renderer = Renderer(size or LAYOUTS[layout].size, feed.look, backdrop, test_card, layout, seat)
            if not test_card:
                renderer.show(feed.one_view(), 0)
            try:
                pygame.image.save(renderer.still(), screenshot)
            except (OSError, pygame.error) as error:
                raise click.ClickException(f"Cannot write {screenshot}: {error}") from error
            return
        start_video(monitor)
        if beside_console:
            monitor, windowed = (1, False) if pygame.display.get_num_displays() > 1 else (0, True)
        speaker = Speaker()
        feed = Feed(server, key, sound=speaker.works and not mute)
        window = Window(
            feed,
            speaker,
            Options(monitor, windowed, size, backdrop, test_card, 0 if mute else volume / 100, layout, seat),
        )
        feed.start()
        with suppress(KeyboardInterrupt):
            window.run()
        feed.stop()
        speaker.close()
    except (FeedError, ScreenError, pygame.error) as error:
        raise click.ClickException(str(error)) from error
